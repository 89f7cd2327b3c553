#include "grade/own_tests.hpp"

#include <fmt/format.h>

#include "build/includes.hpp"
#include "grade/unit.hpp"
#include "run/runner.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxTests = 500;
constexpr double kTestTimeFactor = 5;  // One test may try thousands of inputs.
// A test that fails at random would expose everything, so a result must come this often.
constexpr int kConfirmations = 4;
constexpr size_t kShownOutputLines = 12;

// The tests in one executable, each run in a process of its own.
class TestRun {
 public:
  TestRun(Workshop& workshop, SharedExecutable executable)
      : limits_(relaxed(workshop.assignment.limits)),
        session_(workshop.compiler, std::move(executable), limits_) {}

  Strings list() {
    Strings names = splitLines(call({"list-tests"}).answer);
    names.resize(std::min(names.size(), kMaxTests));
    return names;
  }

  Outcome run(const std::string& test) { return call({"run-test", test}); }

  // Nothing if the step's time is used up.
  std::optional<bool> passes(const std::string& test) {
    const Outcome outcome = run(test);
    if (outcome.ending == Ending::Skipped) {
      return std::nullopt;
    }
    return outcome.finished() && outcome.answer == "passed";
  }

  bool always(bool result, const std::string& test) {
    int times = 0;
    while (times < kConfirmations && passes(test) == result) {
      times++;
    }
    return times == kConfirmations;
  }

  const CaseLimits& limits() const { return limits_; }

 private:
  static CaseLimits relaxed(CaseLimits limits) {
    limits.caseSeconds *= kTestTimeFactor;
    limits.stepSeconds *= 2;
    return limits;
  }

  Outcome call(const Strings& words) {
    if (seconds_ > limits_.stepSeconds) {
      return {};
    }
    Outcome outcome = session_.runTogether({{words, false, {}}}, true, limits_.stepSeconds)[0];
    seconds_ += outcome.seconds;
    return outcome;
  }

  CaseLimits limits_;
  Session session_;
  double seconds_ = 0;
};

// A running test could make up a name from secret bytes, so only words of the source are shown.
std::string namesToShow(const Strings& tests, const std::string& source) {
  static const Pattern number(R"(/\d{1,4}(?=\.|$))");
  Strings shown;
  for (const std::string& test : tests) {
    const std::string name = number.replace(test, "");
    const Strings words = split(replaceAll(name, "/", "."), '.');
    const bool fromSource =
        words.size() <= 3 && std::all_of(words.begin(), words.end(), [&](const std::string& word) {
          return contains(source, word);
        });
    addOnce(shown, fromSource && shown.size() < 10 ? name : "others");
  }
  return joinWithAnd(shown);
}

std::string messageOfFailedTest(const Outcome& outcome, const CaseLimits& limits) {
  if (!outcome.finished()) {
    return problemWith(outcome, limits);
  }
  Strings lines = splitLines(outcome.out);
  std::erase_if(lines, [](const std::string& line) {
    return line.starts_with('[') || line.starts_with("Note: Google") || trim(line).empty() ||
           line.ends_with("FAILED TEST");
  });
  lines.resize(std::min(lines.size(), kShownOutputLines));
  for (std::string& line : lines) {
    line.resize(characterStart(line, 200));
  }
  return join(lines, "\n");
}

}  // namespace

StepResult tryOwnTests(Workshop& workshop, const Step& step, Project& project,
                       const Files& studentFiles) {
  const SharedExecutable executable =
      project.build({&workshop.assignment.program(step.program)})[0];
  if (!executable->built) {
    return unbuiltStep(workshop, step, executable->errors, studentFiles, project.files());
  }
  StepResult result = skippedStep(step);
  TestRun tests(workshop, executable);
  for (const std::string& test : tests.list()) {
    const Outcome outcome = tests.run(test);
    result.casesTotal++;
    if (outcome.finished() && outcome.answer == "passed") {
      result.casesPassed++;
    } else if (result.failures.empty()) {
      Failure& failure = result.failures.emplace_back();
      failure.input = test;
      failure.rule = "Your own test fails on your own code. One of the two is wrong.";
      failure.problem = messageOfFailedTest(outcome, tests.limits());
    }
  }
  const bool allPass = result.casesTotal > 0 && result.casesPassed == result.casesTotal;
  result.status = allPass ? StepStatus::Passed : StepStatus::Failed;
  result.summary =
      fmt::format("Your code passes {} of your {}. Their points come when your work is graded.",
                  result.casesPassed, countOf(result.casesTotal, "test"));
  return result;
}

