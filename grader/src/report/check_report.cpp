#include "report/check_report.hpp"

#include <fmt/format.h>

#include "assignment/hints.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kShownRemarks = 3;

std::string progressText(const Record& record) {
  size_t done = 0;
  size_t total = 0;
  for (const StepResult& step : record.steps) {
    done += !step.extraCredit && step.status == StepStatus::Passed ? 1U : 0U;
    total += step.extraCredit || step.status == StepStatus::Skipped ? 0U : 1U;
  }
  return fmt::format("{} of {} steps done. ", done, total);
}

// `command` may be empty. `where` searches for the required steps only, and needs something to
// change.
std::string helpText(const std::string& command, const StepResult& step,
                     const CheckContext& context) {
  Strings calls = command.empty() ? Strings{} : Strings{context.call(command)};
  if (!step.extraCredit && !step.notStarted) {
    calls.push_back(context.call("where"));
  }
  return calls.empty() ? "" : "Stuck? Run: " + join(calls, "  or  ") + "\n";
}

std::string nextAction(const StepResult* next, const Assignment& assignment,
                       const CheckContext& context) {
  if (next == nullptr) {
    return context.onlyStep.empty() ? "Next: hand it in with " + context.call("pack") + "\n"
                                    : "Next: see all steps with " + context.call("check") + "\n";
  }
  if (next->buildError) {
    return "Next: fix this error; later ones often go with it.\n" +
           helpText("check --full", *next, context);
  }
  return fmt::format(
      "Next: {}{}, in {}\n{}", next->name, next->extraCredit ? " (extra credit)" : "",
      (context.folder / assignment.step(next->name).file).string(),
      helpText(
          loadHints(assignment, assignment.step(next->name)).empty() ? "" : "hint " + next->name,
          *next, context));
}

// The error, and then the steps that already pass. The others may fail only for what was left out.
std::string errorReport(const Record& record, const Assignment& assignment,
                        const CheckContext& context, const TextStyle& style) {
  std::string passing;
  for (const StepResult& step : record.steps) {
    passing += step.status == StepStatus::Passed ? stepLine(step, style) + "\n" : "";
  }
  const std::string heading = record.setAside.empty() ? "These steps pass:"
                                                      : "With " + setAsideText(record) +
                                                            " skipped for now, these steps pass:";
  StepResult error;
  error.buildError = record.buildError;
  return "Your code does not compile.\n\n" + indented(stepDetail(error, style)) + "\n" +
         (passing.empty() ? "" : wrapped(heading) + passing + "\n") +
         printableLines(nextAction(&error, assignment, context));
}

std::string tableOfSteps(const Record& record, const Assignment& assignment,
                         const std::string& onlyStep, const TextStyle& style) {
  std::string text;
  for (const StepResult& result : record.steps) {
    const Step& step = assignment.step(result.name);
    const std::string line = stepLine(result, fittedTo(record, style));
    // Such a step is skipped only if all of its tests are hidden.
    const bool isScoredLater = result.status == StepStatus::Skipped
                                   ? step.runsEachCaseApart
                                   : step.scoring == Scoring::Tests;
    if (onlyStep.empty() || step.name == onlyStep) {
      text +=
          (isScoredLater ? replaceAll(line, " 0/", " ?/") + ", scored when graded" : line) + "\n";
    }
  }
  return text;
}

std::string warmUpReport(const Record& record, const Assignment& warmUps,
                         const CheckContext& context, const TextStyle& style) {
  const StepResult* const next = stepToShow(record, warmUps, context.onlyStep);
  Strings done;
  for (const StepResult& step : record.steps) {
    append(done, step.status == StepStatus::Passed ? Strings{step.name} : Strings{});
  }
  const std::string progress = done.empty() ? "" : wrapped("Done: " + joinWithAnd(done) + ".");
  if (next == nullptr) {
    return progress + (context.onlyStep.empty()
                           ? "That was the last warm-up.\n"
                           : printable("Next: " + context.call("check practice")) + "\n");
  }
  const std::string file = context.folder / warmUps.step(next->name).file;
  return progress +
         fmt::format("Warm-up {} of {}: {}, in {}\n\n{}\nStuck? Run: {}\n",
                     next - record.steps.data() + 1, record.steps.size(), next->name,
                     printable(file),
                     indented(next->status == StepStatus::Skipped
                                  ? "Not started. Open that file, do its TODOs, and save it."
                                  : stepDetail(*next, style)),
                     printable(context.call("hint " + next->name)));
}

}  // namespace

bool isDone(const Record& record, const std::string& onlyStep) {
  return record.status == Status::Graded && stepToFix(record, onlyStep) == nullptr;
}

const StepResult* stepToFix(const Record& record, const std::string& onlyStep) {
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

const StepResult* stepToShow(const Record& record, const Assignment& assignment,
                             const std::string& onlyStep) {
  const auto firstWith = [&](StepStatus status) {
    const auto found = std::ranges::find(record.steps, status, &StepResult::status);
    return found == record.steps.end() ? nullptr : &*found;
  };
  const StepResult* next = stepToFix(record, onlyStep);
  next = next != nullptr ? next : firstWith(StepStatus::Failed);
  return next == nullptr && assignment.isWarmUps() && onlyStep.empty()
             ? firstWith(StepStatus::Skipped)
             : next;
}

std::string checkReport(const Record& record, const Assignment& assignment,
                        const CheckContext& context, TextStyle style) {
  style.brief = context.onlyStep.empty();
  style.failuresPerStep = 1;
  if (record.status == Status::DoesNotCompile) {
    return errorReport(record, assignment, context, style);
  }
  if (record.status != Status::Graded) {
    return wrapped(printableLines(record.message));
  }
  if (assignment.isWarmUps()) {
    return warmUpReport(record, assignment, context, style);
  }
  const StepResult* const next = stepToShow(record, assignment, context.onlyStep);
  std::string text = tableOfSteps(record, assignment, context.onlyStep, style) + "\n";
  if (next != nullptr) {
    const std::string opening = next->notStarted ? "Not started. Here is its first case:\n" : "";
    text += indented(opening + stepDetail(*next, style)) + "\n";
  }
  Strings remarks = record.notes;
  // A warning that is shown as the cause need not come again.
  std::erase_if(remarks, [&](const std::string& note) {
    return next != nullptr && std::ranges::any_of(next->mistakes, [&](const Mistake& cause) {
             return cause.explanation.ends_with(note.substr(note.find(' ') + 1));
           });
  });
  append(remarks, record.repairs);
  remarks.resize(std::min(remarks.size(), next == nullptr ? kShownRemarks : 1));
  for (const std::string& remark : remarks) {
    text += wrapped("Note: " + printable(remark));
  }
  std::string advice = (context.onlyStep.empty() ? progressText(record) : "") +
                       nextAction(next, assignment, context);
  if (next != nullptr && isDone(record, context.onlyStep)) {
    advice += "Or hand it in as it is: " + context.call("pack") + "\n";
  } else if (record.steps[0].notStarted && !assignment.warmUpFiles.empty()) {
    advice += "New to C++? There are warm-ups: " + context.call("check practice") + "\n";
  }
  return text + printableLines(advice);
}

}  // namespace fenkit
