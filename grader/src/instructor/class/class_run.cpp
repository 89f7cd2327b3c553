#include "instructor/class/class_run.hpp"

#include "instructor/class/class_grader.hpp"
#include "instructor/class/class_grades.hpp"
#include "instructor/class/class_outputs.hpp"
#include "instructor/class/instructor_files.hpp"
#include "support/interrupt.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

// They may lie in the download, but are no one's work.
std::vector<fs::path> instructorsPaths(const ClassJob& job) {
  std::vector<fs::path> paths = {job.out, job.gradebook, job.policy};
  paths.insert(paths.end(), job.adjustments.begin(), job.adjustments.end());
  paths.insert(paths.end(), job.earlier.begin(), job.earlier.end());
  return paths;
}

GradeOptions optionsForClass(const ClassJob& job) {
  GradeOptions options = job.grading;
  options.manyAtOnce = true;
  options.secrets = instructorsPaths(job);
  options.secrets.emplace_back(job.download);
  return options;
}

void runPass(ClassPass pass, const std::vector<Student*>& students, size_t jobs,
             const ProgressListener& onProgress, const std::function<void(Student&)>& work) {
  std::mutex progressMutex;
  size_t done = 0;
  onProgress(pass, done, students.size());
  CoreTicket::setSupply(jobs);
  // One thread more than cores, so that a submission that only sleeps idles none.
  forEachInParallel(students.size(), jobs + 1, [&](size_t i) {
    throwIfInterrupted();
    work(*students[i]);
    const std::lock_guard lock(progressMutex);
    onProgress(pass, ++done, students.size());
  });
}

// Those whose mend could change someone's grade. The others no longer wait for one.
std::vector<Student*> chooseForMendSearch(std::vector<Student>& students, const ClassJob& job,
                                          History& history) {
  std::set<const Student*> counted;
  for (const Student& student : students) {
    counted.insert(student.adjustment.set ? nullptr : &student.author());
  }
  std::vector<Student*> chosen;
  for (Student& student : students) {
    // A mend that another build or seed found is sought again, so that its credit stays.
    student.awaitsMendSearch = student.awaitsMendSearch && counted.contains(&student) &&
                               (!job.seeksNoMends || history.students[student.fileName].hadMend);
    if (student.awaitsMendSearch) {
      chosen.push_back(&student);
    }
  }
  return chosen;
}

void gradeEach(GradedClass& graded, const ClassJob& job, History& history, OutputFolder& out,
               const ProgressListener& onProgress) {
  ClassGrader grader(graded.assignment, graded.policy, optionsForClass(job), out);
  std::vector<Student*> inDownload;
  for (Student& student : graded.students) {
    student.isInDownload ? inDownload.push_back(&student) : grader.grade(student);
  }
  runPass(ClassPass::Grades, inDownload, job.jobs, onProgress,
          [&](Student& student) { grader.grade(student); });

  const std::vector<Student*> chosen = chooseForMendSearch(graded.students, job, history);
  if (!chosen.empty()) {
    applyPolicy(graded);
    writeResults(graded, out);  // To look at while the search goes on.
    runPass(ClassPass::Mends, chosen, job.jobs, onProgress,
            [&](Student& student) { grader.seekMendFor(student); });
  }
  for (const Student* student : inDownload) {
    history.students[student->fileName].hadMend |= student->record.mend.has_value();
  }
}

size_t faultsIn(const GradedClass& graded) {
  return static_cast<size_t>(std::ranges::count_if(graded.students, [](const Student& student) {
    return student.record.status == Status::GraderFault || student.awaitsMendSearch;
  }));
}

}  // namespace

ClassOutcome gradeClass(const Assignment& assignment, const ClassJob& call,
                        const ProgressListener& onProgress) {
  // Read the download.
  const std::optional<History> stored = readHistory(call.out);
  const ClassJob job = withLastPolicy(call, stored);
  const Policy policy = policyOf(job, assignment);
  const std::unique_ptr<const Gradebook> book = gradebookOf(job);
  Download download(instructorsPaths(job));
  const Roster roster = readRoster(job.download, download, assignment);

  // Match the students.
  GradedClass graded{assignment,
                     policy,
                     *roster.lms,
                     matchStudents(roster, book.get(), policy),
                     roster.strays,
                     roster.warnings,
                     readEarlierTerms(job.earlier, assignment)};
  graded.command = job.command;
  if (job.policy != call.policy) {
    graded.warnings.push_back(job.policy +
                              " is the policy, as in the last run. For another, use --policy.");
  }
  History history = stored ? *stored : historyFromResults(job.out, graded.students, book.get());
  readAdjustmentsOf(job, graded, history);

  // Grade each.
  OutputFolder out(job.out, outputNames(graded, book.get()));
  const Strings made = makeInstructorFiles(job, graded, out);
  out.writeUnjournalled(kHistoryFile, historyText(history));  // The run may be stopped.
  gradeEach(graded, job, history, out, onProgress);

  // Apply the policy.
  applyPolicy(graded);
  reviewGrades(graded, history);

  // Write.
  const std::string uploadSteps = writeUploads(graded, book.get(), job.replace, history, out);
  writeResults(graded, out);
  const std::string onFiles = textOnFiles(made, out.finish(), out);
  return {classSummary(graded) + onFiles + uploadSteps, faultsIn(graded)};
}

}  // namespace fenkit
