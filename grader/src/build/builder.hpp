// The stage `build`: from a submission to programs.
#pragma once

#include <memory>

#include "build/diagnostics.hpp"
#include "build/linker.hpp"
#include "intake/submission.hpp"

namespace fenkit {

// By the name of the assignment's program. Several may be one executable.
using Programs = std::map<std::string, std::shared_ptr<const Executable>>;

// The given files and the drivers, with the submission's.
Files withKitFiles(const Assignment& assignment, const Submission& submission);

// Those that `program` is made of, if it is linked with these other sources of the student's.
Files filesOf(const Program& program, Strings others, const Assignment& assignment,
              const Submission& submission);

// Safe to share between threads. Whatever is not the sources' doing throws a GraderFault.
class Builder {
 public:
  // `plain` does without precompiled headers, joined drivers and the fast linker. `onlyOnce` does
  // without those headers if the cache is new to the compiler: they then wait for the second use.
  Builder(const Assignment& assignment, const Sandbox& sandbox, const Cache& cache, bool plain,
          bool onlyOnce);

  // Programs with drivers must all have the same sources. `flags` are for the student's.
  Programs build(const std::vector<const Program*>& programs, const Submission& submission,
                 const Strings& flags = {});

  // All that build() could read: the submission's files, given files and drivers.
  Files inputsOf(const std::vector<const Program*>& programs, const Submission& submission) const;

  // For a source that is not meant to have a main(), unless it is a driver.
  Object compile(const std::string& source, const Submission& submission,
                 const Strings& flags = {});
  // Adds those of the submission's other sources that the objects need.
  Executable link(const std::vector<Object>& objects, const Strings& libraries,
                  const Submission& submission);

  // One that does nothing: if it fails, the machine is at fault.
  Runnable emptyProgram();

  const Toolchain& toolchain() const { return toolchain_; }
  Compiler& compiler() { return compiler_; }

 private:
  enum class Way { Plain, Fast, FastWithJoinedDrivers };
  Executable buildAlone(Program program, const Submission& submission, const Strings& flags);
  Executable attempt(const Program& program, const Submission& submission, Way way,
                     const Strings& flags);
  Executable linkWithOthers(const std::vector<Object>& objects, const Strings& libraries,
                            const Submission& submission, bool plain);

  const Assignment& assignment_;
  const Toolchain toolchain_;
  Compiler compiler_;
  const bool plain_;
};

// The student's own sources whose headers these files include. Others are mostly leftovers.
Strings helperSources(const Strings& roots, const Submission& submission);

}  // namespace fenkit
