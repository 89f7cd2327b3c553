#include "build/compiler.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <csignal>

#include "assignment/secrets.hpp"
#include "build/diagnostics.hpp"
#include "build/includes.hpp"
#include "build/instrument.hpp"
#include "build/prelude_choice.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxObjectBytes = size_t{24} << 20;
constexpr size_t kMaxKeptMessages = 200'000;
const char* const kClashTest = "fenkit_names.cpp";
const char* const kStatusFile = ".status";

// By a shell's exit code. No source can make a compiler end with one of these signals.
bool wasStoppedFromOutside(long exitCode) {
  const long signal = exitCode - 128;
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP ||
         signal == SIGBUS || signal == SIGSYS || exitCode == 126 || exitCode == 127;
}

// Did the compiler find fault with a line, and then end in good order? A source can spoil this
// test with text of its own, and so only gets the slower way, which goes by exit codes.
bool foundOrdinaryErrors(const std::string& messages) {
  static const Pattern error(R"((?m)^\S[^:\n]*:\d+:\d+: (fatal )?error: )");
  static const Pattern mishap(
      R"(internal compiler error|terminated program|command failed|out of memory|memory exhausted|)"
      R"(error writing|No space left|prelude\.hpp(\.gch)?('|: )|precompiled header|PCH)");
  return error.foundIn(messages) && mishap.absentFrom(messages);
}

}  // namespace

Limits compileLimitsFor(const Usage& reference) {
  Limits limits = kToolLimits;
  limits.cpuSeconds = std::max(limits.cpuSeconds, 6 * reference.cpuSeconds);
  limits.memoryBytes = std::max(limits.memoryBytes, 2 * reference.memoryBytes);
  return limits;
}

Compiler::Compiler(const BuildTools& tools, bool precompiles)
    : tools_(tools),
      precompiles_(precompiles),
      prebuilt_(tools),
      limits_([this] { return compileLimitsFor(measureReference()); }) {}

// A handout has no reference, but its stubs include the same libraries.
Usage Compiler::measureReference() const {
  const Assignment& assignment = tools_.assignment;
  Files files =
      fs::exists(assignment.solutionsFolder()) ? loadReference(assignment) : assignment.stubs();
  files.insert(assignment.given.begin(), assignment.given.end());
  const Workspace workspace(tools_.sandbox);
  workspace.add(files);
  Usage most;
  for (const StudentFile& file : assignment.files) {
    if (file.required && isSourceName(file.name)) {
      Strings command = {tools_.toolchain.compiler, "-c"};
      append(command, plainArguments(file.name, files, workspace));
      const Usage usage = runToEnd(workspace, command, kKitLimits).usage;
      most = {std::max(most.cpuSeconds, usage.cpuSeconds),
              std::max(most.memoryBytes, usage.memoryBytes)};
    }
  }
  return most;
}

Completed Compiler::runWithinLimits(const Workspace& workspace, const Strings& command) const {
  Completed result = runToEnd(workspace, command, kToolLimits);
  const bool deservesMore =
      (result.breach == Breach::Cpu && limits_->cpuSeconds > kToolLimits.cpuSeconds) ||
      (result.breach == Breach::Memory && limits_->memoryBytes > kToolLimits.memoryBytes);
  if (deservesMore || result.breach == Breach::Idle) {
    result = runToEnd(workspace, command, deservesMore ? *limits_ : kToolLimits);
  }
  // A source that stalls the compiler, by including a device, does so every time.
  if (result.breach == Breach::Idle) {
    requireSoundMachine(workspace);
  }
  return result;
}

std::string Compiler::limitMessage(const std::string& source, Breach breach) const {
  return fmt::format("{}: error: the compiler was stopped: this file needs {}\n", source,
                     breach == Breach::Memory
                         ? fmt::format("more than {} MB of memory", limits_->memoryBytes >> 20U)
                     : breach == Breach::Cpu
                         ? fmt::format("more than {:.0f} seconds", limits_->cpuSeconds)
                     : breach == Breach::Idle ? "input that never comes"
                                              : "too much space");
}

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
  Completed result = runWithinLimits(workspace, command);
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

Strings Compiler::addPlainPrelude(const Prelude& prelude, const Workspace& workspace) const {
  workspace.add(kStandardHeaders, tools_.assignment.fastPath.at(kStandardHeaders));
  workspace.add(kPlainPrelude, plainPrelude(prelude));
  return {"-include", kPlainPrelude};
}

Strings Compiler::plainArguments(const std::string& source, const Files& files,
                                 const Workspace& workspace) const {
  Strings arguments = tools_.toolchain.flagsFor(source);
  if (!isC(source)) {
    const Prelude& prelude = choosePrelude(source, files, tools_.assignment.preludes);
    append(arguments, addPlainPrelude(prelude, workspace));
  }
  arguments.push_back(source);
  return arguments;
}

