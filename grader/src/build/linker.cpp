#include "build/linker.hpp"

#include <fmt/format.h>

#include "intake/file_names.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxExecutableBytes = size_t{30} << 20;

void archiveSpares(const Workspace& workspace, const Strings& members) {
  Strings command = {findProgram("ar").value_or("/usr/bin/ar"), "rcs", "spares.a"};
  append(command, members);
  const Completed result = runToEnd(workspace, command, kToolLimits);
  if (!result.succeeded()) {
    throw GraderFault("ar failed: " + trim(result.output));
  }
}

}  // namespace

Executable linkObjects(Compiler& compiler, const std::vector<Object>& objects,
                       const std::vector<std::pair<std::string, Object>>& spares,
                       const Strings& libraries, bool plain) {
  const Toolchain& toolchain = compiler.tools().toolchain;
  Executable executable;
  Workspace workspace(compiler.tools().sandbox);
  const auto place = [&](const Object& object, const std::string& name) {
    workspace.add(name, object.bytes);
    for (const std::string& runtime : object.runtimes) {
      addOnce(executable.runtimes, runtime);
    }
    return name;
  };
  Strings arguments = toolchain.linkFlags;
  append(arguments, {"-o", "program"});
  for (size_t i = 0; i < objects.size(); i++) {
    arguments.push_back(place(objects[i], fmt::format("part{}.o", i)));
  }
  Strings members;
  for (const auto& [source, object] : spares) {
    members.push_back(place(object, fmt::format("spare{}.o", members.size())));
  }
  if (!members.empty()) {
    archiveSpares(workspace, members);
    append(arguments, {"spares.a", "-Wl,--trace,--trace"});
  }
  append(arguments, compiler.prebuilt().shareLibraries(executable.runtimes, workspace));
  for (const std::string& library : libraries) {
    arguments.push_back("-l" + library);
  }
  // The usual linker's trace names the spares that it took.
  append(arguments, plain || !spares.empty() ? Strings{} : toolchain.fastLinkerFlags);

  const CoreTicket ticket;
  const Stopwatch stopwatch("link");
  const Completed result = compiler.invoke(workspace, arguments);
  const fs::path product = workspace.path() / "program";
  if (result.breach != Breach::None ||
      (result.succeeded() && fs::file_size(product) > kMaxExecutableBytes)) {
    executable.errors = "error: the linker was stopped: the program is too large\n";
  } else if (!result.succeeded()) {
    executable.errors = result.output;
  } else {
    executable.built = true;
    executable.bytes = readFile(product);
    for (size_t i = 0; i < members.size(); i++) {
      if (contains(result.output, members[i])) {
        executable.repairs.push_back("Linked " + spares[i].first + ", which the code needs.");
      }
    }
  }
  return executable;
}

Strings install(const Executable& executable, Compiler& compiler, Workspace& workspace,
                const std::string& name) {
  workspace.add(name, executable.bytes, true);
  Strings folders;
  for (const std::string& path :
       compiler.prebuilt().shareLibraries(executable.runtimes, workspace)) {
    folders.push_back(folderOf(path));
  }
  for (const fs::path& folder : foldersOf(compiler.tools().toolchain.compiler)) {
    folders.push_back(folder);
  }
  // Reports stay raw: naming the lines is slow, and only those that get shown need it.
  return {
      "LD_LIBRARY_PATH=" + join(folders, ":"),
      fmt::format("ASAN_OPTIONS=exitcode={}:detect_leaks=0:symbolize=0:handle_abort=1:"
                  "handle_sigill=1:detect_stack_use_after_return=1:max_uar_stack_size_log=16:"
                  "malloc_context_size=0:quarantine_size_mb=8:alloc_dealloc_mismatch=0:"
                  "detect_odr_violation=0:print_legend=0:max_allocation_size_mb={}",
                  kSanitizerExitCode, compiler.tools().assignment.limits.memoryMegabytes),
      fmt::format("UBSAN_OPTIONS=exitcode={}:symbolize=0:print_stacktrace=1", kSanitizerExitCode)};
}

}  // namespace fenkit
