#include "inspect/debugger.hpp"

#include "assignment/test_steps.hpp"
#include "assignment/todos.hpp"
#include "build/includes.hpp"
#include "sandbox/terminal.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/parallel.hpp"
#include "support/places.hpp"
#include "syntax/outline.hpp"

namespace fenkit {
namespace {

// No precompiled header: their code has no debug information, so gdb could not show a string.
std::string debuggableObject(const Compiler& compiler, const std::string& source, const Files& all,
                             bool keepsMain) {
  const BuildTools& tools = compiler.tools();
  const Files files = reachableFrom({source}, all);
  const Workspace workspace(tools.sandbox);
  Strings arguments = compiler.plainArguments(source, files, workspace);
  std::erase(arguments, kChecksAsCalls);  // `step` would go into each of them.
  append(arguments, {"-g", "-O0", "-w", "-c", "-o", ".object"});
  append(arguments, tools.toolchain.isClang ? Strings{"-fstandalone-debug"} : Strings{"-g2"});
  append(arguments, keepsMain ? Strings{} : Strings{"-Dmain=leftOver_" + hashOf(source)});
  const std::string key =
      hashOfParts({"debug", tools.toolchain.fingerprint, join(arguments, " "), hashOfFiles(files)});
  if (std::optional<std::string> known = tools.cache.load(key)) {
    return std::move(*known);
  }
  workspace.add(files);
  Completed result = compiler.invoke(workspace, arguments, false);
  if (!result.succeeded()) {
    workspace.add(kPlainPrelude, "");  // One of the source's names may clash with it.
    result = compiler.invoke(workspace, arguments, false);
  }
  if (!result.succeeded()) {
    throw GraderFault(source + " does not compile for the debugger.\n" +
                      result.output.substr(0, 1500));
  }
  std::string bytes = readFile(workspace.path() / ".object");
  tools.cache.store(key, bytes);
  return bytes;
}

std::string debuggableProgram(Builder& builder, const Program& program,
                              const Submission& submission, Files files) {
  Strings sources = program.sources;
  append(sources, builder.build({&program}, submission).at(program.name)->linkedOthers);
  const size_t ownSources = sources.size();
  append(sources, program.givenSources);
  if (!program.driver.empty()) {
    // In place of the harness, whose processes gdb could not follow.
    append(sources, {program.driver, "fenkit_one_case.cpp"});
    files[sources.back()] = readFile(fenkitRoot() / "grader/cpp/inspect/one_case.cpp");
  }
  const Workspace workspace(builder.compiler().tools().sandbox);
  forEachInParallel(sources.size(), coreCount(), [&](size_t i) {
    const bool keepsMain =
        i >= ownSources || (i == 0 && program.driver.empty() && !program.hasGivenMain);
    workspace.add(std::to_string(i) + ".o",
                  debuggableObject(builder.compiler(), sources[i], files, keepsMain));
  });
  Strings arguments = builder.toolchain().linkFlags;
  append(arguments, {"-o", "program"});
  for (size_t i = 0; i < sources.size(); i++) {
    arguments.push_back(std::to_string(i) + ".o");
  }
  for (const std::string& library : program.libraries) {
    arguments.push_back("-l" + library);
  }
  const Completed result = builder.compiler().invoke(workspace, arguments, false);
  if (!result.succeeded()) {
    throw GraderFault("The program does not link for the debugger.\n" +
                      result.output.substr(0, 1500));
  }
  return readFile(workspace.path() / "program");
}

}  // namespace

fs::path findDebugger() {
  const std::optional<fs::path> gdb = findProgram("gdb");
  if (!gdb) {
    throw UsageError("`debug` needs gdb. Install it: sudo apt-get install gdb");
  }
  return fs::absolute(*gdb);
}

Request requestBehind(const Failure& failure, const Step& step, const Assignment& assignment) {
  const Program& program = assignment.program(step.program);
  const Call& call = assignment.calls.at(failure.call);
  for (const CaseGroup& group :
       call.kind == Call::Kind::Described ? std::vector<CaseGroup>() : step.groups) {
    if (group.inputs == failure.inputs ||
        (group.hasInstances && isInstanceOf(failure.inputs[0], group.inputs[0]))) {
      CaseGroup instance = group;
      instance.inputs = failure.inputs;
      instance.hasInstances = false;
      return requestFor(caseOnItsOwn(std::move(instance), call), program);
    }
  }
  return requestFor(call, failure.inputs, program);
}

void debugCase(Builder& builder, const Submission& submission, const Step& step,
               const Request& request, const std::string& failure, const std::string& help) {
  const Assignment& assignment = builder.compiler().tools().assignment;
  const Program& program =
      assignment.program(request.program.empty() ? step.program : request.program);
  const Files files = builder.inputsOf({&program}, submission);
  Workspace folder(builder.compiler().tools().sandbox);
  folder.add(files);
  folder.add(assignment.data);
  folder.add("program", debuggableProgram(builder, program, submission, files), true);
  folder.add("fenkit_case", join(request.words, {"\0", 1}) + '\0');
  folder.add("fenkit_input", request.input.value_or(""));

  const std::string& stub = assignment.file(step.file)->stub;
  Strings functions = functionsWithTodo(stub, step.name);
  // An instructor's own stubs need not name the steps, so any function of the student's will do.
  for (const auto& [name, text] :
       functions.empty() && step.runsEachCaseApart ? submission.files : Files{}) {
    for (const Function& function : outlineOf(text).functions) {
      addOnce(functions, function.qualifiedName());
    }
  }
  folder.add("fenkit_session.json", jsonText({{"files", namesOf(submission.files)},
                                              {"skipped", namesOf(assignment.given)},
                                              {"functions", functions},
                                              {"other_functions", functionsWithTodo(stub, "")},
                                              {"reads_input", request.input.has_value()},
                                              {"failure", failure},
                                              {"help", help}}));
  folder.add("fenkit_session.py", readFile(fenkitRoot() / "grader/cpp/inspect/debug_session.py"));
  Strings command = {findDebugger(), "-q", "-nh", "-x", "fenkit_session.py", "--args", "./program"};
  if (program.driver.empty()) {
    command.insert(command.end(), request.words.begin() + 1, request.words.end());
  }
  // A sanitizer that aborts leaves the program there to look at. Its own list of calls is noise.
  runOnTerminal(command, folder.path(),
                {"SHELL=/bin/sh", "DEBUGINFOD_URLS=",
                 "ASAN_OPTIONS=detect_leaks=0:abort_on_error=1:alloc_dealloc_mismatch=0:"
                 "detect_stack_use_after_return=1:log_path=sanitizer",
                 "UBSAN_OPTIONS=abort_on_error=1"});
}

}  // namespace fenkit
