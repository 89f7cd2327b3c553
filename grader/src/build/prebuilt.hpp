// What is built once for a toolchain: the harness, precompiled headers and their runtimes.
#pragma once

#include <set>

#include "build/toolchain.hpp"
#include "sandbox/workspace.hpp"
#include "support/memo.hpp"

namespace fenkit {

// Everything that a build works with.
struct BuildTools {
  const Assignment& assignment;
  const Toolchain& toolchain;
  const Sandbox& sandbox;
  const Cache& cache;
};

class Prebuilt {
 public:
  explicit Prebuilt(const BuildTools& tools) : tools_(tools) {}

  // Shows a precompiled header to a compile, and gives the flags that use it. Nothing if it or one
  // of its runtimes does not build here.
  std::optional<Strings> sharePrelude(const Prelude& prelude, Workspace& workspace);

  // Where the harness and these runtimes are, by the name that each folder gets in a workspace.
  std::map<std::string, fs::path> libraryFolders(Strings runtimes);
  static std::string libraryIn(const std::string& folderName);

  // Makes it now, so that a later step does not have to wait.
  void prepare(const Prelude& prelude);

  // Does this name occur in any header that a prelude could hold?
  bool systemUses(const std::string& name);

 private:
  static constexpr const char* kHarness = "harness.cpp";
  std::optional<fs::path> header(const Prelude& prelude);
  std::optional<fs::path> library(const std::string& source);
  std::optional<fs::path> make(const std::string& source, const std::string& product,
                               const Strings& flags, const Strings& declaredOnly);

  BuildTools tools_;
  Memo<std::optional<fs::path>> made_;
  Memo<std::string> systemNames_;
  std::once_flag announced_;
};

}  // namespace fenkit
