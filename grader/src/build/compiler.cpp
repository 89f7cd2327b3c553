#include "build/compiler.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <csignal>

#include "build/includes.hpp"
#include "build/prelude_choice.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"
#include "support/value.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxObjectBytes = size_t{24} << 20;
constexpr size_t kMaxKeptMessages = 200'000;
const char* const kOpeningName = "fenkit_opening.cpp";
const char* const kStatusFile = ".status";

// By a shell's exit code. No source can make a compiler end with one of these signals.
bool wasStoppedFromOutside(long exitCode) {
  const long signal = exitCode - 128;
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP ||
         signal == SIGBUS || signal == SIGSYS || exitCode == 126 || exitCode == 127;
}

std::string limitMessage(const std::string& source, Breach breach) {
  return fmt::format("{}: error: the compiler was stopped: this file needs {}\n", source,
                     breach == Breach::Memory
                         ? fmt::format("more than {} MB of memory", kToolLimits.memoryBytes >> 20U)
                     : breach == Breach::Cpu || breach == Breach::Idle
                         ? fmt::format("more than {:.0f} seconds", kToolLimits.cpuSeconds)
                         : "too much space");
}

}  // namespace

Completed Compiler::invoke(const Workspace& workspace, const Strings& arguments,
                           bool hasLastWord) const {
  Strings command = {tools_.toolchain.compiler};
  // g++ exits with 1 both for an error and when its compiler was killed, so a shell looks on.
  if (hasLastWord && !tools_.toolchain.isClang) {
    append(command, {"-wrapper", std::string("/bin/sh,-c,\"$@\" || { echo $? >") + kStatusFile +
                                     "; exit 1; },sh"});
  }
  append(command, arguments);
  if (hasLastWord) {
    std::erase(command, "-pipe");  // It would hide the assembler from that shell.
  }
  Completed result = runToEnd(workspace, command, kToolLimits);
  if (result.succeeded() || result.breach != Breach::None) {
    return result;
  }
  const std::string innerStatus = tryReadFile(workspace.path() / kStatusFile).value_or("");
  if (wasStoppedFromOutside(result.exitCode) ||
      wasStoppedFromOutside(std::strtol(innerStatus.c_str(), nullptr, 10))) {
    throw GraderFault("The compiler was killed, perhaps for lack of memory.");
  }
  if (hasLastWord) {
    requireSoundMachine(workspace);
  }
  return result;
}