Files ownTestFiles(const Assignment& assignment, const Step& step, const Submission& submission) {
  Files files = submission.files;
  for (const StudentFile& file : assignment.files) {
    if (file.name != step.file) {
      files[file.name] = file.stub;
    }
  }
  Strings roots = submission.spareSources;
  roots.push_back(step.file);
  return reachableFrom(roots, files);
}

StepResult gradeOwnTests(Workshop& workshop, const Step& step, const Submission& submission) {
  const Assignment& assignment = workshop.assignment;
  const Program& program = assignment.program(step.program);
  const bool plain = workshop.options.plain;
  // Compiled where only the stubs are in reach, so that no error message can quote a solution.
  const Files ownFiles = ownTestFiles(assignment, step, submission);
  Files visible = assignment.stubs();
  for (const auto& [name, text] : ownFiles) {
    visible[name] = text;
  }
  Project own(workshop.compiler, visible, submission.spareSources, plain);
  std::vector<Object> objects(2);
  forEachInParallel(2, 2, [&](size_t i) {
    objects[i] = i == 0 ? own.part(step.file, plain) : own.object({program.driver, plain});
  });
  if (!objects[0].compiled) {
    return unbuiltStep(workshop, step, objects[0].messages, ownFiles, own.files());
  }
  if (!objects[1].compiled) {
    throw GraderFault(program.driver + " does not compile:\n" +
                      objects[1].messages.substr(0, 1000));
  }

  Strings secretSources = program.sources;
  std::erase(secretSources, step.file);
  const auto linkWith = [&](const Files& subject) {
    Project secret(workshop.compiler, subject, {}, plain);
    std::vector<Object> all = objects;
    for (const std::string& source : secretSources) {
      all.push_back(secret.part(source, plain));
      if (!all.back().compiled) {
        throw GraderFault("A variant in solutions/ does not compile. Run `fenkit verify`.");
      }
    }
    return std::make_shared<const Executable>(own.link(all, program.libraries, plain));
  };

  StepResult result = skippedStep(step);
  result.status = StepStatus::Failed;
  const SharedExecutable reference = linkWith(workshop.variants().testSubject);
  if (!reference->built) {
    result.summary = step.file +
                     " does not link with the reference. It may use only what the "
                     "stubs' headers declare.";
    return result;
  }
  TestRun onReference(workshop, reference);
  Strings kept;
  Strings dropped;
  for (const std::string& test : onReference.list()) {
    (onReference.passes(test).value_or(false) ? kept : dropped).push_back(test);
  }

  std::vector<const Variant*> targets;
  for (const Variant& variant : workshop.variants().faulty) {
    if (variant.target) {
      targets.push_back(&variant);
    }
  }
  std::vector<Strings> witnesses(targets.size());
  forEachInParallel(kept.empty() ? 0 : targets.size(), coreCount(), [&](size_t i) {
    const SharedExecutable faulty = linkWith(targets[i]->targetFiles);
    if (!faulty->built) {
      return;
    }
    TestRun onFaulty(workshop, faulty);
    const auto witness = std::find_if(kept.begin(), kept.end(), [&](const std::string& test) {
      return onFaulty.passes(test) == false;
    });
    if (witness != kept.end() && onFaulty.always(false, *witness)) {
      witnesses[i] = {*witness};
    }
  });

  Strings stepsMissed;
  for (size_t i = 0; i < targets.size(); i++) {
    if (!witnesses[i].empty() && onReference.always(true, witnesses[i][0])) {
      result.casesPassed++;
    } else {
      addOnce(stepsMissed, targets[i]->step);
    }
  }
  result.casesTotal = targets.size();
  result.score = static_cast<int>(static_cast<size_t>(step.points) * result.casesPassed /
                                  std::max<size_t>(targets.size(), 1));
  result.status = stepsMissed.empty() ? StepStatus::Passed : StepStatus::Failed;
  result.summary = fmt::format("Your tests expose {} of {}.", result.casesPassed,
                               countOf(targets.size(), "faulty solution"));
  if (!stepsMissed.empty()) {
    result.summary += " They miss mistakes in " + joinWithAnd(stepsMissed) + ".";
  }
  if (!dropped.empty()) {
    result.summary += " Dropped, since they fail on a correct solution: " +
                      namesToShow(dropped, ownFiles.at(step.file)) + ".";
  }
  return result;
}

}  // namespace fenkit
