#pragma once

#include "assignment/assignment.hpp"
#include "sandbox/sandbox.hpp"
#include "support/cache.hpp"

namespace fenkit {

// $CXX, or the first of g++, c++ and clang++. Throws a GraderFault if there is none.
fs::path findCompiler();

// What a sandbox must show for a compiler that is installed outside /usr.
std::vector<fs::path> foldersOf(const fs::path& compiler);

// With g++, each check of memory is a call, not inline code. It finds the same, and compiles
// sooner.
constexpr const char* kChecksAsCalls = "--param=asan-instrumentation-with-call-threshold=0";

inline bool isC(const std::string& source) {
  return source.ends_with(".c");
}

struct Toolchain {
  std::string compiler;
  bool isClang = false;
  Strings compileFlags;  // For C++.
  Strings cFlags;
  Strings linkFlags;
  Strings fastLinkerFlags;  // Empty if the usual linker is all there is.
  Strings systemFiles;      // The programs, headers and libraries that builds read.
  std::string fingerprint;  // Changes when one of those does.
  bool isNew = false;       // The cache has had nothing of it so far.

  // They end by naming the language, so the source comes after them.
  Strings flagsFor(const std::string& source) const;
};

// Tries out the compiler, once for each state of the machine. Throws a GraderFault that names
// what is missing, so that no student is blamed for it.
Toolchain examineToolchain(const fs::path& compiler, const Assignment& assignment,
                           const Sandbox& sandbox, const Cache& cache);

}  // namespace fenkit