// A failure is the source's only if there is room, and an empty program builds in the same place.
void Compiler::requireSoundMachine(const Workspace& workspace) const {
  const fs::path trial = workspace.path() / ".room";
  const Descriptor room(open(trial.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  errno = room ? posix_fallocate(room.get(), 0, kMaxObjectBytes) : errno;
  if (errno != 0) {
    failWithErrno("write in " + tools_.sandbox.scratch().parent_path().string());
  }
  fs::remove(trial);
  workspace.add(".empty.cpp", "int main() {}\n");
  const Completed control =
      runToEnd(workspace, {tools_.toolchain.compiler, ".empty.cpp", "-o", ".empty"}, kToolLimits);
  if (!control.succeeded()) {
    throw GraderFault("The compiler cannot run. " + trim(control.output.substr(0, 500)));
  }
}

Object Compiler::compileOnce(const CompileJob& job, Files files, const Prelude* prelude,
                             bool syntaxOnly) {
  if (job.renameMain) {
    files[job.source].insert(
        0, fmt::format("#define main leftOverMain_{}\n#line 1\n", hashOf(job.source).substr(0, 8)));
  }
  // Outside a sandbox, an #include can read more.
  const std::string key = hashOfParts(
      {syntaxOnly ? "syntax" : "object", tools_.sandbox.isolates() ? "isolated" : "open",
       tools_.toolchain.fingerprint, job.source, join(job.flags, " "), hashOfFiles(files),
       prelude != nullptr ? prelude->header + hashOfFiles(tools_.assignment.fastPath) : ""});
  const KeyLocks::Guard oneAtATime(inProgress_, key);
  Object object;
  object.runtimes = prelude != nullptr ? prelude->runtimes : Strings{};
  if (const std::optional<Value> known = Value::unpack(tools_.cache.load(key).value_or(""))) {
    object.compiled = (*known)["compiled"].flag();
    object.bytes = (*known)["bytes"].text();
    object.messages = (*known)["messages"].text();
    return object;
  }

  Workspace workspace(tools_.sandbox);
  workspace.add(files);
  Strings arguments = tools_.toolchain.compileFlags;
  append(arguments, job.flags);
  if (prelude != nullptr) {
    const std::optional<Strings> flags = prebuilt_.sharePrelude(*prelude, workspace);
    if (!flags) {
      return object;
    }
    append(arguments, *flags);
  }
  append(arguments, syntaxOnly ? Strings{"-fsyntax-only"} : Strings{"-c", "-o", ".object"});
  append(arguments, {"-x", "c++", job.source});
  const CoreTicket ticket;
  const Stopwatch stopwatch(prelude != nullptr ? "compile" : "compile-plain", job.source);
  Completed result = invoke(workspace, arguments, prelude == nullptr);
  if (result.succeeded() && !syntaxOnly) {
    const fs::path product = workspace.path() / ".object";
    result.breach = fs::file_size(product) > kMaxObjectBytes ? Breach::Files : Breach::None;
    object.bytes = result.breach == Breach::None ? readFile(product) : "";
  }
  object.overLimit = result.breach != Breach::None && result.breach != Breach::Output;
  object.compiled = result.succeeded() && !object.overLimit;
  object.messages = object.overLimit ? limitMessage(job.source, result.breach)
                                     : result.output.substr(0, kMaxKeptMessages);
  if (result.breach == Breach::None) {
    tools_.cache.store(key, Value::table()
                                .set("compiled", object.compiled)
                                .set("bytes", object.bytes)
                                .set("messages", object.messages)
                                .pack());
  }
  return object;
}

bool Compiler::openingCompiles(const std::string& opening, Files files) {
  files[kOpeningName] = opening;
  files = reachableFrom({kOpeningName}, files);
  const CompileJob job{kOpeningName};
  const std::optional<Object> quick = compileQuickly(job, files, true);
  return (quick ? *quick : compileOnce(job, files, nullptr, true)).compiled;
}

// Nothing if no prelude fits the source.
std::optional<Object> Compiler::compileQuickly(const CompileJob& job, const Files& files,
                                               bool syntaxOnly) {
  const PreludeChoice choice =
      choosePrelude(job.source, files, tools_.assignment.preludes,
                    [&](const std::string& name) { return prebuilt_.systemUses(name); });
  if (choice.prelude == nullptr) {
    return std::nullopt;
  }
  Object object;
  bool openingIsSound = choice.openings.empty() || job.includesEnough;
  forEachInParallel(2, openingIsSound ? 1 : 2, [&](size_t task) {
    if (task == 0) {
      object = compileOnce(job, files, choice.prelude, syntaxOnly);
      return;
    }
    for (const std::string& opening : choice.openings) {
      openingIsSound = openingIsSound || openingCompiles(opening, files);
    }
  });
  object.compiled = object.compiled && openingIsSound;
  return object;
}

Object Compiler::compile(const CompileJob& job, const Files& files) {
  const Files visible = reachableFrom({job.source}, files);
  if (!job.plain && withPreludes_) {
    const std::optional<Object> quick = compileQuickly(job, visible, false);
    if (quick && (quick->compiled || quick->overLimit ||
                  (job.quickOnly && contains(quick->messages, "error")))) {
      return *quick;
    }
  }
  return compileOnce(job, visible, nullptr, false);
}

}  // namespace fenkit
