#include "grade/grader.hpp"

#include <fmt/format.h>

#include "grade/grade_group.hpp"
#include "grade/hidden_answers.hpp"
#include "grade/own_tests.hpp"
#include "grade/set_aside.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"
#include "support/places.hpp"
#include "support/stopwatch.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {

FENKIT_JSON_FIELDS(GroupResult, steps, buildError, firstToMend, repairs, notes, instructorNotes,
                   rulesUsed)

namespace {

SandboxPolicy policyFor(const Assignment& assignment, const GradeOptions& options,
                        const Cache& cache) {
  SandboxPolicy policy;
  policy.cache = &cache;
  policy.isolation = options.noSandbox ? Isolation::Off
                     : options.audience == Audience::Student && !options.untrusted
                         ? Isolation::IfPossible
                         : Isolation::Required;
  policy.toolchain = foldersOf(findCompiler());
  policy.secrets = options.secrets;
  policy.canBeWaived = !options.untrusted;
  const fs::path programs = programFolder();
  // The demo has the reference compiled into it, and a build folder has its objects.
  append(policy.secrets, {assignment.solutionsFolder(), assignment.home / ".git",
                          assignment.home / "grader/demo", assignment.home / "client/demo",
                          programs / "fenkit-demo", programs.parent_path() / "libexec/fenkit"});
  if (fs::exists(programs / "fenkit-home")) {
    policy.secrets.push_back(programs.parent_path());
  }
  for (const fs::path prefix : {"/usr", "/usr/local"}) {
    append(policy.secrets, {prefix / "share/fenkit/solutions", prefix / "libexec/fenkit"});
  }
  if (const std::optional<fs::path> usual = usualCacheFolder()) {
    policy.secrets.push_back(*usual);
  }
  if (const fs::path home = environment("HOME").value_or(""); isWithin(home, "/usr/home")) {
    policy.secrets.push_back(home);
  }
  return policy;
}

std::string fingerprintOf(const Assignment& assignment, const GradeOptions& options,
                          const Sandbox& sandbox, const Toolchain& toolchain) {
  const fs::path self = "/proc/self/exe";
  const bool withSecrets = options.audience == Audience::Instructor;
  if (withSecrets && !fs::is_directory(assignment.solutionsFolder())) {
    throw GraderFault("Grading needs the instructor's kit: there is no " +
                      assignment.solutionsFolder().string() + ".");
  }
  const auto built = std::chrono::floor<std::chrono::seconds>(fs::last_write_time(self));
  return hashOfParts({fmt::format("{} {} {} {} {} {} {}", fs::file_size(self),
                                  built.time_since_epoch().count(), options.strict, options.plain,
                                  sandbox.isolates(), sandbox.syscallFilter().size(), options.seed),
                      toolchain.fingerprint, assignment.fingerprint,
                      withSecrets ? hashOfFiles(readFolder(assignment.solutionsFolder())) : ""});
}

// Extra credit that was not begun needs no work.
bool isUntouchedExtra(const StepGroup& stepGroup, const Assignment& assignment,
                      const Files& files) {
  const StudentFile& file = *assignment.file(stepGroup.steps[0].step->file);
  return !file.required && std::ranges::all_of(stepGroup.steps, [&](const StepPlan& each) {
    return each.step->extraCredit && each.step->file == file.name;
  }) && sourceFingerprint(files.at(file.name)) == sourceFingerprint(file.stub);
}

}  // namespace

Record emptyRecord(const Assignment& assignment, Status status, const std::string& message) {
  Record record;
  record.status = status;
  record.message = message;
  record.maxScore = assignment.maxScore();
  for (const Step& step : assignment.steps) {
    record.steps.push_back(skippedStep(step));
  }
  return record;
}

Status statusFor(const std::exception& problem) {
  return dynamic_cast<const NoFiles*>(&problem) != nullptr   ? Status::NoFiles
         : dynamic_cast<const Refusal*>(&problem) != nullptr ? Status::Refused
                                                             : Status::GraderFault;
}

Grader::Grader(const Assignment& assignment, const GradeOptions& options)
    : plan_(makePlan(assignment, options)),
      cache_(options.plain ? std::nullopt : usualCacheFolder()),
      sandbox_(policyFor(assignment, options, cache_)),
      builder_(assignment, sandbox_, cache_, options.plain, options.onlyOnce),
      fingerprint_(fingerprintOf(assignment, options, sandbox_, builder_.toolchain())) {
  addHiddenAnswers(plan_, builder_, sandbox_, cache_, fingerprint_);
}

Record Grader::ungraded(Status status, const std::string& message) const {
  Record record = emptyRecord(plan_.assignment, status, message);
  record.seed = plan_.options.seed;
  record.strict = plan_.options.strict;
  return record;
}

Record Grader::ungraded(const std::exception& problem) const {
  return ungraded(statusFor(problem), problem.what());
}

GroupResult Grader::gradeThroughCache(const StepGroup& stepGroup, const Submission& submission) {
  const Step& first = *stepGroup.steps[0].step;
  GroupResult result;
  if (isUntouchedExtra(stepGroup, plan_.assignment, submission.files)) {
    for (const StepPlan& each : stepGroup.steps) {
      result.steps.push_back(skippedStep(*each.step, each.step->file + " is still the stub."));
    }
    return result;
  }
  const Submission work = runsOnSolutions(stepGroup, plan_)
                              ? testsAlone(first, plan_.assignment, submission)
                              : submission;
  const std::string key = hashOfParts({"result", fingerprint_, first.name, plan_.options.onlyStep,
                                       hashOfFiles(builder_.inputsOf(stepGroup.programs, work)),
                                       join(work.otherSources, "/")});
  if (const std::optional<Json> known = unpacked(cache_.load(key).value_or(""))) {
    return known->get<GroupResult>();
  }
  result = gradeGroup(stepGroup, plan_, work, builder_, sandbox_);
  cache_.store(key, packed(result));
  return result;
}

Record Grader::grade(const Submission& submission) {
  Record record = gradeAsWritten(submission);
  try {
    return record.status != Status::DoesNotCompile
               ? record
               : gradeWhatCompiles(submission, plan_.assignment, record,
                                   [&](const Submission& rest) { return gradeAsWritten(rest); });
  } catch (const GraderFault& fault) {
    return ungraded(fault);
  }
}

Record Grader::gradeAsWritten(const Submission& submission) {
  try {
    std::vector<GroupResult> results(plan_.stepGroups.size());
    forEachInParallel(results.size(), results.size(), [&](size_t i) {
      results[i] = gradeThroughCache(plan_.stepGroups[i], submission);
    });
    Record record = ungraded(Status::Graded, "");
    record.repairs = sentencesOf(submission.repairs);
    for (const GroupResult& result : results) {
      addToRecord(result, record);
    }
    return record;
  } catch (const std::exception& fault) {
    return ungraded(Status::GraderFault, fault.what());
  }
}

Submission Grader::read(const std::vector<UploadPart>& parts) const {
  const Stopwatch stopwatch("intake");
  return findSubmission(readUpload(parts), plan_.assignment);
}

}  // namespace fenkit
