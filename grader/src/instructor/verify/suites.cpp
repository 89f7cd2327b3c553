#include "instructor/verify/suites.hpp"

#include <fmt/format.h>

#include "assignment/test_steps.hpp"
#include "grade/step_runner.hpp"
#include "intake/file_names.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

constexpr size_t kShownBytes = 1200;

// The suites, their helpers and the desired texts, by bare name.
Files filesBeside(const Assignment& assignment, const std::string& suite) {
  Files files;
  const fs::path folder = (assignment.home / suite).parent_path();
  for (const fs::path& place : {folder, folder.parent_path()}) {
    for (const auto& entry : fs::directory_iterator(place)) {
      if (entry.is_regular_file()) {
        files[entry.path().filename()] = readFile(entry.path());
      }
    }
  }
  return files;
}

}  // namespace

std::optional<std::string> suiteFailure(Grader& grader, const Submission& submission,
                                        const std::vector<const Step*>& steps) {
  const Assignment& assignment = grader.plan().assignment;
  Builder& builder = grader.builder();
  const Files given = filesBeside(assignment, steps.front()->suite);
  Submission withSuites = submission;
  withSuites.files.insert(given.begin(), given.end());
  Workspace workspace(grader.sandbox());
  workspace.add(given);

  // A suite starts a whole program by its name, and is linked with any other kind.
  std::vector<Object> objects;
  Strings sources;
  for (const Step* step : steps) {
    objects.push_back(builder.compile(baseName(step->suite), withSuites));
    const Program& program = assignment.program(step->program);
    if (program.driver.empty()) {
      builder.build({&program}, submission)
          .at(program.name)
          ->runnable.installIn(workspace, program.name);
    }
    for (const std::string& source : program.driver.empty() ? Strings{} : program.sources) {
      if (!hasItem(sources, source)) {
        sources.push_back(source);
        objects.push_back(builder.compile(source, submission));
      }
    }
  }
  for (const Object& object : objects) {
    if (!object.compiled) {
      return object.messages.substr(0, kShownBytes);
    }
  }
  Strings libraries = {"gtest_main", "gtest"};
  append(libraries, assignment.libraries);
  const Executable suites = builder.link(objects, libraries, submission);
  if (!suites.built) {
    return suites.errors.substr(0, kShownBytes);
  }
  suites.runnable.installIn(workspace);
  Strings variables = suites.runnable.environment;
  for (const Workspace::Share& share : workspace.shares()) {
    variables[0] += ":" + share.seenAs;  // The path of libraries, for the whole programs too.
  }

  const CaseLimits& limits = assignment.limits;
  const CoreTicket ticket;
  const Completed result =
      runToEnd(workspace, {"./program", "--gtest_brief=1", "--gtest_fail_fast"},
               {limits.stepSeconds, limits.caseSeconds, limits.memoryMegabytes << 20U,
                limits.outputKilobytes << 10U},
               variables);
  // A call of exit(0) ends the program without failing it.
  if (result.succeeded() && contains(result.output, "[  PASSED  ]")) {
    return std::nullopt;
  }
  return result.output.substr(0, kShownBytes);
}

Strings testsThatAreNotGraded(Grader& grader, const Submission& reference) {
  const Assignment& assignment = grader.plan().assignment;
  std::map<std::string, Strings> graded;  // By the name of the program.
  for (const Step& step : assignment.steps) {
    for (const auto* groups : {&step.groups, &step.hiddenGroups}) {
      for (const CaseGroup& group : *groups) {
        append(graded[group.program], group.program.empty() ? Strings{} : group.inputs);
      }
    }
  }
  graded.erase("");
  Strings problems;
  for (const auto& [program, tests] : graded) {
    const Programs built = grader.builder().build({&assignment.program(program)}, reference);
    ProgramRunner runner(built, grader.builder(), grader.sandbox(), assignment.limits);
    for (const std::string& listed : listTests(program, runner)) {
      const auto isIt = [&](const std::string& test) { return isInstanceOf(listed, test); };
      if (std::ranges::none_of(tests, isIt)) {
        problems.push_back(
            fmt::format("{}: {} would earn no points. Its suite needs a [[step]], and it must be "
                        "written out with "
                        "TEST, TEST_F, TEST_P or TYPED_TEST, not by a macro of your own.",
                        program, listed));
      }
    }
  }
  return problems;
}

}  // namespace fenkit
