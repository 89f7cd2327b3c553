#include <fmt/format.h>
#include <unistd.h>

#include "commands/commands.hpp"
#include "instructor/class/class_run.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// One line that is redrawn on a terminal; elsewhere, a line for each tenth.
void showProgress(size_t done, size_t total) {
  constexpr size_t kBarWidth = 30;
  const bool redraw = isatty(STDERR_FILENO) != 0;
  if (redraw || done == 0 || done * 10 / total != (done - 1) * 10 / total) {
    fmt::print(stderr, "{}[{:<{}}] {}/{}{}", redraw ? "\r" : "",
               std::string(done * kBarWidth / total, '#'), kBarWidth, done, total,
               redraw && done < total ? " " : "\n");
  }
}

void checkClassCall(const Arguments& arguments) {
  if (!fs::exists(arguments.path)) {
    throw UsageError("There is no folder or archive " + arguments.path + ".");
  }
  if (arguments.out.empty() ||
      isWithin(fs::canonical(arguments.path),
               fs::weakly_canonical(arguments.out) / "submissions") ||
      (fs::exists(arguments.out) && fs::equivalent(arguments.path, arguments.out))) {
    throw UsageError("--out must name a folder of its own: the submissions are never changed.");
  }
  if (arguments.gradebook.empty() && (!arguments.column.empty() || arguments.addExtraCredit)) {
    throw UsageError("--column and --extra-credit go with --gradebook FILE.");
  }
}

}  // namespace

int gradeClassCommand(const Arguments& arguments) {
  checkClassCall(arguments);
  const ClassJob job{arguments.path,           arguments.out,
                     arguments.gradebook,      arguments.column,
                     arguments.addExtraCredit, arguments.jobs > 0 ? arguments.jobs : coreCount(),
                     arguments.grading};
  ClassOutcome outcome;
  try {
    outcome = gradeClass(loadAssignment(kitHome()), job, showProgress);
  } catch (const Interrupted&) {
    fmt::print(stderr, "\nfenkit: stopped. The same command goes on from here.\n");
    throw;
  }
  print(fmt::format("{}\nThe report is {}\n", outcome.summary,
                    printableName((job.out / "report.html").string())));
  if (outcome.faults > 0) {
    throw GraderFault(fmt::format("The grader failed on {}. Mend the cause, and run this again.",
                                  countOf(outcome.faults, "submission")));
  }
  return 0;
}

}  // namespace fenkit
