#include "instructor/class/class_grader.hpp"

#include <fmt/format.h>

#include "instructor/class/other_version_notes.hpp"
#include "mend/mend.hpp"
#include "support/hash.hpp"
#include "support/interrupt.hpp"
#include "support/places.hpp"

namespace fenkit {

ClassGrader::ClassGrader(const Assignment& assignment, const GradeOptions& options,
                         OutputFolder& out)
    : assignment_(assignment),
      grader_(assignment, options),
      out_(out),
      slipsHash_(hashOfFileAt(fenkitRoot() / "grader/cpp/slips.toml")) {}

std::string ClassGrader::mendKeyOf(const GradedStudent& student) {
  const std::lock_guard lock(mutex_);
  return mendKeys_.at(student.handin);
}

std::string ClassGrader::keyOf(const Submission& submission) const {
  return hashOfParts({grader_.fingerprint(), hashOfFiles(submission.files),
                      hashOfParts(submission.otherSources),
                      hashOfParts(sentencesOf(submission.repairs))});
}

Record ClassGrader::keptOrGraded(const Submission& submission) {
  const std::string key = keyOf(submission);
  if (std::optional<Record> kept = out_.keptRecord(key)) {
    return std::move(*kept);
  }
  Record record = grader_.grade(submission);
  throwIfInterrupted();
  if (record.status != Status::GraderFault) {
    out_.keepRecord(key, record);
  }
  return record;
}

void ClassGrader::keepFiles(const Submission& submission, GradedStudent& student) {
  keepCode(submission.files, assignment_, student);
  for (const auto& [name, text] : submission.files) {
    // A stub of extra credit was not handed in, and would only add noise to a similarity check.
    const StudentFile* known = assignment_.file(name);
    if (known == nullptr || known->required || text != known->stub) {
      out_.write(fmt::format("submissions/{}/{}", student.fileName, name), text);
    }
  }
}

void ClassGrader::grade(GradedStudent& student) {
  const Handin& handin = *student.handin;
  Submission graded;
  OtherVersionNotes versions;
  const auto gradeFound = [&] {
    const Submission& submission = graded = grader_.read(handin.parts);
    const std::string mendKey = hashOfParts({"mend", slipsHash_, keyOf(submission)});
    out_.spareRecord(mendKey);  // Also in a run that seeks none.
    {
      const std::lock_guard lock(mutex_);
      mendKeys_[&handin] = mendKey;
    }
    Record record = keptOrGraded(submission);
    versions = otherVersionNotes(handin.parts, assignment_, submission, record,
                                 [&](const Submission& other) { return keptOrGraded(other); });
    return record;
  };
  Record& record = student.record;
  try {
    record = handin.gradebookRow       ? grader_.ungraded(Status::NoFiles, "Nothing was handed in.")
             : !handin.problem.empty() ? grader_.ungraded(Status::Refused, handin.problem)
                                       : gradeFound();
  } catch (const std::exception& problem) {
    record = grader_.ungraded(problem);
  }

  for (const Strings* earlier : {&handin.repairs, &handin.doubts}) {
    record.repairs.insert(record.repairs.begin(), earlier->begin(), earlier->end());
  }
  append(record.repairs, versions.better);
  append(record.repairs, versions.others);
  append(student.doubts, versions.better);
  append(student.doubts, handin.doubts);
  append(student.doubts, graded.doubts());
  student.checkAtAnyScore = student.checkAtAnyScore || !versions.better.empty();
  for (StepResult& step : record.steps) {
    if (step.buildError) {
      std::string().swap(step.buildError->fullText);  // It would be most of a class's memory.
    }
  }
  keepFiles(graded, student);
}

bool ClassGrader::recallMend(GradedStudent& student) {
  const std::optional<Record> kept = out_.keptRecord(mendKeyOf(student));
  addMend(student.record, kept ? kept->mend : std::nullopt);
  return kept.has_value();
}

void ClassGrader::seekMendFor(GradedStudent& student) {
  if (recallMend(student)) {
    return;  // Another student has the same files.
  }
  Record searched;
  try {
    const Submission submission = grader_.read(student.handin->parts);
    searched = keptOrGraded(submission);
    if (hasBeenGraded(searched.status)) {
      searched.mend = seekMend(grader_, submission, searched);
      throwIfInterrupted();
      out_.keepRecord(mendKeyOf(student), searched);
    }
  } catch (const std::exception& problem) {
    searched = grader_.ungraded(problem);
  }
  addMend(student.record, searched.mend);
  if (!hasBeenGraded(searched.status)) {
    student.doubts.push_back("The search for a slip failed, and the next run will try again: " +
                             searched.message);
  }
}

}  // namespace fenkit
