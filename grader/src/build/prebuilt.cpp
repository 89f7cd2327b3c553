#include "build/prebuilt.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "build/includes.hpp"
#include "build/prelude_choice.hpp"
#include "sandbox/process.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

const char* const kPlugin = "instantiate_now.cpp";

// The plugin speeds up every use of a header that g++ precompiles, but nothing depends on it.
Completed runWithPluginIfAble(const Workspace& workspace, const Strings& command) {
  Strings withPlugin = command;
  withPlugin.emplace_back("-fplugin=./plugin.so");
  const Strings makePlugin = {command[0], "-shared", "-fPIC", kPlugin, "-o", "plugin.so"};
  const bool worked = runToEnd(workspace, makePlugin, kKitLimits).succeeded() &&
                      runToEnd(workspace, withPlugin, kKitLimits).succeeded();
  return worked ? Completed{Breach::None, 0, ""} : runToEnd(workspace, command, kKitLimits);
}

}  // namespace

bool Prebuilt::make(const Recipe& recipe, const Files& files, const fs::path& target) {
  if (!recipe.isEssential) {
    std::call_once(announced_, [] {
      std::fputs("fenkit: preparing the libraries, so that later checks are quick...\n", stderr);
    });
  }
  const CoreTicket ticket;
  const Stopwatch stopwatch("prebuild", recipe.source);
  const Workspace workspace(tools_.sandbox);
  workspace.add(files);
  Strings command = {tools_.toolchain.compiler, "-o", recipe.product};
  append(command, recipe.flags);
  const Completed result = recipe.usesPlugin ? runWithPluginIfAble(workspace, command)
                                             : runToEnd(workspace, command, kKitLimits);
  std::string cause = trim(result.output.substr(0, 1000));
  try {
    if (result.succeeded()) {
      copyFile(workspace.path() / recipe.product, target);
      return true;
    }
  } catch (const GraderFault& fault) {
    cause = fault.what();
  }
  const std::string problem = fmt::format("{} could not be built: {}", recipe.source, cause);
  if (recipe.isEssential) {
    throw GraderFault(problem);
  }
  std::fprintf(stderr, "fenkit: this will be slow, since %s\n", problem.c_str());
  return false;
}

std::optional<fs::path> Prebuilt::obtain(const Recipe& recipe) {
  const auto throughCache = [&]() -> std::optional<fs::path> {
    Files available = *recipe.beside;
    available.insert(tools_.assignment.given.begin(), tools_.assignment.given.end());
    for (const std::string& name : recipe.declaredOnly) {
      static const Pattern inlineFunction(R"((?ms)^inline [^;{]*\{$.*?^\}$)");
      // clang refuses a precompiled header if the real file of this name has another size.
      const size_t size = available[name].size();
      available[name] = inlineFunction.replace(available[name], "");
      available[name].resize(size, '\n');
    }
    available[recipe.source] += recipe.ending;
    const Files files = reachableFrom({recipe.source, recipe.usesPlugin ? kPlugin : ""}, available);
    const std::string key = hashOfParts({recipe.product, tools_.toolchain.fingerprint,
                                         join(recipe.flags, " "), hashOfFiles(files)});
    const std::optional<fs::path> folder = tools_.cache.tool(
        key, recipe.product, [&](const fs::path& target) { return make(recipe, files, target); });
    return folder ? std::optional(*folder / recipe.product) : std::nullopt;
  };
  const std::optional<fs::path>& known = made_.get(recipe.source, throughCache);
  // The cache may be deleted while `watch` or a class is running.
  return known && access(known->c_str(), R_OK) != 0 ? throughCache() : known;
}

std::optional<fs::path> Prebuilt::header(const Prelude& prelude) {
  const bool isClang = tools_.toolchain.isClang;
  Strings flags = tools_.toolchain.compileFlags;
  if (isClang) {
    append(flags, {"-fpch-instantiate-templates", "-Xclang", "-fmodules-embed-all-files"});
  }
  append(flags, {"-w", "-x", "c++-header", prelude.header});
  const std::string ending = fmt::format("\n#include \"{}\"\n{}", kStandardHeaders,
                                         isClang ? "" : "#pragma fenkit instantiate\n");
  return obtain({prelude.header, "prelude.hpp.gch", flags, &tools_.assignment.fastPath,
                 prelude.declaredOnly, ending, !isClang});
}

Prebuilt::Recipe Prebuilt::libraryRecipe(const std::string& source, Strings flags,
                                         const Strings& libraries) const {
  const std::string product = "libfenkit_" + fs::path(source).stem().string() + ".so";
  append(flags, {"-w", "-fPIC", "-shared", "-Wl,-soname," + product, source, "-Wl,--as-needed"});
  append(flags, tools_.toolchain.fastLinkerFlags);
  for (const std::string& name : libraries) {
    flags.push_back("-l" + name);
  }
  return {source, product, flags, &tools_.assignment.fastPath};
}

fs::path Prebuilt::harness() {
  Recipe recipe =
      libraryRecipe("harness.cpp", {"-std=c++17", "-O1", "-fno-omit-frame-pointer"}, {"dl"});
  recipe.beside = &tools_.assignment.harness;
  recipe.isEssential = true;
  return obtain(recipe).value();
}

// A runtime stands in for code that a plain build would compile, so it checks each access to
// memory too. Its own variables and arithmetic are not the student's, and need no watching.
std::optional<fs::path> Prebuilt::runtime(const std::string& source) {
  Strings flags = tools_.toolchain.compileFlags;
  append(flags, {"-O1", "-fno-omit-frame-pointer", "-fno-sanitize=undefined", "-g0"});
  append(flags, tools_.toolchain.isClang ? Strings{"-mllvm", "-asan-stack=0"}
                                         : Strings{"--param=asan-stack=0"});
  std::erase(flags, kChecksAsCalls);
  append(flags, {"-fno-semantic-interposition", "-Wl,-Bsymbolic-functions"});
  return obtain(libraryRecipe(source, flags, tools_.assignment.libraries));
}

std::optional<Strings> Prebuilt::sharePrelude(const Prelude& prelude, Workspace& workspace) {
  const size_t count = prelude.runtimes.size() + 1;
  forEachInParallel(count, count,
                    [&](size_t i) { i == 0 ? header(prelude) : runtime(prelude.runtimes[i - 1]); });
  const std::optional<fs::path> made = header(prelude);
  if (!made || !std::ranges::all_of(prelude.runtimes, [&](const std::string& name) {
        return runtime(name).has_value();
      })) {
    return std::nullopt;
  }
  workspace.share(".prelude", made->parent_path());
  if (tools_.toolchain.isClang) {
    return Strings{"-include-pch", ".prelude/prelude.hpp.gch", "-Xclang", "-fno-validate-pch"};
  }
  return Strings{"-include", ".prelude/prelude.hpp"};
}

std::map<std::string, fs::path> Prebuilt::libraries(const Strings& runtimes) {
  std::map<std::string, fs::path> found = {{".harness", harness()}};
  for (const std::string& source : runtimes) {
    const std::optional<fs::path> library = runtime(source);
    if (!library) {
      throw GraderFault("The cache has lost " + source + ". Try again, or add --plain.");
    }
    found["." + fs::path(source).stem().string()] = *library;
  }
  return found;
}

}  // namespace fenkit
