#include <fmt/format.h>

#include <cmath>

#include "grade/step_runner.hpp"
#include "instructor/authoring/new_assignment.hpp"
#include "instructor/commands/commands.hpp"
#include "instructor/export/packages.hpp"
#include "instructor/verify/suites.hpp"
#include "report/text_report.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr int kSecondsOnTrial = 10;
constexpr double kTimesTheReference = 5;

// A kit in a temporary folder, where its hidden tests say as much as the others.
class KitOnTrial {
 public:
  explicit KitOnTrial(const Files& kit) : assignment_(load(kit)), grader_(assignment_, options()) {}

  Grader& grader() { return grader_; }
  Submission reference() const { return findSubmission(loadReference(assignment_), assignment_); }
  Submission stubs() const { return findSubmission(assignment_.stubs(), assignment_); }

  Record grade(const Submission& submission) { return requireNoFault(grader_.grade(submission)); }

 private:
  Assignment load(const Files& kit) const {
    for (const auto& [path, bytes] : kit) {
      writeFile(home_.path() / path, bytes);
    }
    Assignment assignment = loadAssignment(home_.path());
    for (Step& step : assignment.steps) {
      for (CaseGroup& group : std::exchange(step.hiddenGroups, {})) {
        group.hidden = false;
        step.groups.push_back(std::move(group));
      }
    }
    for (Program& program : assignment.programs) {
      program.isSecret = false;
    }
    assignment.fingerprint += " on trial";
    return assignment;
  }

  static GradeOptions options() {
    GradeOptions options;
    options.audience = Audience::Student;
    return options;
  }

  TempFolder home_;
  Assignment assignment_;
  Grader grader_;
};

// Takes the missing outputs from the reference, and the limit on time. It stops at a leak, and is
// then false.
bool learnFromReference(NewAssignment& draft, NewSettings& settings) {
  NewSettings patient = settings;
  patient.caseSeconds = kSecondsOnTrial;
  KitOnTrial kit(draft.kit(patient));
  Grader& grader = kit.grader();
  for (const StepGroup& group : grader.plan().stepGroups) {
    const Programs programs = grader.builder().build(group.programs, kit.reference());
    ProgramRunner runner(programs, grader.builder(), grader.sandbox(), grader.plan().rules.limits);
    for (const auto& [step, program, cases] : group.steps) {
      for (const CaseGroup& one : cases) {
        const std::string& name = one.program.empty() ? program->name : one.program;
        const double before = runner.secondsUsed(name);
        const StepOutcomes seen = StepRunner(grader.plan(), runner).run({step, program, {one}});
        if (std::ranges::count(seen.outcomes, Ending::Leak, &Outcome::ending) > 0) {
          return false;
        }
        if (seen.outcomes.empty() || !seen.outcomes[0].finished()) {
          continue;
        }
        const double seconds = (runner.secondsUsed(name) - before) * kTimesTheReference;
        settings.caseSeconds = std::max(settings.caseSeconds, static_cast<int>(std::ceil(seconds)));
        if (one.program.empty()) {
          draft.addReferenceResult(one.tag, seen.outcomes[0].out, seen.outcomes[0].detail);
        }
      }
    }
  }
  return true;
}

void requireRightReference(KitOnTrial& kit, const Record& record, const fs::path& folder) {
  const auto failed = std::ranges::find(record.steps, StepStatus::Failed, &StepResult::status);
  std::string problem;
  if (failed == record.steps.end()) {
    problem = join(testsThatAreNotGraded(kit.grader(), kit.reference()), "\n");
  } else {
    problem = fmt::format("{} fails the step {}:\n{}", (folder / "solution").string(), failed->name,
                          indented(stepDetail(*failed, {.failuresPerStep = 1})));
    problem += contains(problem, "compile") || failed->buildError
                   ? "If it needs another standard, a flag or a library, see: new --help"
                   : "";
  }
  if (!problem.empty()) {
    throw UsageError(replaceAll(trim(problem), "solutions/tests", "tests/hidden") +
                     "\nNothing was made.");
  }
}

