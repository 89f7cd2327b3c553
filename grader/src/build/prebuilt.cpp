#include "build/prebuilt.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cctype>
#include <cstdio>
#include <unordered_set>

#include "build/includes.hpp"
#include "sandbox/process.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"
#include "support/source_text.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

// These are the kit's own sources, and the largest that it compiles.
constexpr Limits kPrebuildLimits{300, 30, size_t{2048} << 20, size_t{1024} << 20};

const char* const kHeaderProduct = "prelude.hpp.gch";
const char* const kPlugin = "instantiate_now.cpp";

// The plugin speeds up every use of a header that g++ precompiles, but nothing depends on it.
Completed runWithPluginIfAble(const Workspace& workspace, const Strings& command) {
  Strings withPlugin = command;
  withPlugin.emplace_back("-fplugin=./plugin.so");
  const Strings makePlugin = {command[0], "-shared", "-fPIC", kPlugin, "-o", "plugin.so"};
  const bool worked = runToEnd(workspace, makePlugin, kPrebuildLimits).succeeded() &&
                      runToEnd(workspace, withPlugin, kPrebuildLimits).succeeded();
  return worked ? Completed{Breach::None, 0, ""} : runToEnd(workspace, command, kPrebuildLimits);
}

std::string libraryName(const std::string& source) {
  return "libfenkit_" + fs::path(source).stem().string() + ".so";
}

void addNamesIn(std::string_view text, std::unordered_set<std::string>& names) {
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start;
         end < text.size() &&
         (std::isalnum(static_cast<unsigned char>(text[end])) != 0 || text[end] == '_');
         end++) {
    }
    if (end > start) {
      names.emplace(text.substr(start, end - start));
    }
  }
}

}  // namespace

std::optional<fs::path> Prebuilt::make(const std::string& source, const std::string& product,
                                       const Strings& flags, const Strings& declaredOnly) {
  const auto obtain = [&] {
    Files available = source == kHarness ? tools_.assignment.harness : tools_.assignment.fastPath;
    available.insert(tools_.assignment.given.begin(), tools_.assignment.given.end());
    for (const std::string& name : declaredOnly) {
      static const Pattern inlineFunction(R"((?ms)^inline [^;{]*\{$.*?^\}$)");
      available[name] = inlineFunction.replace(available[name], "");
    }
    const bool usesPlugin = product == kHeaderProduct && !tools_.toolchain.isClang;
    available[source] += usesPlugin ? "#pragma fenkit instantiate\n" : "";
    const Files files = reachableFrom({source, usesPlugin ? kPlugin : ""}, available);
    const std::string key =
        hashOfParts({product, tools_.toolchain.fingerprint, join(flags, " "), hashOfFiles(files)});
    return tools_.cache.tool(key, product, [&](const fs::path& target) {
      if (source != kHarness) {
        std::call_once(announced_, [] {
          std::fputs("fenkit: precompiling library headers, once for this compiler...\n", stderr);
        });
      }
      const CoreTicket ticket;
      const Stopwatch stopwatch("prebuild", source);
      const Workspace workspace(tools_.sandbox);
      workspace.add(files);
      Strings command = {tools_.toolchain.compiler, "-o", product};
      append(command, flags);
      const Completed result = usesPlugin ? runWithPluginIfAble(workspace, command)
                                          : runToEnd(workspace, command, kPrebuildLimits);
      std::error_code error;
      if (result.succeeded() && fs::copy_file(workspace.path() / product, target, error)) {
        return true;
      }
      const std::string problem =
          fmt::format("{} could not be built: {}", source,
                      error ? error.message() : trim(result.output.substr(0, 1000)));
      if (source == kHarness) {
        throw GraderFault(problem);
      }
      std::fprintf(stderr, "fenkit: this will be slow, since %s\n", problem.c_str());
      return false;
    });
  };
  const std::optional<fs::path>& known = made_.get(source, obtain);
  // The cache may be deleted while `watch` or a class is running.
  return known && access((*known / product).c_str(), R_OK) != 0 ? obtain() : known;
}

