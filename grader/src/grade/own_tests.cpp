#include "grade/own_tests.hpp"

#include <fmt/format.h>

#include <array>

#include "build/includes.hpp"
#include "grade/program_runner.hpp"
#include "judge/build_errors.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxTests = 500;
constexpr double kTestTimeFactor = 5;  // One test may try thousands of inputs.
// A test that fails at random would expose everything, so a result must repeat this often.
constexpr int kConfirmations = 4;
constexpr size_t kShownOutputLines = 12;

struct Listing {
  Strings tests;
  std::string remark;   // If some tests will not run.
  std::string problem;  // How the program ended, if too early. It may hold what the program wrote.
};

// The tests in one executable, in a sandbox of their own. Each runs in a process of its own.
class TestRun {
 public:
  TestRun(std::shared_ptr<const Executable> executable, CaseLimits limits, Builder& builder,
          const Sandbox& sandbox)
      : limits_(relaxed(limits)),
        programs_{{"", std::move(executable)}},
        runner_(programs_, builder, sandbox, limits_) {}

  Listing list() {
    const Outcome outcome = call({"list-tests"});
    if (!outcome.finished()) {
      return {{},
              " The program ends before its first test. Look at the variables outside functions.",
              " " + problemWith(outcome, limits_)};
    }
    Strings names = splitLines(outcome.answer);
    if (names.size() <= kMaxTests) {
      return {names, "", ""};
    }
    names.resize(kMaxTests);
    return {names, fmt::format(" Only the first {} tests are run.", kMaxTests), ""};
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

  // The first test that fails, if it then fails every time. Otherwise nothing.
  std::string witnessAmong(const Strings& tests) {
    for (const std::string& test : tests) {
      if (const std::optional<bool> passed = passes(test); passed != true) {
        return passed && repeats(test, false) ? test : "";
      }
    }
    return "";
  }

  // Those of `witnesses` that pass every time, and first in the place where they failed elsewhere.
  Strings soundAmong(const Strings& witnesses, const Strings& tests) {
    Strings sound;
    for (size_t i = 0; i < tests.size() && sound.size() < witnesses.size(); i++) {
      if (passes(tests[i]) != true) {
        break;
      }
      if (hasItem(witnesses, tests[i])) {
        sound.push_back(tests[i]);
      }
    }
    std::erase_if(sound, [&](const std::string& test) { return !repeats(test, true); });
    return sound;
  }

  const CaseLimits& limits() const { return limits_; }

 private:
  bool repeats(const std::string& test, bool result) {
    int same = 0;
    while (same < kConfirmations && passes(test) == result) {
      same++;
    }
    return same == kConfirmations;
  }

  static CaseLimits relaxed(CaseLimits limits) {
    limits.caseSeconds *= kTestTimeFactor;
    return limits;
  }

  Outcome call(const Strings& words) {
    return runner_.secondsUsed("") > limits_.stepSeconds
               ? Outcome()
               : runner_.run("", {{{words}}, {.mergeStreams = true}})[0];
  }

  CaseLimits limits_;
  Programs programs_;
  ProgramRunner runner_;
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

Record partWith(StepResult result) {
  Record part;
  part.steps.push_back(std::move(result));
  return part;
}

Record unbuiltTests(const Step& step, const Plan& plan, const Submission& submission,
                    const std::string& errors) {
  return partWith(unbuiltStep(
      step, explainBuildError(errors, submission.files, withKitFiles(plan.assignment, submission),
                              *plan.catalogue)));
}

// A solution that the tests run on.
struct Subject {
  const Files* files;
  std::string step;  // Where its fault is. Empty for the right one.
  Object part = {};
  std::string witness = {};  // A test that passes on the right one, and fails on this.
};

std::vector<Subject> subjectsOf(const Variants& variants, Strings& notes) {
  if (!variants.staleSubject.empty()) {
    throw GraderFault("[test_subject] no longer fits the reference: " + variants.staleSubject);
  }
  std::vector<Subject> subjects = {{&variants.testSubject, ""}};
  for (const Variant& variant : variants.faulty) {
    if (variant.target && variant.stale.empty()) {
      subjects.push_back({&variant.targetFiles, variant.step});
    } else if (variant.target) {
      notes.push_back("The student's tests were not tried on the variant " + variant.name +
                      ", which no longer fits the reference. Run `fenkit verify`.");
    }
  }
  return subjects;
}

Object partFrom(const Files& solution, const Step& step, const Assignment& assignment,
                Builder& builder) {
  std::vector<Object> objects;
  for (const std::string& source : assignment.program(step.program).sources) {
    if (source != step.file &&
        !objects.emplace_back(builder.compile(source, {solution, {}, {}})).compiled) {
      throw GraderFault("A stub or a variant does not compile. Run `fenkit verify`.");
    }
  }
  return linkSharedObject(builder.compiler(), objects, assignment.libraries);
}

// Tests that hold their own copy of the code would never meet a solution's.
std::optional<std::string> sourceIncludedBy(const Step& step, const Program& program,
                                            const Submission& tests) {
  const Files included = reachableFrom({step.file}, tests.files);
  for (const std::string& source : program.sources) {
    if (source != step.file && included.contains(source)) {
      return source;
    }
  }
  return std::nullopt;
}

// Its second argument says for how many witnesses the run needs time.
using StartOn = std::function<TestRun(const Subject&, size_t)>;

// A witness counts by two runs that are alike in all but the solution: each has a new sandbox, and
// the same tests in the same order.
void findWitnesses(std::vector<Subject>& subjects, const Strings& tests, const StartOn& startOn) {
  forEachInParallel(tests.empty() ? 0 : subjects.size() - 1, coreCount(), [&](size_t i) {
    subjects[i + 1].witness = startOn(subjects[i + 1], 1).witnessAmong(tests);
  });
  std::array<Strings, 2> halves;  // For two cores.
  size_t found = 0;
  for (const std::string& test : tests) {
    if (std::any_of(subjects.begin(), subjects.end(),
                    [&](const Subject& subject) { return subject.witness == test; })) {
      halves.at(found++ % 2).push_back(test);
    }
  }
  forEachInParallel(std::min(found, halves.size()), coreCount(), [&](size_t i) {
    halves.at(i) = startOn(subjects[0], halves.at(i).size()).soundAmong(halves.at(i), tests);
  });
  for (Subject& subject : subjects) {
    if (!hasItem(halves[0], subject.witness) && !hasItem(halves[1], subject.witness)) {
      subject.witness.clear();
    }
  }
}

void summariseTests(const std::vector<Subject>& subjects, StepResult& result) {
  Strings stepsMissed;
  for (size_t i = 1; i < subjects.size(); i++) {
    if (subjects[i].witness.empty()) {
      addOnce(stepsMissed, subjects[i].step);
    } else {
      result.casesPassed++;
    }
  }
  result.casesTotal = subjects.size() - 1;
  result.score = static_cast<int>(static_cast<size_t>(result.maxScore) * result.casesPassed /
                                  std::max<size_t>(result.casesTotal, 1));
  result.status = stepsMissed.empty() ? StepStatus::Passed : StepStatus::Failed;
  result.summary = fmt::format("Your tests expose {} of {}.", result.casesPassed,
                               countOf(result.casesTotal, "faulty solution"));
  if (!stepsMissed.empty()) {
    result.summary += " They miss mistakes in " + joinWithAnd(stepsMissed) + ".";
  }
}

}  // namespace

Record tryOwnTests(const Step& step, const Plan& plan, const Submission& submission,
                   Builder& builder, const Sandbox& sandbox) {
  const auto executable =
      builder.build({&plan.assignment.program(step.program)}, submission).at(step.program);
  if (!executable->built) {
    return unbuiltTests(step, plan, submission, executable->errors);
  }
  StepResult result = skippedStep(step);
  TestRun tests(executable, plan.rules.limits, builder, sandbox);
  const Listing listing = tests.list();
  for (const std::string& test : listing.tests) {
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
  result.summary += listing.remark + listing.problem;
  return partWith(result);
}

Submission testsAlone(const Step& step, const Assignment& assignment, Submission submission) {
  for (const StudentFile& file : assignment.files) {
    if (file.name != step.file) {
      submission.files[file.name] = file.stub;
    }
  }
  return submission;
}

Record gradeOwnTests(const Step& step, const Plan& plan, const Submission& submission,
                     Builder& builder, const Sandbox& sandbox) {
  const Program& program = plan.assignment.program(step.program);
  // Compiled where only the stubs are in reach, so that no error message can quote a solution.
  const Submission tests = testsAlone(step, plan.assignment, submission);
  Record part = partWith(skippedStep(step));
  std::vector<Subject> subjects;
  std::vector<Object> objects(3);
  forEachInParallel(2, 2, [&](size_t task) {
    // Hidden, so that a solution never calls a function of the tests that has a library's name.
    objects[task] =
        builder.compile(task == 0 ? step.file : program.driver, tests, {"-fvisibility=hidden"});
    if (task == 1) {
      // Linked with a solution, the tests could keep its functions' sizes and so know it again.
      objects[2] = partFrom(plan.assignment.stubs(), step, plan.assignment, builder);
      subjects = subjectsOf(*plan.variants, part.instructorNotes);
      forEachInParallel(subjects.size(), coreCount(), [&](size_t i) {
        subjects[i].part = partFrom(*subjects[i].files, step, plan.assignment, builder);
      });
    }
  });
  if (!objects[0].compiled) {
    return unbuiltTests(step, plan, tests, objects[0].messages);
  }
  if (!objects[1].compiled) {
    throw GraderFault(program.driver + " does not compile. Run `fenkit verify`.");
  }
  for (const Subject& subject : subjects) {
    append(objects.back().runtimes, subject.part.runtimes);
  }
  const Executable linked = builder.link(objects, program.libraries, tests);
  const auto startOn = [&](const Subject& subject, size_t witnesses) {
    CaseLimits limits = plan.rules.limits;
    limits.stepSeconds *= static_cast<double>(witnesses);
    const auto executable = std::make_shared<Executable>(linked);
    executable->runnable.sharedObject = subject.part.bytes;
    return TestRun(executable, limits, builder, sandbox);
  };

  StepResult& result = part.steps[0];
  result.status = StepStatus::Failed;
  if (const std::optional<std::string> source = sourceIncludedBy(step, program, tests)) {
    result.summary = fmt::format("{} includes {}. Include its header instead.", step.file, *source);
    return part;
  }
  if (!linked.built) {
    result.summary = step.file +
                     " does not link with the reference. It may use only what the "
                     "stubs' headers declare.";
    return part;
  }
  Strings kept;
  Strings dropped;
  Listing listing;
  {
    TestRun onReference = startOn(subjects[0], 1);
    listing = onReference.list();
    for (const std::string& test : listing.tests) {
      (onReference.passes(test).value_or(false) ? kept : dropped).push_back(test);
    }
  }

  findWitnesses(subjects, kept, startOn);
  summariseTests(subjects, result);
  result.summary += listing.remark;
  if (!dropped.empty()) {
    result.summary += " Dropped, since they fail on a correct solution: " +
                      namesToShow(dropped, tests.files.at(step.file)) + ".";
  }
  return part;
}

}  // namespace fenkit