void printOutcome(const Record& reference, const Record& stubs, const NewSettings& settings) {
  size_t width = 0;
  for (const StepResult& step : stubs.steps) {
    width = std::max(width, step.name.size());
  }
  const auto row = [&](const std::string& name, const auto& points, const auto& byStubs) {
    print(fmt::format("{:<{}}  {:>8}  {:>5}\n", printable(name), std::max<size_t>(width, 6), points,
                      byStubs));
  };
  row("Step", "Solution", "Stubs");
  for (size_t i = 0; i < stubs.steps.size(); i++) {
    row(stubs.steps[i].name, reference.steps[i].score, stubs.steps[i].score);
  }
  row("In all", reference.score, stubs.score);
  print(settings.leaksFail ? "\nYour solution leaks no memory, so a leak fails a test.\n"
                           : "\nYour solution leaks memory, so leaks cost nothing.\n");
  print(stubs.buildError ? wrapped("About the stubs: " + printable(stubs.message)) : "");
  for (const StepResult& step : stubs.steps) {
    if (step.status == StepStatus::Passed) {
      print(wrapped("The stubs pass all of " + printable(step.name) +
                    ". Give it a test that they fail, or the export will refuse."));
    }
  }
}

}  // namespace

int newCommand(CommandLine& line) {
  std::string path;
  std::string from;
  std::string flags;
  NewSettings settings;
  line.add_option("DIR", path, "A new folder for the assignment")->required();
  line.add_option("--from", from, "Your stubs/, solution/ and tests/; otherwise an example")
      ->option_text("FOLDER");
  line.add_option("--standard", settings.standard, "Such as c++20; otherwise c++17, or gnu17 for C")
      ->option_text("NAME");
  line.add_option("--flags", flags, "For the compiler, as in --flags='-DSIZE=3 -Wall'")
      ->option_text("TEXT");
  line.add_option("--library", settings.libraries, "One to link with, such as z")
      ->option_text("NAME")
      ->allow_extra_args(false);
  line.add_option("--tolerance", settings.tolerance, "How far off a printed decimal may be")
      ->option_text("NUMBER")
      ->check(CLI::Range(0.0, 1000.0));
  line.read();
  settings.flags = split(flags, ' ');
  std::erase(settings.flags, "");

  const fs::path folder = from.empty() ? fenkitRoot() / "grader/examples/list" : fs::path(from);
  if (fs::exists(path) && !(fs::is_directory(path) && fs::is_empty(path))) {
    throw UsageError(path + " exists already. Name a new folder.");
  }
  NewAssignment draft(folder);
  if (isWithin(fs::weakly_canonical(fs::absolute(path)), fs::canonical(folder))) {
    throw UsageError(path + " is inside " + folder.string() + ". Name a folder outside it.");
  }
  if (!learnFromReference(draft, settings)) {
    settings.leaksFail = false;
    learnFromReference(draft, settings);
  }
  const Files files = draft.kit(settings);
  KitOnTrial kit(files);
  const Record reference = kit.grade(kit.reference());
  requireRightReference(kit, reference, folder);
  const Record stubs = kit.grade(kit.stubs());
  publishFolder(path, files, false);

  printOutcome(reference, stubs, settings);
  if (!draft.leftOut().empty()) {
    print(wrapped(
        printable("Not used: " + firstFew(draft.leftOut()) + ". Data files go in given/.")));
  }
  print(printableLines(
      fmt::format("\nMade {0}. Its points are in grader/assignment/assignment.toml. Next:\n"
                  "  export FENKIT_HOME='{1}'\n"
                  "  {2} check               # What a student sees\n"
                  "  {2} export handout DIR  # The students' copy\n",
                  path, replaceAll(fs::canonical(path).string(), "'", "'\\''"), commandName())));
  return 0;
}

}  // namespace fenkit
