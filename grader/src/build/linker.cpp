#include "build/linker.hpp"

#include <fmt/format.h>

#include "fenkit_protocol.hpp"
#include "intake/file_names.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxExecutableBytes = size_t{30} << 20;

void archiveOthers(const Workspace& workspace, const Strings& members) {
  Strings command = {findProgram("ar").value_or("/usr/bin/ar"), "rcs", "others.a"};
  append(command, members);
  const Completed result = runToEnd(workspace, command, kToolLimits);
  if (!result.succeeded()) {
    throw GraderFault("ar failed: " + trim(result.output));
  }
}

Strings environmentFor(const Runnable& program, const BuildTools& tools) {
  Strings folders;
  for (const auto& [name, library] : program.libraries) {
    folders.push_back(name);
  }
  for (const fs::path& folder : foldersOf(tools.toolchain.compiler)) {
    folders.push_back(folder);
  }
  const bool leaksFail = tools.assignment.leaksFail;
  // Reports stay raw: naming the lines is slow, and only those that get shown need it.
  return {
      "LD_LIBRARY_PATH=" + join(folders, ":"),
      fmt::format("{}={}", protocol::kLeakExitCode, leaksFail ? kSanitizerExitCode : 0),
      fmt::format("ASAN_OPTIONS=exitcode={}:detect_leaks=0:symbolize=0:handle_abort=1:"
                  "handle_sigill=1:detect_stack_use_after_return=1:max_uar_stack_size_log=16:"
                  "malloc_context_size={}:quarantine_size_mb=16:alloc_dealloc_mismatch=0:"
                  "detect_odr_violation=0:print_legend=0:max_allocation_size_mb={}",
                  kSanitizerExitCode, leaksFail ? 30 : 0, tools.assignment.limits.memoryMegabytes),
      fmt::format("UBSAN_OPTIONS=exitcode={}:symbolize=0:print_stacktrace=1", kSanitizerExitCode)};
}

struct Linked {
  std::string bytes;  // Empty if it failed.
  std::string messages;
};

// `key` stands for the files in the workspace.
Linked linkThroughCache(Compiler& compiler, const Workspace& workspace, Strings arguments,
                        Strings key, bool hasLastWord) {
  const Cache& cache = compiler.tools().cache;
  append(key, arguments);
  if (const std::optional<Json> known = unpacked(cache.load(hashOfParts(key)).value_or(""))) {
    return {known->at(0), known->at(1)};
  }
  const CoreTicket ticket;
  if (hasItem(arguments, "-fuse-ld=mold") && CoreTicket::unused() > 0) {
    arguments.emplace_back("-Wl,--thread-count=2");
  }
  const Stopwatch stopwatch("link");
  Completed result = compiler.invoke(workspace, arguments, false);
  static const Pattern namesSymbol("(undefined reference to|multiple definition of) `");
  const bool isCertain = result.succeeded() || namesSymbol.foundIn(result.output);
  // g++ hides a kill of the linker, so a failure that names no symbol has to come again.
  if (hasLastWord && !isCertain && result.breach == Breach::None) {
    result = compiler.invoke(workspace, arguments, true);
  }
  const fs::path product = workspace.path() / "program";
  if (result.breach != Breach::None ||
      (result.succeeded() && fs::file_size(product) > kMaxExecutableBytes)) {
    return {"", "error: the linker was stopped: the program is too large\n"};
  }
  Linked linked{result.succeeded() ? readFile(product) : "", result.output};
  if (isCertain) {
    cache.store(hashOfParts(key), packed(Json::array({linked.bytes, linked.messages})));
  }
  return linked;
}

}  // namespace

