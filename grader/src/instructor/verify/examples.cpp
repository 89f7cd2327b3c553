#include "instructor/verify/examples.hpp"

#include <fmt/format.h>

#include "grade/endless_loops.hpp"
#include "grade/program_runner.hpp"
#include "grade/step_runner.hpp"
#include "judge/diagnose.hpp"

namespace fenkit {
namespace {

const char* const kExampleSource = "example.cpp";
const char* const kExampleOpening = "#include <iostream>\n#include <string>\n";
const char* const kExampleDriver = "example_driver.cpp";
const char* const kExampleDriverText = R"(#include <string>
#include "fenkit_driver.hpp"
void f();
static std::string callIt(const char* const*) { f(); return ""; }
static const fenkit::Offer offer("f", callIt);
)";

struct Naming {
  Strings rules;     // The places of those that named something.
  std::string seen;  // What the compiler said, or the program did.
};

Naming namingOfFailedBuild(const std::string& messages, const Submission& example,
                           const Catalogue& catalogue, const Assignment& assignment) {
  const BuildError error =
      explainBuildError(messages, example.files, withKitFiles(assignment, example), catalogue);
  return {{error.mistake.rule}, error.message};
}

Naming namingOfBuild(RuleKind kind, const Submission& example, const Catalogue& catalogue,
                     Grader& grader) {
  const Assignment& assignment = grader.plan().assignment;
  const Object object =
      grader.builder().compiler().compile({kExampleSource}, withKitFiles(assignment, example));
  if (!object.compiled) {
    return namingOfFailedBuild(object.messages, example, catalogue, assignment);
  }
  if (kind == RuleKind::Error) {
    const Executable linked = grader.builder().link({object}, {}, example);
    return linked.built ? Naming{{}, "It builds."}
                        : namingOfFailedBuild(linked.errors, example, catalogue, assignment);
  }
  Naming naming{{}, object.messages.empty() ? "There is no warning." : object.messages};
  for (const Warning& warning : usefulWarnings(object.messages, example.files, catalogue)) {
    naming.rules.push_back(warning.mistake.rule);
  }
  return naming;
}

// f() is called a second time if it finishes, and should then print the same.
Naming namingOfRun(const Submission& example, const Catalogue& catalogue, Grader& grader) {
  const Assignment& assignment = grader.plan().assignment;
  const Program program{"example", kExampleDriver, {kExampleSource}, assignment.libraries};
  Submission withDriver = example;
  withDriver.files[kExampleDriver] = kExampleDriverText;
  const Programs programs = grader.builder().build({&program}, withDriver);
  if (const Executable& executable = *programs.at(program.name); !executable.built) {
    return {{}, namingOfFailedBuild(executable.errors, example, catalogue, assignment).seen};
  }
  Batch batch;
  batch.requests.assign(2, {{"f"}});
  const std::vector<Outcome> outcomes =
      ProgramRunner(programs, grader.builder(), grader.sandbox(), assignment.limits)
          .run(program.name, batch);
  const bool finished = outcomes[0].finished();
  if (finished && outcomes[1].finished() && outcomes[0].out == outcomes[1].out) {
    return {{}, "It finishes."};
  }
  std::vector<Verdict> verdicts = {verdictOnEnding(outcomes[finished ? 1 : 0])};
  verdicts[0].onlyAfterOthers = finished;
  findEndlessLoop(verdicts[0], batch, program, withDriver, grader.builder());
  findPlaces({verdicts.data()}, programs.at(program.name)->runnable, example.files,
             grader.sandbox());
  return {Diagnosis(catalogue, {}, example.files).diagnose({}, verdicts),
          nameOf(verdicts[0].outcome.ending) + (": " + verdicts[0].outcome.detail)};
}

}  // namespace

Strings tryExamples(const Rule& rule, RuleKind kind, const Catalogue& catalogue, Grader& grader) {
  Strings problems;
  for (const std::string& text : rule.examples) {
    Submission example;
    example.files[kExampleSource] = kExampleOpening + text + "\n";
    Naming naming = kind == RuleKind::Mistake ? namingOfRun(example, catalogue, grader)
                                              : namingOfBuild(kind, example, catalogue, grader);
    if (!hasItem(naming.rules, rule.place)) {
      std::erase(naming.rules, "");
      problems.push_back(fmt::format("`{}` is named by {}.\n{}", text,
                                     naming.rules.empty() ? "no rule" : naming.rules[0],
                                     trim(naming.seen)));
    }
  }
  return problems;
}

}  // namespace fenkit
