#include <fmt/format.h>
#include <unistd.h>

#include "instructor/class/class_run.hpp"
#include "instructor/commands/commands.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

std::string shellQuoted(const std::string& word) {
  static const Pattern plain(R"(^[\w./=+,:@-]+\z)");
  return plain.foundIn(word) ? word : "'" + replaceAll(word, "'", R"('\'')") + "'";
}

// With the flags that were given, but for the one that changes no result.
std::string commandOf(const CommandLine& line) {
  std::string command = "grader/fenkit grade-class";
  for (const CLI::Option* option : line.get_options()) {
    for (const std::string& value :
         option->get_name() == "--jobs" ? Strings{} : option->results()) {
      command += option->get_positional() ? "" : " " + option->get_name();
      command += option->get_items_expected_max() == 0 ? "" : " " + shellQuoted(value);
    }
  }
  return command;
}

ClassJob readClassJob(CommandLine& line) {
  ClassJob job;
  job.jobs = coreCount();
  std::string maximum;
  bool keeps = false;
  bool replaces = false;
  line.add_option("PATH", job.download, "The download, or a folder of submissions")->required();
  line.add_option("--out", job.out, "Where the grades and reports go")
      ->option_text("DIR")
      ->required();
  CLI::Option* gradebook =
      line.add_option("--gradebook", job.gradebook, "The LMS's gradebook export, to fill in")
          ->option_text("FILE");
  line.add_option("--column", job.column, "The gradebook's column for this assignment")
      ->option_text("NAME")
      ->needs(gradebook);
  line.add_option("--max-points", maximum, "That column's maximum, if it has none")
      ->option_text("N")
      ->needs(gradebook);
  CLI::Option* keep =
      line.add_flag("--keep-grades", keeps, "Leave every cell that has a grade")->needs(gradebook);

  line.add_flag("--replace-grades", replaces, "Also replace grades that fenkit did not write")
      ->needs(gradebook)
      ->excludes(keep);
  line.add_option("--policy", job.policy, "Rules for the class; otherwise DIR/policy.toml")
      ->option_text("FILE");
  line.add_option("--adjustments", job.adjustments,
                  "Marks and changes besides DIR/adjustments.csv; later runs read it too")
      ->option_text("FILE")
      ->allow_extra_args(false);
  line.add_option("--earlier", job.earlier, "An earlier term's work, to look for copies in")
      ->option_text("PATH")
      ->allow_extra_args(false);
  line.add_flag("--extra-credit", job.addsExtraCredit,
                "Add extra credit, whatever the policy says");
  line.add_flag("--no-mend", job.seeksNoMends, "Do not look for new small fixes");
  line.addNumber("--jobs", job.jobs, 1, 256, "How many cores to use; otherwise all");
  addGradingFlags(line, job.grading);
  line.read();

  job.replace = keeps ? Replace::None : replaces ? Replace::All : Replace::Ours;
  job.maximum = readPoints(maximum);
  if (!maximum.empty() && job.maximum.value_or(0) <= 0) {
    throw UsageError(
        fmt::format("--max-points takes a number above 0, such as 20, not \"{}\".", maximum));
  }
  job.command = commandOf(line);
  return job;
}

// One line that is redrawn on a terminal; elsewhere, a line for each tenth.
void showProgress(ClassPass pass, size_t done, size_t total) {
  constexpr size_t kBarWidth = 30;
  const bool redraw = isatty(STDERR_FILENO) != 0;
  if (pass == ClassPass::Mends && done == 0) {
    fmt::print(stderr, "The report is written. Looking for small fixes in {}.\n",
               countOf(total, "submission"));
  }
  if (redraw || done == 0 || done * 10 / total != (done - 1) * 10 / total) {
    fmt::print(stderr, "{}[{:<{}}] {}/{}{}", redraw ? "\r" : "",
               std::string(done * kBarWidth / total, '#'), kBarWidth, done, total,
               redraw && done < total ? " " : "\n");
  }
}

void checkClassCall(const ClassJob& job) {
  if (!fs::exists(job.download)) {
    throw UsageError("There is no folder or archive " + job.download + ".");
  }
  if (job.out.empty() ||
      isWithin(fs::canonical(job.download), fs::weakly_canonical(job.out) / "submissions") ||
      (fs::exists(job.out) && fs::equivalent(job.download, job.out))) {
    throw UsageError("--out must name a folder of its own: the submissions are never changed.");
  }
  for (const std::string& term : job.earlier) {
    if (!fs::exists(term)) {
      throw UsageError("There is no folder or archive " + term + ".");
    }
    if (fs::equivalent(term, job.download) ||
        isWithin(fs::canonical(term), fs::weakly_canonical(job.out))) {
      throw UsageError("--earlier must name another term's work, not this download or --out.");
    }
  }
}

}  // namespace

int gradeClassCommand(CommandLine& line) {
  const ClassJob job = readClassJob(line);
  checkClassCall(job);
  ClassOutcome outcome;
  try {
    outcome = gradeClass(loadAssignment(kitHome()), job, showProgress);
  } catch (const Interrupted&) {
    fmt::print(stderr, "\nfenkit: stopped. The same command goes on from here.\n");
    throw;
  }
  print(outcome.summary);
  if (outcome.faults > 0) {
    throw GraderFault(fmt::format("The grader failed on {}. Fix the cause, and run this again.",
                                  countOf(outcome.faults, "submission")));
  }
  return 0;
}

}  // namespace fenkit
