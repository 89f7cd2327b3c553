#include "instructor/class/class_run.hpp"

#include <fmt/format.h>

#include "instructor/class/class_result.hpp"
#include "instructor/class/output_folder.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/interrupt.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

std::optional<Gradebook> openGradebook(const ClassJob& job) {
  if (job.gradebook.empty()) {
    return std::nullopt;
  }
  std::error_code error;
  if (fs::file_size(job.gradebook, error) > kMaxGradebookBytes) {
    throw UsageError(
        error ? fmt::format("Cannot read {}: {}.", job.gradebook.string(), error.message())
              : fmt::format("{} is larger than {} MB.", job.gradebook.string(),
                            kMaxGradebookBytes >> 20U));
  }
  return Gradebook(readFile(job.gradebook), job.gradebook, job.column);
}

// Also gives the files as they were graded.
Record gradeHandin(const Handin& handin, Grader& grader, OutputFolder& out, Submission& graded) {
  if (!handin.problem.empty()) {
    return grader.ungraded(Status::Refused, handin.problem);
  }
  return grader.withSubmission(handin.parts, [&](const Submission& submission) {
    graded = submission;
    const std::string key = hashOfParts({grader.fingerprint(), hashOfFiles(submission.files),
                                         hashOfParts(submission.spareSources),
                                         hashOfParts(sentencesOf(submission.repairs))});
    if (std::optional<Record> kept = out.keptRecord(key)) {
      return std::move(*kept);
    }
    Record record = grader.grade(submission);
    throwIfInterrupted();
    if (record.status != Status::GraderFault) {
      out.keepRecord(key, record);
    }
    return record;
  });
}

void gradeStudent(GradedStudent& student, const Assignment& assignment, Grader& grader,
                  OutputFolder& out) {
  throwIfInterrupted();
  const Handin& handin = *student.handin;
  Submission graded;
  student.record = gradeHandin(handin, grader, out, graded);
  for (const Strings* earlier : {&handin.repairs, &handin.doubts}) {
    student.record.repairs.insert(student.record.repairs.begin(), earlier->begin(), earlier->end());
  }
  student.doubts = handin.doubts;
  append(student.doubts, graded.doubts());
  for (StepResult& step : student.record.steps) {
    if (step.buildError) {
      std::string().swap(step.buildError->fullText);  // It would be most of a class's memory.
    }
  }
  keepCode(graded.files, assignment, student);
  for (const auto& [name, text] : graded.files) {
    // A stub of extra credit was not handed in, and would only add noise to a similarity check.
    const StudentFile* known = assignment.file(name);
    if (known == nullptr || known->required || text != known->stub) {
      out.write(fmt::format("submissions/{}/{}", student.fileName, name), text);
    }
  }
  out.write("feedback/" + student.fileName + ".txt", feedbackText(student, assignment));
}

std::vector<Mark> marksOf(const ClassResult& result, bool addExtraCredit) {
  std::vector<Mark> marks;
  for (const GradedStudent& student : result.students) {
    const Record& record = student.record;
    marks.push_back(
        {record.status, record.score + (addExtraCredit ? record.extraCredit : 0), record.maxScore});
  }
  return marks;
}

}  // namespace

ClassOutcome gradeClass(const Assignment& assignment, const ClassJob& job,
                        const ProgressListener& onProgress) {
  const std::optional<Gradebook> gradebook = openGradebook(job);
  Download download({job.out, job.gradebook});
  const Roster roster = readRoster(job.download, download, assignment);

  ClassResult result{assignment, roster, {}, std::nullopt, {}};
  const std::string gradebookName = "gradebook" + job.gradebook.extension().string();
  Strings outputs = {"grades.csv", "results.json", "report.html"};
  append(outputs, gradebook ? Strings{gradebookName} : Strings{});
  for (const std::string& name : fileNamesFor(roster.handins)) {
    GradedStudent& student = result.students.emplace_back();
    student.handin = &roster.handins[result.students.size() - 1];
    student.name = student.handin->student;
    student.fileName = name;
    append(outputs, {"feedback/" + name + ".txt", "submissions/" + name});
  }
  OutputFolder out(job.out);
  out.requireFree(outputs);

  GradeOptions options = job.grading;
  options.manyAtOnce = true;
  options.secrets = {job.download, job.out, job.gradebook};
  CoreTicket::setSupply(job.jobs);
  Grader grader(assignment, options);
  std::mutex progressMutex;
  size_t done = 0;
  onProgress(done, result.students.size());
  // One thread more than cores, so that a submission that only sleeps idles none.
  forEachInParallel(result.students.size(), job.jobs + 1, [&](size_t i) {
    gradeStudent(result.students[i], assignment, grader, out);
    result.students[i].grade = finalGradeOf(result.students[i].record, job.addExtraCredit);
    const std::lock_guard lock(progressMutex);
    onProgress(++done, result.students.size());
  });

  if (gradebook) {
    result.gradebook = gradebook->filledWith(roster, marksOf(result, job.addExtraCredit));
    out.write(gradebookName, result.gradebook->bytes);
  }
  out.write("grades.csv", gradesCsv(result));
  out.write("results.json", resultsJson(result));
  out.write("report.html", reportHtml(result));
  const Strings removed = out.finish();
  const auto faults = std::count_if(
      result.students.begin(), result.students.end(),
      [](const GradedStudent& student) { return student.record.status == Status::GraderFault; });
  return {classSummary(result, removed), static_cast<size_t>(faults)};
}

}  // namespace fenkit
