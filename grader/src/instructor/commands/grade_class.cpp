#include <fmt/format.h>
#include <unistd.h>

#include "instructor/class/class_run.hpp"
#include "instructor/commands/commands.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

struct ClassArguments {
  std::string path;
  std::string out;
  std::string gradebook;
  std::string column;
  std::string maxPoints;
  std::string policy;
  std::string adjustments;
  Strings earlier;
  GradeOptions grading;
  uint64_t jobs = 0;  // 0 for every core.
  bool addExtraCredit = false;
  bool keepGrades = false;
  bool noMend = false;
};

ClassArguments readClassArguments(CommandLine& line) {
  ClassArguments arguments;
  line.add_option("PATH", arguments.path, "The download, or a folder of submissions")->required();
  line.add_option("--out", arguments.out, "Where the grades and reports go")
      ->option_text("DIR")
      ->required();
  line.add_option("--gradebook", arguments.gradebook, "The LMS's gradebook export, to fill in")
      ->option_text("FILE");
  line.add_option("--column", arguments.column, "The gradebook's column for this assignment")
      ->option_text("NAME");
  line.add_option("--max-points", arguments.maxPoints, "That column's maximum, if it has none")
      ->option_text("N");
  line.add_flag("--keep-grades", arguments.keepGrades, "Leave cells that already have a grade");
  line.add_option("--policy", arguments.policy, "Rules for the class; otherwise DIR/policy.toml")
      ->option_text("FILE");
  line.add_option("--adjustments", arguments.adjustments,
                  "Changes for single students; otherwise DIR/adjustments.csv")
      ->option_text("FILE");
  line.add_option("--earlier", arguments.earlier, "An earlier term's work, to look for copies in")
      ->option_text("PATH")
      ->allow_extra_args(false);
  line.add_flag("--extra-credit", arguments.addExtraCredit, "Add extra credit in the gradebook");
  line.add_flag("--no-mend", arguments.noMend,
                "Do not seek small edits that would raise low scores");
  line.addNumber("--jobs", arguments.jobs, 1, 256, "How many cores to use; otherwise all");
  addGradingFlags(line, arguments.grading);
  line.read();
  return arguments;
}

// One line that is redrawn on a terminal; elsewhere, a line for each tenth.
void showProgress(ClassPass pass, size_t done, size_t total) {
  constexpr size_t kBarWidth = 30;
  const bool redraw = isatty(STDERR_FILENO) != 0;
  if (pass == ClassPass::Mends && done == 0) {
    fmt::print(stderr, "The grades are written. Now seeking slips in {}.\n",
               countOf(total, "submission"));
  }
  if (redraw || done == 0 || done * 10 / total != (done - 1) * 10 / total) {
    fmt::print(stderr, "{}[{:<{}}] {}/{}{}", redraw ? "\r" : "",
               std::string(done * kBarWidth / total, '#'), kBarWidth, done, total,
               redraw && done < total ? " " : "\n");
  }
}

void checkClassCall(const ClassArguments& arguments) {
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
  if (arguments.gradebook.empty() && (!arguments.maxPoints.empty() || arguments.keepGrades)) {
    throw UsageError("--max-points and --keep-grades go with --gradebook FILE.");
  }
  for (const std::string& term : arguments.earlier) {
    if (!fs::exists(term)) {
      throw UsageError("There is no folder or archive " + term + ".");
    }
    if (fs::equivalent(term, arguments.path) ||
        isWithin(fs::canonical(term), fs::weakly_canonical(arguments.out))) {
      throw UsageError("--earlier must name another term's work, not this download or --out.");
    }
  }
}

ClassJob classJobFor(const ClassArguments& arguments) {
  ClassJob job;
  job.download = arguments.path;
  job.out = arguments.out;
  job.gradebook = arguments.gradebook;
  job.filling = {arguments.column, readPoints(arguments.maxPoints), arguments.keepGrades};
  if (!arguments.maxPoints.empty() && job.filling.maximum.value_or(0) <= 0) {
    throw UsageError(fmt::format("--max-points takes a number above 0, such as 20, not \"{}\".",
                                 arguments.maxPoints));
  }
  job.policy = arguments.policy;
  job.adjustments = arguments.adjustments;
  job.earlier.assign(arguments.earlier.begin(), arguments.earlier.end());
  job.addExtraCredit = arguments.addExtraCredit;
  job.seekMends = !arguments.noMend;
  job.jobs = arguments.jobs > 0 ? arguments.jobs : coreCount();
  job.grading = arguments.grading;
  return job;
}

}  // namespace

int gradeClassCommand(CommandLine& line) {
  const ClassArguments arguments = readClassArguments(line);
  checkClassCall(arguments);
  const ClassJob job = classJobFor(arguments);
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
