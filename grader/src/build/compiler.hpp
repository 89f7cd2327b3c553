#pragma once

#include "build/prebuilt.hpp"
#include "sandbox/process.hpp"

namespace fenkit {

constexpr const char* kPlainPrelude = "fenkit_prelude.hpp";

struct Object {
  bool compiled = false;
  std::string bytes;
  std::string messages;  // The compiler's errors or warnings.
  Strings runtimes;      // It must be linked with these. None if it was compiled the plain way.
  bool overLimit = false;
  bool isSharedObject = false;  // From linkSharedObject().
};

struct CompileJob {
  std::string source;
  bool plain = false;       // Without precompiled headers.
  bool renameMain = false;  // Its main() is left over from the student's own trials.
  Strings flags = {};       // Besides the usual ones.
};

// The limits on a compiler, on a machine where the reference solution takes this much.
Limits compileLimitsFor(const Usage& reference);

// Compiles one source at a time, in the sandbox, through the cache. Safe to share between threads.
class Compiler {
 public:
  Compiler(const BuildTools& tools, bool precompiles);

  Object compile(const CompileJob& job, const Files& files);

  // What compiles `source` the plain way, once its prelude has been put into the workspace.
  Strings plainArguments(const std::string& source, const Files& files,
                         const Workspace& workspace) const;

  // Runs the compiler in `workspace`. If its failure would be held against the source, say
  // `hasLastWord`: a failure of the machine then throws a GraderFault.
  Completed invoke(const Workspace& workspace, const Strings& arguments, bool hasLastWord) const;

  const BuildTools& tools() const { return tools_; }
  Prebuilt& prebuilt() { return prebuilt_; }

 private:
  enum class Headers { Precompiled, Plain, AsWritten };

  Object compileUnchanged(const CompileJob& job, const Files& files, const Prelude& prelude);
  Object compileAfterPrelude(const CompileJob& job, const Files& files, const Prelude& prelude);
  Object compileOnce(const CompileJob& job, Files files, const Prelude& prelude, Headers headers);
  Strings addPlainPrelude(const Prelude& prelude, const Workspace& workspace) const;
  Completed runWithinLimits(const Workspace& workspace, const Strings& command) const;
  Usage measureReference() const;
  std::string limitMessage(const std::string& source, Breach breach) const;
  void requireSoundMachine(const Workspace& workspace) const;

  BuildTools tools_;
  bool precompiles_;
  Prebuilt prebuilt_;
  Memo<std::unique_ptr<std::mutex>> inProgress_;  // By the cache's key.
  Lazy<Limits> limits_;  // Needed only once a source has passed kToolLimits.
};

}  // namespace fenkit
