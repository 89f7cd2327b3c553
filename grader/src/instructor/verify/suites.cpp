#include "instructor/verify/suites.hpp"

#include "build/linker.hpp"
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

std::optional<std::string> suiteFailure(Workshop& workshop, const Submission& submission,
                                        const std::vector<const Step*>& steps) {
  const Assignment& assignment = workshop.assignment;
  const bool plain = workshop.options.plain;
  const Files given = filesBeside(assignment, steps.front()->suite);
  Files files = submission.files;
  files.insert(given.begin(), given.end());
  Project project(workshop.compiler, files, submission.spareSources, plain);
  Workspace workspace(workshop.sandbox);
  workspace.add(given);

  // A suite starts a whole program by its name, and is linked with any other kind.
  std::vector<Object> objects;
  Strings sources;
  Executable wholePrograms;
  for (const Step* step : steps) {
    objects.push_back(project.object({baseName(step->suite), plain}));
    const Program& program = assignment.program(step->program);
    if (program.driver.empty()) {
      const SharedExecutable built = project.build({&program})[0];
      workspace.add(program.name, built->bytes, true);
      append(wholePrograms.runtimes, built->runtimes);
    }
    for (const std::string& source : program.driver.empty() ? Strings{} : program.sources) {
      if (!hasItem(sources, source)) {
        sources.push_back(source);
        objects.push_back(project.part(source, plain));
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
  Executable suites = project.link(objects, libraries, plain);
  if (!suites.built) {
    return suites.errors.substr(0, kShownBytes);
  }
  for (const std::string& runtime : wholePrograms.runtimes) {
    addOnce(suites.runtimes, runtime);
  }

  const Strings variables = install(suites, workshop.compiler, workspace);
  const CaseLimits& limits = assignment.limits;
  const CoreTicket ticket;
  const Completed result =
      runToEnd(workspace, {"./program", "--gtest_brief=1", "--gtest_fail_fast"},
               {3 * limits.caseSeconds, limits.caseSeconds, limits.memoryMegabytes << 20U,
                limits.outputKilobytes << 10U},
               variables);
  // A call of exit(0) ends the program without failing it.
  if (result.succeeded() && contains(result.output, "[  PASSED  ]")) {
    return std::nullopt;
  }
  return result.output.substr(0, kShownBytes);
}

}  // namespace fenkit
