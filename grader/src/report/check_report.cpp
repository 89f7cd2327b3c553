#include "report/check_report.hpp"

#include <fmt/format.h>

#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kShownRemarks = 3;

std::string nextAction(const Record& record, const StepResult* next, const Assignment& assignment,
                       const CheckContext& context) {
  size_t done = 0;
  size_t total = 0;
  for (const StepResult& step : record.steps) {
    done += !step.extraCredit && step.status == StepStatus::Passed ? 1U : 0U;
    total += step.extraCredit || step.status == StepStatus::Skipped ? 0U : 1U;
  }
  const std::string progress =
      context.onlyStep.empty() ? fmt::format("{} of {} steps done. ", done, total) : "";
  if (next == nullptr) {
    return context.onlyStep.empty() ? fmt::format("{}Next: hand it in with {} pack{}\n", progress,
                                                  context.command, context.dirFlag)
                                    : fmt::format("Next: see all steps with {} check{}\n",
                                                  context.command, context.dirFlag);
  }
  // It searches for the required steps only.
  const std::string where =
      next->extraCredit ? "" : fmt::format("  or  {} where{}", context.command, context.dirFlag);
  if (next->buildError) {
    return fmt::format(
        "{}Next: fix this error; later ones often go with it.\n"
        "Stuck? Run: {} check --full{}{}\n",
        progress, context.command, context.dirFlag, where);
  }
  return fmt::format("{}Next: {}{}, in {}\nStuck? Run: {} hint {}{}{}\n", progress, next->name,
                     next->extraCredit ? " (extra credit)" : "",
                     (fs::path(context.folder) / assignment.step(next->name).file).string(),
                     context.command, next->name, context.dirFlag, where);
}

std::string setAsideText(const Record& record) {
  Strings places;
  for (const auto& [file, first, last] : record.setAside) {
    places.push_back(first == last ? fmt::format("{}:{}", file, first)
                                   : fmt::format("{}:{}-{}", file, first, last));
  }
  return firstFew(places);
}

// The error, and then the steps that already pass. The others may fail only for what was left out.
std::string errorReport(const Record& record, const CheckContext& context, const TextStyle& style) {
  std::string passing;
  for (const StepResult& step : record.steps) {
    passing += step.status == StepStatus::Passed ? stepLine(step, style) + "\n" : "";
  }
  std::string text =
      "Your code does not compile.\n\n" + indented(buildErrorText(*record.buildError, style));
  if (!passing.empty()) {
    text += "\n" +
            wrapped(record.setAside.empty() ? "These steps pass:"
                                            : printable(fmt::format("Without {}, these steps pass:",
                                                                    setAsideText(record)))) +
            passing;
  }
  return text + printableLines(fmt::format("\nNext: fix this error; later ones often go with it.\n"
                                           "Stuck? Run: {0} check --full{1}  or  {0} where{1}\n",
                                           context.command, context.dirFlag));
}

}  // namespace

bool isDone(const Record& record, const std::string& onlyStep) {
  return record.status == Status::Graded && stepToMend(record, onlyStep) == nullptr;
}

const StepResult* stepToMend(const Record& record, const std::string& onlyStep) {
  for (const StepResult& step : record.steps) {
    const std::string& named = onlyStep.empty() ? record.firstToMend : onlyStep;
    // A required step is skipped only if all of its tests are hidden.
    const bool isAllHidden = step.status == StepStatus::Skipped && hasBeenGraded(record.status);
    const bool counts = named.empty() ? !step.extraCredit && !isAllHidden : step.name == named;
    if (counts && step.status != StepStatus::Passed) {
      return &step;
    }
  }
  return nullptr;
}

const StepResult* stepToShow(const Record& record, const std::string& onlyStep) {
  const StepResult* next = stepToMend(record, onlyStep);
  for (const StepResult& step : record.steps) {
    if (next == nullptr && step.status == StepStatus::Failed) {
      next = &step;
    }
  }
  return next;
}

std::string checkReport(const Record& record, const Assignment& assignment,
                        const CheckContext& context, TextStyle style) {
  if (record.status == Status::DoesNotCompile) {
    return errorReport(record, context, style);
  }
  if (record.status != Status::Graded) {
    return wrapped(printableLines(record.message));
  }
  style.brief = context.onlyStep.empty();
  style.failuresPerStep = 1;
  const StepResult* const required = stepToMend(record, context.onlyStep);
  const StepResult* const next = stepToShow(record, context.onlyStep);
  std::string text;
  for (const StepResult& step : record.steps) {
    if (!context.onlyStep.empty() && step.name != context.onlyStep) {
      continue;
    }
    const std::string line = stepLine(step, fittedTo(record, style));
    const bool pointsLater =
        assignment.step(step.name).scoring == Scoring::Tests && step.status != StepStatus::Skipped;
    const bool isAllHidden =
        assignment.step(step.name).runsEachCaseApart && step.status == StepStatus::Skipped;
    text += pointsLater || isAllHidden ? replaceAll(line, " 0/", " ?/") + ", scored when graded\n"
                                       : line + "\n";
  }
  if (next != nullptr) {
    text += "\n" + indented(stepDetail(*next, style));
  }

  Strings remarks = record.notes;
  append(remarks, record.repairs);
  remarks.resize(std::min(remarks.size(), next == nullptr ? kShownRemarks : 1));
  text += "\n";
  for (const std::string& remark : remarks) {
    text += wrapped("Note: " + printable(remark));
  }
  text += printableLines(nextAction(record, next, assignment, context));
  if (required == nullptr && next != nullptr) {
    text += fmt::format("Or hand it in as it is: {} pack{}\n", printable(context.command),
                        printable(context.dirFlag));
  }
  return text;
}

}  // namespace fenkit
