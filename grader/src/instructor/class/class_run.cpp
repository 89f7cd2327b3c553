#include "instructor/class/class_run.hpp"

#include <fmt/format.h>

#include "instructor/class/class_grader.hpp"
#include "instructor/class/class_list.hpp"
#include "instructor/class/instructor_files.hpp"
#include "instructor/lms/feedback_zip.hpp"
#include "instructor/sheet/sheet_file.hpp"
#include "support/interrupt.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

std::optional<Gradebook> openGradebook(const ClassJob& job) {
  if (job.gradebook.empty()) {
    return std::nullopt;
  }
  return Gradebook(readInstructorFile(job.gradebook), job.gradebook, job.filling);
}

Strings outputsFor(const ClassResult& result, const std::optional<Gradebook>& gradebook) {
  Strings outputs = {"grades.csv", "results.json", "report.html"};
  append(outputs, gradebook ? Strings{"gradebook" + gradebook->extension()} : Strings{});
  append(outputs, takesFeedbackZip(result.roster) ? Strings{"feedback.zip"} : Strings{});
  for (const GradedStudent& student : result.students) {
    append(outputs, {"feedback/" + student.fileName + ".txt", "submissions/" + student.fileName});
  }
  return outputs;
}

// Calls `work` for each number below `count`, and tells of the progress.
void runPass(ClassPass pass, size_t count, size_t jobs, const ProgressListener& onProgress,
             const std::function<void(size_t)>& work) {
  std::mutex progressMutex;
  size_t done = 0;
  onProgress(pass, done, count);
  // One thread more than cores, so that a submission that only sleeps idles none.
  forEachInParallel(count, jobs + 1, [&](size_t i) {
    throwIfInterrupted();
    work(i);
    const std::lock_guard lock(progressMutex);
    onProgress(pass, ++done, count);
  });
}

// Those whose mend is still to be sought. The others get the one that was found before.
std::vector<GradedStudent*> recallMends(ClassResult& result, const Policy& policy,
                                        ClassGrader& grader) {
  std::vector<GradedStudent*> unsought;
  for (GradedStudent& student : result.students) {
    if (!student.workOf && policy.wantsMendFor(student.record) && !grader.recallMend(student)) {
      unsought.push_back(&student);
    }
  }
  return unsought;
}

// From each record to the number in the gradebook.
void settleGrades(ClassResult& result, const ClassList& list, const Policy& policy,
                  const ClassJob& job, const std::optional<Gradebook>& gradebook) {
  std::vector<Mark> marks;
  for (size_t i = 0; i < result.students.size(); i++) {
    GradedStudent& student = result.students[i];
    const Record& work = result.students[student.workOf.value_or(i)].record;
    Circumstances circumstances = list.circumstancesOf(i);
    circumstances.extraCreditCounts = job.addExtraCredit;
    student.grade = finalGradeOf(work, policy, circumstances);
    if (student.workOf && student.handin->gradebookRow) {
      student.record = work;  // They have none of their own.
    }
    marks.push_back({work.status, student.grade, lostPointsText(work)});
  }
  if (gradebook) {
    result.gradebook = gradebook->filledWith(result.roster, marks);
    for (size_t i = 0; i < result.students.size(); i++) {
      if (const std::optional<SumLine>& line = result.gradebook->sumLines[i]) {
        result.students[i].grade.sum.push_back(*line);
      }
    }
  }
}

void writeFeedback(const ClassResult& result, OutputFolder& out) {
  Files toUpload;
  for (const GradedStudent& student : result.students) {
    const std::string text = feedbackText(student, result);
    out.write("feedback/" + student.fileName + ".txt", text);
    if (isInFeedbackZip(student, result)) {
      toUpload[student.handin->feedbackPath] = text;
    }
  }
  if (takesFeedbackZip(result.roster)) {
    out.write("feedback.zip", feedbackZip(result.roster, toUpload));
  }
}

void writeResults(const ClassResult& result, const std::optional<Gradebook>& gradebook,
                  OutputFolder& out) {
  if (gradebook) {
    out.write("gradebook" + gradebook->extension(), result.gradebook->bytes);
  }
  out.write("grades.csv", gradesCsv(result));
  // With nothing to regrade, these three are half of a run.
  const std::function<void()> slowOnes[] = {[&] { out.write("results.json", resultsJson(result)); },
                                            [&] { out.write("report.html", reportHtml(result)); },
                                            [&] { writeFeedback(result, out); }};
  forEachInParallel(std::size(slowOnes), std::size(slowOnes), [&](size_t i) { slowOnes[i](); });
}

}  // namespace

ClassOutcome gradeClass(const Assignment& assignment, const ClassJob& job,
                        const ProgressListener& onProgress) {
  const std::optional<Gradebook> gradebook = openGradebook(job);
  const InstructorFiles files(job.out, job.policy, job.adjustments);
  const Policy policy = files.policy();
  std::vector<fs::path> beside = {job.out, job.gradebook, job.policy, job.adjustments};
  append(beside, job.earlier);
  Download download(beside);
  ClassList list(readRoster(job.download, download, assignment),
                 gradebook ? &gradebook->layout() : nullptr, policy);
  const std::vector<Adjustment> adjustments = files.adjustments(list.people());
  list.adjust(adjustments);

  ClassResult result{assignment, list.roster(), list.students(), std::nullopt,
                     list.roster().warnings};
  append(result.warnings, files.warnings(list.people(), adjustments, assignment));
  append(result.warnings, list.warnings());
  result.earlier = readEarlierTerms(job.earlier, assignment);
  OutputFolder out(job.out);
  out.requireFree(outputsFor(result, gradebook));
  const Strings made = files.makeMissing(list.people(), out);

  GradeOptions options = job.grading;
  options.manyAtOnce = true;
  options.secrets = beside;
  options.secrets.push_back(job.download);
  CoreTicket::setSupply(job.jobs);
  ClassGrader grader(assignment, options, out);
  runPass(ClassPass::Grades, result.students.size(), job.jobs, onProgress,
          [&](size_t i) { grader.grade(result.students[i]); });
  const auto unsought =
      job.seekMends ? recallMends(result, policy, grader) : std::vector<GradedStudent*>();
  if (policy.slipCost && !job.seekMends) {
    result.warnings.emplace_back(
        "The policy has a slip_cost, but with --no-mend no one gets that credit.");
  }
  settleGrades(result, list, policy, job, gradebook);
  append(result.warnings, list.idleAdjustments(result.students));
  append(result.warnings, result.gradebook ? result.gradebook->advice : Strings{});
  append(result.warnings, feedbackZipWarnings(result));
  if (!unsought.empty()) {
    result.warnings.emplace_back(
        policy.slipCost ? "The search for slips has not finished, so some grades may still rise. "
                          "Do not upload yet."
                        : "The search for slips has not finished. It changes no grade.");
    writeResults(result, gradebook, out);
    result.warnings.pop_back();
    runPass(ClassPass::Mends, unsought.size(), job.jobs, onProgress,
            [&](size_t i) { grader.seekMendFor(*unsought[i]); });
    settleGrades(result, list, policy, job, gradebook);
  }
  writeResults(result, gradebook, out);

  const Strings removed = out.finish();
  const auto faults = std::count_if(
      result.students.begin(), result.students.end(),
      [](const GradedStudent& student) { return student.record.status == Status::GraderFault; });
  return {classSummary(result, made, removed), static_cast<size_t>(faults)};
}

}  // namespace fenkit
