#pragma once

#include "build/prebuilt.hpp"
#include "sandbox/process.hpp"

namespace fenkit {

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
  bool plain = false;
  bool renameMain = false;      // Its main() is left over from the student's own trials.
  bool quickOnly = false;       // The caller has another way, so a failure need not be confirmed.
  Strings flags = {};           // Besides the usual ones.
  bool includesEnough = false;  // So a prelude can lend it nothing, and that need not be checked.
};

// Compiles one source at a time, in the sandbox, through the cache. Safe to share between threads.
class Compiler {
 public:
  Compiler(const BuildTools& tools, bool withPreludes)
      : tools_(tools), withPreludes_(withPreludes), prebuilt_(tools) {}

  // Only the plain way can say that a source does not compile.
  Object compile(const CompileJob& job, const Files& files);

  // Runs the compiler in `workspace`. If its failure would be held against the source, say
  // `hasLastWord`: a failure of the machine then throws a GraderFault.
  Completed invoke(const Workspace& workspace, const Strings& arguments, bool hasLastWord) const;

  const BuildTools& tools() const { return tools_; }
  Prebuilt& prebuilt() { return prebuilt_; }

 private:
  void requireSoundMachine(const Workspace& workspace) const;
  std::optional<Object> compileQuickly(const CompileJob& job, const Files& files, bool syntaxOnly);
  bool openingCompiles(const std::string& opening, Files files);
  Object compileOnce(const CompileJob& job, Files files, const Prelude* prelude, bool syntaxOnly);

  BuildTools tools_;
  bool withPreludes_;
  Prebuilt prebuilt_;
  KeyLocks inProgress_;
};

}  // namespace fenkit
