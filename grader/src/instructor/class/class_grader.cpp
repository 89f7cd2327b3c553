#include "instructor/class/class_grader.hpp"

#include <fmt/format.h>

#include "instructor/class/copies.hpp"
#include "instructor/class/other_versions.hpp"
#include "mend/mend.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/interrupt.hpp"
#include "support/places.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

// The assignment's files come first, in case there is no room for all.
Files codeToShow(const Files& files, const Assignment& assignment, const std::string& fileName) {
  Strings names;
  for (const StudentFile& file : assignment.files) {
    names.push_back(file.name);
  }
  for (const auto& [name, text] : files) {
    addOnce(names, name);
  }
  Files code;
  size_t room = kMostCodeShown;
  for (const std::string& name : names) {
    const std::string& text = files.at(name);
    const StudentFile* known = assignment.file(name);
    if (known == nullptr || text != known->stub) {
      const size_t kept = characterStart(text, room);
      room -= kept;
      code[name] =
          text.substr(0, kept) +
          (kept < text.size() ? fmt::format("\n[The rest is in submissions/{}/.]\n", fileName)
                              : "");
    }
  }
  return code;
}

}  // namespace

bool isUntouched(const Files& files, const Assignment& assignment) {
  return std::ranges::all_of(assignment.files, [&](const StudentFile& file) {
    return !file.required || sourceFingerprint(files.at(file.name)) == sourceFingerprint(file.stub);
  });
}

ClassGrader::ClassGrader(const Assignment& assignment, const Policy& policy,
                         const GradeOptions& options, OutputFolder& out)
    : assignment_(assignment),
      policy_(policy),
      grader_(assignment, options),
      out_(out),
      slipsHash_(hashOfFileAt(fenkitRoot() / "grader/cpp/slips.toml")) {}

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

void ClassGrader::keepFiles(const Upload& upload, const Submission& submission, Student& student) {
  student.code = codeToShow(submission.files, assignment_, student.fileName);
  const bool isCut = std::ranges::any_of(student.code, [&](const auto& file) {
    return file.second != submission.files.at(file.first);
  });
  // The letter keeps a spreadsheet from taking it for a number.
  student.fingerprint = "v" + hashOfFiles(isCut ? submission.files : student.code).substr(0, 12);
  student.isUntouched = isUntouched(submission.files, assignment_);
  student.comparedFiles = comparedFilesOf(submission.files, assignment_);
  for (const auto& [path, bytes] : filesAsWritten(upload, submission)) {
    try {
      out_.write(fmt::format("submissions/{}/{}", student.fileName, printableName(path)), bytes);
    } catch (const GraderFault& fault) {
      student.addCheck(fault.what());  // An archive can hold a name that no disk can.
    }
  }
}

void ClassGrader::checkEarlierAttempts(Student& student) {
  const auto& attempts = student.handin.earlierAttempts;
  for (auto attempt = attempts.rbegin(); attempt != attempts.rend(); ++attempt) {
    const std::optional<int> days = latenessOf({.submitted = attempt->first}, policy_).days;
    if (policy_.latePercentPerDay == 0 || !days || days >= student.lateness.days) {
      continue;
    }
    const Record record = keptOrGraded(grader_.read(attempt->second));
    student.addCheck(fmt::format("The attempt of {} was {}, and {}. To count that one, use set.",
                                 attempt->first.text(), days == 0 ? "on time" : "less late",
                                 hasBeenGraded(record.status)
                                     ? fmt::format("scores {}/{}", record.score, record.maxScore)
                                     : "could not be graded"));
    if (days == 0) {
      return;
    }
  }
}

void ClassGrader::gradeWork(Student& student) {
  const Submission submission = grader_.read(student.handin.parts);
  const Upload upload = readUpload(student.handin.parts);
  keepFiles(upload, submission, student);
  Record& record = student.record = keptOrGraded(submission);
  const auto gradeOther = [&](const Submission& other) { return keptOrGraded(other); };
  for (const std::string& note :
       noteOtherVersions(upload, assignment_, submission, record, gradeOther)) {
    student.addCheck(note);
  }
  append(student.doubts, submission.doubts());
  checkEarlierAttempts(student);
  if (!policy_.byHand.empty() && record.status == Status::Graded && !student.isUntouched) {
    student.review = reviewWork(grader_.builder(), submission);
  }
  student.mendKey = hashOfParts({fmt::format("mend {} {}", policy_.mendCost, policy_.slipCost),
                                 slipsHash_, keyOf(submission)});
  student.awaitsMendSearch =
      !recallMend(student) && !student.isUntouched && couldGainByMend(record, policy_);
}

void ClassGrader::grade(Student& student) {
  const Handin& handin = student.handin;
  Record& record = student.record;
  append(student.doubts, handin.doubts);
  if (!student.isInDownload) {
    record = grader_.ungraded(Status::NoFiles, "Nothing was handed in.");
  } else if (!handin.problem.empty()) {
    record = grader_.ungraded(Status::Refused, handin.problem);
  } else {
    try {
      gradeWork(student);
    } catch (const std::exception& problem) {
      record = grader_.ungraded(problem);
    }
  }
  for (const Strings* earlier : {&handin.repairs, &handin.doubts}) {
    record.repairs.insert(record.repairs.begin(), earlier->begin(), earlier->end());
  }
  // The compiler's whole text would be most of a class's memory.
  const auto shorten = [](std::optional<BuildError>& error) {
    if (error) {
      std::string().swap(error->fullText);
    }
  };
  shorten(record.buildError);
  for (StepResult& step : record.steps) {
    shorten(step.buildError);
  }
}

bool ClassGrader::recallMend(Student& student) {
  const std::optional<Record> kept = out_.keptRecord(student.mendKey);
  addMend(student.record, kept ? kept->mend : std::nullopt);
  return kept.has_value();
}

void ClassGrader::seekMendFor(Student& student) {
  try {
    if (!recallMend(student)) {  // Another student may have the same files.
      const Submission submission = grader_.read(student.handin.parts);
      Record searched = keptOrGraded(submission);
      searched.mend = seekMend(grader_, submission, searched, mendGoalFor(searched, policy_));
      throwIfInterrupted();
      out_.keepRecord(student.mendKey, searched);
      addMend(student.record, searched.mend);
    }
    student.awaitsMendSearch = false;
  } catch (const std::exception& problem) {
    student.addCheck(
        std::string("The search for a small fix failed, and the next run will try again: ") +
        problem.what());
  }
}

}  // namespace fenkit
