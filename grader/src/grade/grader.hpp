#pragma once

#include "build/builder.hpp"
#include "grade/plan.hpp"
#include "judge/explain.hpp"

namespace fenkit {

// A record with no points, in which every step is skipped.
Record emptyRecord(const Assignment& assignment, Status status, const std::string& message);

// A fault of the grader's, unless Grader::read() has turned the upload down.
Status statusFor(const std::exception& problem);

// What a student's code prints when it is simply run. Nothing is scored.
struct Trial {
  std::string out;
  std::string err;
  std::optional<StepResult> trouble;  // If it did not build or did not finish.
};

// Makes a plan, and takes submissions through gradeGroup(). Safe to share between threads.
class Grader {
 public:
  // Throws a GraderFault if this machine has no compiler or, where one is needed, no sandbox.
  Grader(const Assignment& assignment, const GradeOptions& options);

  // Finds the submission in an upload. Throws NoFiles or a Refusal if there is none to grade.
  Submission read(const std::vector<UploadPart>& parts) const;

  // These throw only Interrupted: every other outcome is a status. What does not compile is set
  // aside, except by gradeAsWritten().
  Record grade(const Submission& submission);
  Record gradeAsWritten(const Submission& submission);

  Record ungraded(Status status, const std::string& message) const;
  // With the status that `problem` calls for.
  Record ungraded(const std::exception& problem) const;

  // With `mergeStreams`, all of the output is in `out`, in order.
  Trial tryOut(const Submission& submission, const std::optional<std::string>& input,
               bool mergeStreams);

  // Changes with everything but the submission that could change a record.
  const std::string& fingerprint() const { return fingerprint_; }
  const Plan& plan() const { return plan_; }
  const Sandbox& sandbox() const { return sandbox_; }
  Builder& builder() { return builder_; }

 private:
  GroupResult gradeThroughCache(const StepGroup& stepGroup, const Submission& submission);

  Plan plan_;
  const Cache cache_;
  const Sandbox sandbox_;
  Builder builder_;
  const std::string fingerprint_;
};

}  // namespace fenkit
