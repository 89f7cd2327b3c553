#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "assignment/assignment.hpp"
#include "intake/submission.hpp"
#include "judge/record.hpp"

namespace fenkit {

constexpr uint64_t kDefaultSeed = 1;

enum class Audience {
  Student,     // Visible cases only, and no need of solutions/ or of a sandbox.
  Instructor,  // Hidden cases too, and their own tests against the faulty variants.
};

struct GradeOptions {
  Audience audience = Audience::Instructor;
  bool strict = false;
  bool plain = false;
  bool noSandbox = false;
  uint64_t seed = kDefaultSeed;
  std::string onlyStep;           // The others are skipped. Empty for all.
  std::vector<fs::path> secrets;  // To hide besides the kit's own data: other students' work.
  bool manyAtOnce = false;        // The cores are busy anyway, so use one for each run.
};

// A record with no points, in which every step is skipped.
Record emptyRecord(const Assignment& assignment, Status status, const std::string& message);

struct Workshop;

// Takes submissions through build, run and judge. Safe to use from several threads.
class Grader {
 public:
  // Throws a GraderFault if this machine has no compiler or, where one is needed, no sandbox.
  Grader(const Assignment& assignment, GradeOptions options);
  ~Grader();

  // These throw only Interrupted: every other outcome is a status.
  Record grade(const Submission& submission);
  Record grade(const fs::path& upload);
  // Finds the submission in an upload and hands it to `use`, unless there is none to grade.
  Record withSubmission(const std::vector<UploadPart>& parts,
                        const std::function<Record(const Submission&)>& use);

  Record ungraded(Status status, const std::string& message) const;

  // Changes with everything but the submission that could change a record.
  const std::string& fingerprint() const;
  Workshop& workshop() { return *workshop_; }

 private:
  std::unique_ptr<Workshop> workshop_;
};

}  // namespace fenkit
