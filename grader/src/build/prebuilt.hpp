// What is built once for a toolchain: the harness, precompiled headers and their runtimes.
#pragma once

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

  // The harness and these runtimes, by the name that each one's folder gets in a workspace.
  std::map<std::string, fs::path> libraries(const Strings& runtimes);

 private:
  struct Recipe {
    std::string source;
    std::string product;
    Strings flags;
    const Files* beside;  // The source, and what it may include besides the given files.
    Strings declaredOnly = {};
    std::string ending = {};  // Added to the source.
    bool usesPlugin = false;
    bool isEssential = false;  // Without the others, grading is only slower.
  };

  // Each gives the product's path.
  fs::path harness();
  std::optional<fs::path> header(const Prelude& prelude);
  std::optional<fs::path> runtime(const std::string& source);
  std::optional<fs::path> obtain(const Recipe& recipe);
  bool make(const Recipe& recipe, const Files& files, const fs::path& target);
  Recipe libraryRecipe(const std::string& source, Strings flags, const Strings& libraries) const;

  BuildTools tools_;
  Memo<std::optional<fs::path>> made_;
  std::once_flag announced_;
};

}  // namespace fenkit