Executable linkObjects(Compiler& compiler, const std::vector<Object>& objects,
                       const std::vector<std::pair<std::string, Object>>& others,
                       const Strings& libraries, bool plain) {
  const Toolchain& toolchain = compiler.tools().toolchain;
  Executable executable;
  Runnable& program = executable.runnable;
  Strings runtimes;
  Strings key = {"link", toolchain.fingerprint};
  Workspace workspace(compiler.tools().sandbox);
  const auto place = [&](const Object& object, const std::string& name) {
    workspace.add(name, object.bytes);
    key.push_back(hashOf(object.bytes));
    for (const std::string& runtime : object.runtimes) {
      addOnce(runtimes, runtime);
    }
    return name;
  };
  Strings arguments = toolchain.linkFlags;
  append(arguments, {"-o", "program"});
  for (size_t i = 0; i < objects.size(); i++) {
    if (objects[i].isSharedObject) {
      program.sharedObject = objects[i].bytes;
    }
    arguments.push_back(place(objects[i], objects[i].isSharedObject ? Runnable::kSharedObjectName
                                                                    : fmt::format("part{}.o", i)));
  }
  Strings members;
  for (const auto& [source, object] : others) {
    members.push_back(place(object, fmt::format("other{}.o", members.size())));
  }
  if (!members.empty()) {
    archiveOthers(workspace, members);
    append(arguments, {"others.a", "-Wl,--trace,--trace"});
    append(arguments,
           program.sharedObject.empty() ? Strings{} : Strings{"-Wl,--exclude-libs,others.a"});
  }
  program.libraries = compiler.prebuilt().libraries(runtimes);
  program.data = &compiler.tools().assignment.data;
  program.environment = environmentFor(program, compiler.tools());
  arguments.emplace_back("-Wl,--no-as-needed");
  for (const auto& [name, library] : program.libraries) {
    workspace.share(name, library.parent_path());
    arguments.push_back(name / library.filename());
    key.push_back(library);
  }
  arguments.emplace_back("-Wl,--as-needed");
  for (const std::string& library : libraries) {
    arguments.push_back("-l" + library);
  }
  // The usual linker's trace names the others that it took.
  append(arguments, plain || !others.empty() ? Strings{} : toolchain.fastLinkerFlags);

  const Linked linked = linkThroughCache(compiler, workspace, arguments, key, plain);
  executable.built = !linked.bytes.empty();
  executable.errors = executable.built ? "" : linked.messages;
  if (executable.built) {
    program.bytes = linked.bytes;
    for (size_t i = 0; i < members.size(); i++) {
      if (contains(linked.messages, members[i])) {
        executable.linkedOthers.push_back(others[i].first);
        executable.repairs.push_back(
            {Repair::Kind::Supplied, "Linked " + others[i].first + ", which the code needs."});
      }
    }
  }
  return executable;
}

Object linkSharedObject(Compiler& compiler, const std::vector<Object>& objects,
                        const Strings& libraries) {
  const BuildTools& tools = compiler.tools();
  Object shared;
  shared.compiled = shared.isSharedObject = true;
  Files files;
  // It calls its own functions, whatever names the program has.
  Strings arguments = {"-shared", "-o", "shared", "-Wl,-Bsymbolic-functions",
                       std::string("-Wl,-soname,") + Runnable::kSharedObjectName};
  for (const Object& object : objects) {
    arguments.push_back(fmt::format("{}.o", files.size()));
    files[arguments.back()] = object.bytes;
    append(shared.runtimes, object.runtimes);
  }
  arguments.emplace_back("-Wl,--as-needed");
  for (const std::string& library : libraries) {
    arguments.push_back("-l" + library);
  }
  const std::string key = hashOfParts(
      {"shared", tools.toolchain.fingerprint, join(arguments, " "), hashOfFiles(files)});
  shared.bytes = tools.cache.load(key).value_or("");
  if (shared.bytes.empty()) {
    const Workspace workspace(tools.sandbox);
    workspace.add(files);
    const CoreTicket ticket;
    const Stopwatch stopwatch("link");
    const Completed result = compiler.invoke(workspace, arguments, true);
    if (!result.succeeded()) {
      throw GraderFault("A solution does not link. " + trim(result.output.substr(0, 500)));
    }
    shared.bytes = readFile(workspace.path() / "shared");
    tools.cache.store(key, shared.bytes);
  }
  return shared;
}

std::map<std::string, SourceLine> findLines(const Sandbox& sandbox, const Runnable& program,
                                            const Strings& addresses, const Files& files) {
  const std::optional<fs::path> tool = findProgram("addr2line");
  if (addresses.empty() || !tool) {
    return {};
  }
  const Stopwatch stopwatch("find-line");
  const Workspace workspace(sandbox);
  workspace.add("program", program.bytes);
  Strings command = {*tool, "-e", "program"};
  append(command, addresses);
  const Strings lines = splitLines(runToEnd(workspace, command, kToolLimits).output);
  static const Pattern place(R"(^(?!.*/include/)(.*):([1-9]\d{0,8})\b)");
  std::map<std::string, SourceLine> found;
  for (size_t i = 0; i < addresses.size() && lines.size() == addresses.size(); i++) {
    const std::optional<Strings> parts = place.search(lines[i]);
    if (parts && files.contains(baseName((*parts)[1]))) {
      found[addresses[i]] = {baseName((*parts)[1]), std::stoul((*parts)[2])};
    }
  }
  return found;
}

}  // namespace fenkit
