#include "grade/grader.hpp"

#include "build/includes.hpp"
#include "grade/own_tests.hpp"
#include "grade/unit.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"
#include "support/source_text.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

// Extra credit that was not begun needs no work.
bool isUntouchedExtra(const Unit& unit, const Assignment& assignment, const Files& files) {
  const StudentFile& file = *assignment.file(unit.steps[0]->file);
  return !file.required && std::all_of(unit.steps.begin(), unit.steps.end(), [&](const Step* step) {
    return step->extraCredit && step->file == file.name;
  }) && sourceFingerprint(files.at(file.name)) == sourceFingerprint(file.stub);
}

Record gradeThroughCache(Workshop& workshop, const Unit& unit, Project& project,
                         const Submission& submission) {
  const Step& first = *unit.steps[0];
  Record record;
  if (isUntouchedExtra(unit, workshop.assignment, submission.files)) {
    for (const Step* step : unit.steps) {
      record.steps.push_back(skippedStep(*step, step->file + " is still the stub."));
    }
    return record;
  }
  const bool onVariants =
      first.scoring == Scoring::Tests && workshop.options.audience == Audience::Instructor;
  const Files inputs = onVariants ? ownTestFiles(workshop.assignment, first, submission)
                                  : project.inputsOf(unit.programs);
  const std::string key =
      hashOfParts({"result", workshop.fingerprint, first.name, std::to_string(unit.steps.size()),
                   hashOfFiles(inputs), join(submission.spareSources, "/")});
  if (const std::optional<Value> known = Value::unpack(workshop.cache.load(key).value_or(""))) {
    return recordFrom(*known);
  }
  Files studentFiles = submission.files;
  std::erase_if(studentFiles, [&](const auto& file) { return !inputs.contains(file.first); });
  if (onVariants) {
    record.steps = {gradeOwnTests(workshop, first, submission)};
  } else if (first.scoring == Scoring::Tests) {
    record.steps = {tryOwnTests(workshop, first, project, studentFiles)};
  } else {
    record = gradeUnit(workshop, unit, project, studentFiles);
  }
  workshop.cache.store(key, toValue(record).pack());
  return record;
}

void addPart(Record& record, const Record& part) {
  for (const StepResult& step : part.steps) {
    *std::find_if(record.steps.begin(), record.steps.end(),
                  [&](const StepResult& each) { return each.name == step.name; }) = step;
    (step.extraCredit ? record.extraCredit : record.score) += step.score;
    if (part.status == Status::DoesNotCompile && record.status == Status::Graded &&
        step.buildError) {
      const Place& place = step.buildError->place;
      record.status = Status::DoesNotCompile;
      record.message =
          "It does not compile: " +
          (place.file.empty() ? "" : place.file + ":" + std::to_string(place.line) + ": ") +
          step.buildError->message;
    }
  }
  for (const std::string& repair : part.repairs) {
    addOnce(record.repairs, repair);
  }
  for (const std::string& note : part.notes) {
    addOnce(record.notes, note);
  }
}

Strings unmetExpectations(const Assignment& assignment, const Submission& submission,
                          const Strings& repairs) {
  Strings roots;
  for (const StudentFile& file : assignment.files) {
    roots.push_back(file.required ? file.name : "");
  }
  for (const std::string& spare : submission.spareSources) {
    roots.push_back(contains(join(repairs, " "), "Linked " + spare) ? spare : "");
  }
  std::string code;
  for (const auto& [name, text] : reachableFrom(roots, submission.files)) {
    code += withoutCommentsOrLiterals(text);
  }
  Strings notes;
  for (const Expectation& expectation : assignment.expectations) {
    if (!expectation.pattern.foundIn(code)) {
      notes.push_back(expectation.note);
    }
  }
  return notes;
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

Grader::Grader(const Assignment& assignment, GradeOptions options)
    : workshop_(std::make_unique<Workshop>(assignment, std::move(options))) {}

Grader::~Grader() = default;

const std::string& Grader::fingerprint() const {
  return workshop_->fingerprint;
}

Record Grader::ungraded(Status status, const std::string& message) const {
  Record record = emptyRecord(workshop_->assignment, status, message);
  record.seed = workshop_->options.seed;
  record.strict = workshop_->options.strict;
  return record;
}

Record Grader::grade(const Submission& submission) {
  Workshop& workshop = *workshop_;
  try {
    const std::vector<Unit> units = unitsOf(workshop.assignment, workshop.options.onlyStep);
    Project project(workshop.compiler, submission.files, submission.spareSources,
                    workshop.options.plain);
    std::vector<Record> parts(units.size());
    forEachInParallel(units.size(), units.size(), [&](size_t i) {
      parts[i] = gradeThroughCache(workshop, units[i], project, submission);
    });
    Record record = ungraded(Status::Graded, "");
    record.repairs = sentencesOf(submission.repairs);
    for (const Record& part : parts) {
      addPart(record, part);
    }
    if (workshop.options.audience == Audience::Instructor) {
      record.instructorNotes = unmetExpectations(workshop.assignment, submission, record.repairs);
    }
    return record;
  } catch (const std::exception& fault) {
    return ungraded(Status::GraderFault, fault.what());
  }
}

Record Grader::grade(const fs::path& upload) {
  return withSubmission({{"", upload}}, [&](const Submission& found) { return grade(found); });
}

Record Grader::withSubmission(const std::vector<UploadPart>& parts,
                              const std::function<Record(const Submission&)>& use) {
  try {
    std::optional<Stopwatch> stopwatch("intake");
    const Submission submission = findSubmission(readUpload(parts), workshop_->assignment);
    stopwatch.reset();
    return use(submission);
  } catch (const NoFiles& nothing) {
    return ungraded(Status::NoFiles, nothing.what());
  } catch (const Refusal& refusal) {
    return ungraded(Status::Refused, refusal.what());
  } catch (const std::exception& fault) {
    return ungraded(Status::GraderFault, fault.what());
  }
}

}  // namespace fenkit
