#include "instructor/class/class_outputs.hpp"

#include <fmt/format.h>

#include "instructor/upload/feedback_zip.hpp"
#include "report/text_report.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

std::string importStep(const GradedClass& graded, const Gradebook& book, const fs::path& file) {
  const bool chargesAnyone = std::ranges::any_of(
      graded.students, [](const Student& each) { return each.grade.has(SumLine::Kind::Late); });
  Strings sentences = {
      fmt::format("Import {} into {}, {}", file.string(), book.lms->name, book.lms->howToImport)};
  if (chargesAnyone && book.lms->chargesForLateness) {
    sentences.push_back(fmt::format(
        "{} can take points off for lateness too: switch that off, or students pay twice.",
        book.lms->name));
  }
  append(sentences, book.advice);
  sentences.emplace_back(
      "If anyone has changed these grades there since the export, export again and rerun first.");
  return join(sentences, " ");
}

// Gives the step that uploads them.
std::string writeFeedbackZips(GradedClass& graded, const Files& texts, History& history,
                              OutputFolder& out) {
  if (!fs::exists(out.path() / kChangedFeedbackZip)) {  // Deleting it says that it was uploaded.
    for (auto& [name, past] : history.students) {
      past.feedbackIsPending = false;
    }
  }
  const FeedbackZips zips = makeFeedbackZips(graded.lms, graded.students, texts, history);
  out.write(kFeedbackZip, zips.all);
  Strings outOfReach;
  for (const Student* student : graded.listed()) {
    append(outOfReach, student->handin.feedbackPath.empty() ? Strings{student->name} : Strings{});
  }
  if (!outOfReach.empty()) {
    graded.warnings.push_back(
        fmt::format("{} has nothing for {}: {} has no upload of theirs that could safely carry it. "
                    "Their files are in feedback/.",
                    kFeedbackZip, firstFew(outOfReach), graded.lms.name));
  }
  const std::string step = fmt::format("Upload {} to {}, {}", (out.path() / kFeedbackZip).string(),
                                       graded.lms.name, graded.lms.howToUploadFeedback);
  if (zips.changedCount == 0) {
    return step + " If you have done so before, skip this: no feedback has changed.";
  }
  out.write(kChangedFeedbackZip, zips.changed);
  return fmt::format(
      "{} If you have done so before, upload {} instead, and then delete it: it has only the {} "
      "whose feedback changed.",
      step, (out.path() / kChangedFeedbackZip).string(), countOf(zips.changedCount, "student"));
}

}  // namespace

Strings outputNames(const GradedClass& graded, const Gradebook* book) {
  Strings names = {"grades.csv", "results.json", "report.html"};
  append(names, book != nullptr ? Strings{importFileName(*book)} : Strings{});
  append(names, graded.lms.howToUploadFeedback != nullptr
                    ? Strings{kFeedbackZip, kChangedFeedbackZip}
                    : Strings{});
  for (const Student* student : graded.listed()) {
    append(names, {"feedback/" + student->fileName + ".txt", "submissions/" + student->fileName});
  }
  return names;
}

std::string writeUploads(GradedClass& graded, const Gradebook* book, Replace replace,
                         History& history, OutputFolder& out) {
  Strings steps;
  const auto waits = [](const Student* each) { return !each->grade.waitsFor.empty(); };
  if (const auto count = std::ranges::count_if(graded.listed(), waits); count > 0) {
    steps.push_back(
        fmt::format("Settle the list \"No grade yet\", and run this again. Until then, what you "
                    "upload leaves out {}.",
                    countOf(static_cast<size_t>(count), "student")));
  }
  if (book != nullptr) {
    graded.importFile = makeImportFile(*book, replace, graded.students, history);
    steps.push_back(importStep(graded, *book, out.path() / importFileName(*book)));
  } else {
    steps.push_back(fmt::format(
        "Enter the column `final` of {}, or rerun with --gradebook for a file to import.",
        (out.path() / "grades.csv").string()));
  }
  Files texts;
  for (const Student* student : graded.listed()) {
    out.write("feedback/" + student->fileName + ".txt",
              texts[student->fileName] = feedbackText(*student, graded.assignment));
  }
  if (graded.lms.howToUploadFeedback != nullptr) {
    steps.push_back(writeFeedbackZips(graded, texts, history, out));
  } else if (book == nullptr || !book->feedbackColumn) {
    steps.push_back(
        fmt::format("Give each student their file in {}/.", (out.path() / "feedback").string()));
  }
  // In this order, a kill leaves no grade of ours to pass for the instructor's.
  out.writeUnjournalled(kHistoryFile, historyText(history));
  if (book != nullptr) {
    out.write(importFileName(*book), graded.importFile->bytes);
  }
  std::string text = "\nTo finish, in this order:\n";
  for (size_t i = 0; i < steps.size(); i++) {
    text += wrapped(printableName(steps[i]), 5).replace(2, 2, fmt::format("{}.", i + 1));
  }
  return text;
}

void writeResults(const GradedClass& graded, OutputFolder& out) {
  out.write("grades.csv", gradesCsv(graded));
  // With nothing to regrade, these two are much of a run.
  forEachInParallel(2, 2, [&](size_t i) {
    i == 0 ? out.write("results.json", resultsJson(graded))
           : out.write("report.html", reportHtml(graded));
  });
}

std::string textOnFiles(const Strings& made, const Strings& removed, const OutputFolder& out) {
  std::string text = "\n";
  if (!out.movedTo().empty()) {
    text +=
        wrapped(printableName(fmt::format("The folder's list of fenkit's own files was damaged, so "
                                          "the earlier results are now in {}.",
                                          out.movedTo().string())));
  }
  if (!removed.empty()) {
    text += wrapped(printable("Removed from an earlier run: " + firstFew(removed) + "."));
  }
  if (!made.empty()) {
    text += wrapped(
        fmt::format("Made {}, for lateness, pairs and marks by hand. Edit, and run this again.",
                    joinWithAnd(made)));
  }
  return text +
         fmt::format("The report is {}\n", printableName((out.path() / "report.html").string()));
}

}  // namespace fenkit
