#include "grade/own_tests.hpp"

#include <fmt/format.h>

#include <array>

#include "build/includes.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxTests = 500;
// A test that fails at random would expose everything, so a result must repeat this often.
constexpr int kConfirmations = 4;

struct Listing {
  Strings tests;
  std::string remark;   // If some tests will not run.
  std::string problem;  // How the program ended, if too early. It may hold what the program wrote.
};

// The tests in one program, in a sandbox of their own. Each runs in a process of its own.
class TestRun {
 public:
  TestRun(const ProgramRunner& runner, std::string program, const CaseLimits& limits)
      : program_(std::move(program)),
        limits_(limitsForOwnTests(limits)),
        runner_(runner.another(limits_)) {}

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
  std::string exposingTestAmong(const Strings& tests) {
    for (const std::string& test : tests) {
      if (const std::optional<bool> passed = passes(test); passed != true) {
        return passed && repeats(test, false) ? test : "";
      }
    }
    return "";
  }

  // Those of `exposing` that pass every time, and first in the place where they failed elsewhere.
  Strings soundAmong(const Strings& exposing, const Strings& tests) {
    Strings sound;
    for (size_t i = 0; i < tests.size() && sound.size() < exposing.size(); i++) {
      if (passes(tests[i]) != true) {
        break;
      }
      if (hasItem(exposing, tests[i])) {
        sound.push_back(tests[i]);
      }
    }
    std::erase_if(sound, [&](const std::string& test) { return !repeats(test, true); });
    return sound;
  }

 private:
  bool repeats(const std::string& test, bool result) {
    int same = 0;
    while (same < kConfirmations && passes(test) == result) {
      same++;
    }
    return same == kConfirmations;
  }

  Outcome call(const Strings& words) {
    return runner_.secondsUsed(program_) > limits_.stepSeconds
               ? Outcome()
               : runner_.run(program_, {{{words}}, {.mergeStreams = true}})[0];
  }

  std::string program_;
  CaseLimits limits_;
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
        words.size() <= 3 &&
        std::ranges::all_of(words, [&](const std::string& word) { return contains(source, word); });
    addOnce(shown, fromSource && shown.size() < 10 ? name : "others");
  }
  return joinWithAnd(shown);
}

// The faulty solutions that tests earn points for exposing.
std::vector<const Variant*> targetsAmong(const Variants& variants) {
  std::vector<const Variant*> targets;
  for (const Variant& variant : variants.faulty) {
    if (variant.target && variant.stale.empty()) {
      targets.push_back(&variant);
    }
  }
  return targets;
}

std::string programOnTarget(size_t index) {
  return "variant " + std::to_string(index);
}

Object sharedObjectOf(const Files& solution, const Step& step, const Assignment& assignment,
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

// The right solution, then each target.
std::vector<Object> solutionObjects(const Step& step, const Plan& plan, Builder& builder) {
  if (!plan.variants->staleSubject.empty()) {
    throw GraderFault("[test_subject] no longer fits the reference: " +
                      plan.variants->staleSubject);
  }
  const std::vector<const Variant*> targets = targetsAmong(*plan.variants);
  std::vector<Object> objects(targets.size() + 1);
  forEachInParallel(objects.size(), coreCount(), [&](size_t i) {
    objects[i] = sharedObjectOf(i == 0 ? plan.variants->testSubject : targets[i - 1]->targetFiles,
                                step, plan.assignment, builder);
  });
  return objects;
}

// `objects` are the tests, the driver and the stubs.
Executable linkTests(const std::vector<Object>& objects, const Step& step, const Program& program,
                     const Submission& tests, Builder& builder) {
  Executable failed;
  if (!objects[0].compiled) {
    failed.errors = objects[0].messages;
    return failed;
  }
  if (!objects[1].compiled) {
    throw GraderFault(program.driver + " does not compile. Run `fenkit verify`.");
  }
  // Tests that hold their own copy of the code would never meet a solution's.
  const Files included = reachableFrom({step.file}, tests.files);
  for (const std::string& source : program.sources) {
    if (source != step.file && included.contains(source)) {
      failed.errors =
          fmt::format("error: {} includes {}. Include its header instead.", step.file, source);
      return failed;
    }
  }
  failed.errors = fmt::format(
      "error: {} does not link with the reference. It may use only what the stubs' headers "
      "declare.",
      step.file);
  const Executable linked = builder.link(objects, program.libraries, tests);
  return linked.built ? linked : failed;
}

// For each target, a test that fails on it and passes on the right solution, or nothing. That takes
// two runs that are alike in all but the solution: each has a new sandbox, and the same tests in
// the same order.
Strings findExposingTests(size_t targets, const Strings& tests, const Step& step,
                          const CaseLimits& limits, const ProgramRunner& runner) {
  Strings exposing(targets);
  forEachInParallel(tests.empty() ? 0 : targets, coreCount(), [&](size_t i) {
    exposing[i] = TestRun(runner, programOnTarget(i), limits).exposingTestAmong(tests);
  });
  std::array<Strings, 2> halves;  // For two cores.
  size_t found = 0;
  for (const std::string& test : tests) {
    if (hasItem(exposing, test)) {
      halves.at(found++ % 2).push_back(test);
    }
  }
  forEachInParallel(std::min(found, halves.size()), coreCount(), [&](size_t i) {
    CaseLimits longer = limits;
    longer.stepSeconds *= static_cast<double>(halves.at(i).size());
    halves.at(i) = TestRun(runner, step.program, longer).soundAmong(halves.at(i), tests);
  });
  for (std::string& test : exposing) {
    test = hasItem(halves[0], test) || hasItem(halves[1], test) ? test : "";
  }
  return exposing;
}

// It passes with the answer "passed".
void addOwnCase(StepOutcomes& seen, const std::string& tag, Outcome outcome) {
  static const Call call = [] {
    Call answered;
    answered.judged = {Channel::Answer};
    return answered;
  }();
  CaseGroup group;
  group.tag = tag;
  group.expected[Channel::Answer] = "passed";
  seen.cases.push_back(caseOnItsOwn(std::move(group), call));
  outcome.stack.clear();
  seen.outcomes.push_back(std::move(outcome));
}

}  // namespace