Object Compiler::compileOnce(const CompileJob& job, Files files, const Prelude& prelude,
                             Headers headers) {
  if (job.renameMain) {
    files[job.source].insert(
        0, fmt::format("#define main leftOverMain_{}\n#line 1\n", hashOf(job.source).substr(0, 8)));
  }
  const bool isFast = headers == Headers::Precompiled;
  // Outside a sandbox, an #include can read more.
  const std::string key =
      hashOfParts({"object", tools_.sandbox.isolates() ? "isolated" : "open",
                   tools_.toolchain.fingerprint, job.source, join(job.flags, " "),
                   hashOfFiles(files), std::to_string(static_cast<int>(headers)), prelude.header,
                   hashOfFiles(tools_.assignment.fastPath)});
  // Another thread that wants the same object waits, and then finds it in the cache.
  const std::lock_guard oneAtATime(
      *inProgress_.get(key, [] { return std::make_unique<std::mutex>(); }));
  Object object;
  object.runtimes = isFast ? prelude.runtimes : Strings{};
  if (const std::optional<Json> known = unpacked(tools_.cache.load(key).value_or(""))) {
    std::tie(object.compiled, object.bytes, object.messages) =
        known->get<std::tuple<bool, std::string, std::string>>();
    return object;
  }

  Workspace workspace(tools_.sandbox);
  workspace.add(files);
  const std::optional<Strings> preludeFlags = isFast ? prebuilt_.sharePrelude(prelude, workspace)
                                              : headers == Headers::Plain
                                                  ? addPlainPrelude(prelude, workspace)
                                                  : Strings{};
  if (!preludeFlags) {
    return object;
  }
  Strings arguments = tools_.toolchain.flagsFor(job.source);
  append(arguments, job.flags);
  append(arguments, *preludeFlags);
  append(arguments, {"-c", "-o", ".object", job.source});
  const CoreTicket ticket;
  const Stopwatch stopwatch(isFast ? "compile" : "compile-plain", job.source);
  Completed result = invoke(workspace, arguments, !isFast);
  if (const fs::path product = workspace.path() / ".object";
      result.succeeded() && fs::exists(product)) {
    result.breach = fs::file_size(product) > kMaxObjectBytes ? Breach::Files : Breach::None;
    object.bytes = result.breach == Breach::None ? readFile(product) : "";
  }
  object.overLimit = result.breach != Breach::None && result.breach != Breach::Output;
  object.compiled = result.succeeded() && !object.overLimit;
  object.messages = object.overLimit ? limitMessage(job.source, result.breach)
                                     : result.output.substr(0, kMaxKeptMessages);
  if (isFast && !object.compiled && !object.overLimit && !foundOrdinaryErrors(result.output)) {
    object.messages = "";
  } else if (result.breach == Breach::None) {
    tools_.cache.store(key, packed(Json::array({object.compiled, object.bytes, object.messages})));
  }
  return object;
}

// Where the fast way fails without an error of the source's, the plain way finds out why.
Object Compiler::compileAfterPrelude(const CompileJob& job, const Files& files,
                                     const Prelude& prelude) {
  if (!job.plain && precompiles_) {
    Object fast = compileOnce(job, files, prelude, Headers::Precompiled);
    if (fast.compiled || !fast.messages.empty()) {
      return fast;
    }
  }
  return compileOnce(job, files, prelude, Headers::Plain);
}

Object Compiler::compileUnchanged(const CompileJob& job, const Files& files,
                                  const Prelude& prelude) {
  if (isC(job.source)) {
    return compileOnce(job, files, prelude, Headers::AsWritten);
  }
  Object object = compileAfterPrelude(job, files, prelude);
  if (object.compiled || object.overLimit) {
    return object;
  }
  Files test = reachableFrom(prelude.needs, files);
  test[kClashTest] = nameClashTest(files, prelude, object.messages);
  const CompileJob testJob{kClashTest, job.plain, false, {"-fsyntax-only", "-w"}};
  if (test[kClashTest].empty() || compileAfterPrelude(testJob, test, prelude).compiled) {
    return object;
  }
  Object asWritten = compileOnce(job, files, prelude, Headers::AsWritten);
  return asWritten.compiled || errorCount(asWritten.messages) < errorCount(object.messages)
             ? asWritten
             : object;
}

Object Compiler::compile(const CompileJob& job, const Files& files) {
  const Assignment& assignment = tools_.assignment;
  const Files visible = reachableFrom({job.source}, files);
  const Prelude& prelude = choosePrelude(job.source, visible, assignment.preludes);
  Files own = visible;
  std::erase_if(own, [&](const auto& file) {
    return assignment.given.contains(file.first) || assignment.drivers.contains(file.first);
  });
  Files checked = withValueChecks(std::move(own));
  checked.insert(visible.begin(), visible.end());
  if (checked == visible) {
    return compileUnchanged(job, visible, prelude);
  }
  checked[kValueChecksHeader] = assignment.harness.at(kValueChecksHeader);
  checked[job.source].insert(0, fmt::format("#include \"{}\"\n#line 1\n", kValueChecksHeader));
  CompileJob checkedJob = job;
  addOnce(checkedJob.flags, "-w");
  if (tools_.toolchain.isClang) {
    append(checkedJob.flags, {"-mllvm", "-asan-instrumentation-with-call-threshold=0"});
  }
  // The cases run the checked code, but a student sees the messages about their own text.
  const bool isQuiet = hasItem(job.flags, "-w");
  Object object = isQuiet ? Object() : compileUnchanged(job, visible, prelude);
  if (!isQuiet && !object.compiled) {
    return object;
  }
  Object withChecks = compileUnchanged(checkedJob, checked, prelude);
  withChecks.messages = object.messages;
  return withChecks.compiled ? withChecks : compileUnchanged(job, visible, prelude);
}

}  // namespace fenkit