std::optional<fs::path> Prebuilt::header(const Prelude& prelude) {
  Strings flags = tools_.toolchain.compileFlags;
  if (tools_.toolchain.isClang) {
    append(flags, {"-fpch-instantiate-templates", "-Xclang", "-fmodules-embed-all-files"});
  }
  append(flags, {"-x", "c++-header", prelude.header});
  return make(prelude.header, kHeaderProduct, flags, prelude.declaredOnly);
}

std::optional<fs::path> Prebuilt::library(const std::string& source) {
  Strings flags = {"-std=c++17"};
  if (source != kHarness) {
    // A runtime stands in for code that a plain build would compile, so it checks each access to
    // memory too. Its own variables and arithmetic are not the student's, and need no watching.
    flags = tools_.toolchain.compileFlags;
    append(flags, {"-Og", "-fno-omit-frame-pointer", "-fno-sanitize=undefined", "-g0"});
    append(flags, tools_.toolchain.isClang ? Strings{"-mllvm", "-asan-stack=0"}
                                           : Strings{"--param=asan-stack=0"});
    append(flags, {"-fno-semantic-interposition", "-Wl,-Bsymbolic-functions"});
  }
  append(flags, {"-w", "-fPIC", "-shared", "-Wl,-soname," + libraryName(source), source});
  append(flags, tools_.toolchain.fastLinkerFlags);
  for (const std::string& name : source == kHarness ? Strings{"dl"} : tools_.assignment.libraries) {
    append(flags, {"-Wl,--as-needed", "-l" + name});
  }
  return make(source, libraryName(source), flags, {});
}

void Prebuilt::prepare(const Prelude& prelude) {
  const size_t count = prelude.runtimes.size() + 1;
  forEachInParallel(count, count,
                    [&](size_t i) { i == 0 ? header(prelude) : library(prelude.runtimes[i - 1]); });
}

std::optional<Strings> Prebuilt::sharePrelude(const Prelude& prelude, Workspace& workspace) {
  prepare(prelude);
  const std::optional<fs::path> folder = header(prelude);
  if (!folder || !std::all_of(prelude.runtimes.begin(), prelude.runtimes.end(),
                              [&](const std::string& name) { return library(name).has_value(); })) {
    return std::nullopt;
  }
  workspace.share(".prelude", *folder);
  if (tools_.toolchain.isClang) {
    return Strings{"-include-pch", ".prelude/prelude.hpp.gch", "-Xclang", "-fno-validate-pch"};
  }
  return Strings{"-include", ".prelude/prelude.hpp"};
}

std::map<std::string, fs::path> Prebuilt::libraryFolders(Strings runtimes) {
  runtimes.emplace_back(kHarness);
  std::map<std::string, fs::path> folders;
  for (const std::string& source : runtimes) {
    const std::optional<fs::path> folder = library(source);
    if (!folder) {
      throw GraderFault("The cache has lost " + libraryName(source) +
                        ". Try again, or add --plain.");
    }
    folders["." + fs::path(source).stem().string()] = *folder;
  }
  return folders;
}

std::string Prebuilt::libraryIn(const std::string& folderName) {
  return libraryName(folderName.substr(1) + ".cpp");
}

bool Prebuilt::systemUses(const std::string& name) {
  const std::string& names = systemNames_.get("", [&] {
    const std::string key =
        hashOfParts({"names", tools_.toolchain.fingerprint, hashOfFiles(tools_.assignment.given)});
    if (std::optional<std::string> known = tools_.cache.load(key)) {
      return std::move(*known);
    }
    std::unordered_set<std::string> found;
    for (const std::string& path : tools_.toolchain.systemFiles) {
      if (contains(path, "/include/")) {
        addNamesIn(withoutCommentsOrLiterals(tryReadFile(path).value_or("")), found);
      }
    }
    for (const auto& [file, text] : tools_.assignment.given) {
      addNamesIn(withoutCommentsOrLiterals(text), found);
    }
    std::string list = " " + join(Strings(found.begin(), found.end()), " ") + " ";
    tools_.cache.store(key, list);
    return list;
  });
  return contains(names, " " + name + " ");
}

}  // namespace fenkit