bool runsOnSolutions(const StepGroup& group, const Plan& plan) {
  return group.steps[0].step->scoring == Scoring::Tests && plan.rules.withSolutions;
}

Submission testsAlone(const Step& step, const Assignment& assignment, Submission submission) {
  for (const StudentFile& file : assignment.files) {
    if (file.name != step.file) {
      submission.files[file.name] = file.stub;
    }
  }
  return submission;
}

Programs buildOnSolutions(const Step& step, const Plan& plan, const Submission& tests,
                          Builder& builder) {
  const Program& program = plan.assignment.program(step.program);
  std::vector<Object> objects(3);
  std::vector<Object> solutions;
  forEachInParallel(2, 2, [&](size_t task) {
    // Hidden, so that a solution never calls a function of the tests that has a library's name.
    objects[task] =
        builder.compile(task == 0 ? step.file : program.driver, tests, {"-fvisibility=hidden"});
    if (task == 1) {
      // Linked with a solution, the tests could keep its functions' sizes and so know it again.
      objects[2] = sharedObjectOf(plan.assignment.stubs(), step, plan.assignment, builder);
      solutions = solutionObjects(step, plan, builder);
    }
  });
  for (const Object& solution : solutions) {
    append(objects[2].runtimes, solution.runtimes);
  }
  Executable executable = linkTests(objects, step, program, tests, builder);
  executable.repairs.clear();
  Programs programs;
  for (size_t i = 0; i < solutions.size(); i++) {
    executable.runnable.sharedObject = std::move(solutions[i].bytes);
    programs[i == 0 ? program.name : programOnTarget(i - 1)] =
        std::make_shared<const Executable>(executable);
  }
  return programs;
}

StepOutcomes runOwnTests(const Step& step, const Plan& plan, const ProgramRunner& runner,
                         const std::string& source) {
  StepOutcomes seen{&step};
  if (!runner.has(step.program)) {
    return seen;
  }
  std::optional<TestRun> first(std::in_place, runner, step.program, plan.rules.limits);
  const Listing listing = first->list();
  seen.remark = listing.remark;
  if (!plan.rules.withSolutions) {
    for (const std::string& test : listing.tests) {
      addOwnCase(seen, test, first->run(test));
    }
    seen.remark += listing.problem;
    return seen;
  }
  Strings kept;
  Strings dropped;
  for (const std::string& test : listing.tests) {
    (first->passes(test).value_or(false) ? kept : dropped).push_back(test);
  }
  first.reset();
  if (!dropped.empty()) {
    seen.remark +=
        " Dropped, since they fail on a correct solution: " + namesToShow(dropped, source) + ".";
  }
  const std::vector<const Variant*> targets = targetsAmong(*plan.variants);
  const Strings exposing = findExposingTests(targets.size(), kept, step, plan.rules.limits, runner);
  for (size_t i = 0; i < targets.size(); i++) {
    Outcome outcome;
    outcome.ending = Ending::Finished;
    outcome.answer = exposing[i].empty() ? "failed" : "passed";
    addOwnCase(seen, targets[i]->step, outcome);
  }
  return seen;
}

Strings notesOnStaleVariants(const Variants& variants) {
  Strings notes;
  for (const Variant& variant : variants.faulty) {
    if (variant.target && !variant.stale.empty()) {
      notes.push_back("The student's tests were not tried on the variant " + variant.name +
                      ", which no longer fits the reference. Run `fenkit verify`.");
    }
  }
  return notes;
}

}  // namespace fenkit
