#include "build/toolchain.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "sandbox/process.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/stopwatch.hpp"
#include "support/value.hpp"

namespace fenkit {
namespace {

// Whole seconds only: container images do not keep more.
std::string stateOf(const Strings& paths) {
  std::vector<int64_t> numbers;
  for (const std::string& path : paths) {
    struct stat status {};
    stat(path.c_str(), &status);
    numbers.push_back(S_ISDIR(status.st_mode) ? 1 : status.st_size);
    numbers.push_back(S_ISDIR(status.st_mode) ? 1 : status.st_mtim.tv_sec);
  }
  return hashOf({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(int64_t)});
}

class ToolchainTrial {
 public:
  ToolchainTrial(const fs::path& compiler, const Assignment& assignment, const Sandbox& sandbox)
      : assignment_(assignment), workspace_(sandbox) {
    found_.compiler = compiler;
    workspace_.add(assignment.given);
    workspace_.add("empty.cpp", "int main() {}\n");
  }

  Toolchain run() {
    found_.isClang = contains(require({"--version"}, "does not start"), "clang");
    chooseFlags();
    findHeaders();
    chooseLinker();
    for (const char* program : {"cc1plus", "as", "ld"}) {
      const std::string name = trim(attempt({std::string("-print-prog-name=") + program}).output);
      found_.systemFiles.push_back(findProgram(name).value_or(name));
    }
    // These would come first in the search, if someone installed them.
    append(found_.systemFiles, {"/usr/local/include/boost", "/usr/local/include/gtest"});
    return std::move(found_);
  }

 private:
  Completed attempt(const Strings& arguments, const Strings& flags = {}) const {
    Strings command = {found_.compiler};
    append(command, arguments);
    append(command, flags);
    return runToEnd(workspace_, command, kToolLimits);
  }

  std::string require(const Strings& arguments, const char* failure,
                      const Strings& flags = {}) const {
    const Completed result = attempt(arguments, flags);
    if (!result.succeeded()) {
      throw GraderFault(fmt::format("The compiler {} {}:\n{}", found_.compiler, failure,
                                    trim(result.output.substr(0, 1500))));
    }
    return result.output;
  }

  void chooseFlags() {
    // No PIE: GCC's AddressSanitizer can hang with it, and addresses then name lines as they are.
    found_.linkFlags = {"-fsanitize=address,undefined", "-no-pie", "-pthread", "-fno-lto"};
    // -fPIC lets any object go into a shared object: see linker.hpp.
    // With DWARF 5, addr2line can give a library's line under the name of the student's file. -g1
    // must follow -gdwarf-4, which would otherwise ask for all debugging information.
    found_.compileFlags = split(
        "-std=c++17 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS "
        "-fPIC -gdwarf-4 -g1 -pipe -Wall -Wextra -Wshadow -Woverloaded-virtual "
        "-fdiagnostics-color=never",
        ' ');
    append(found_.compileFlags, found_.isClang
                                    ? Strings{"-ferror-limit=20"}
                                    : Strings{"-fmax-errors=20", "-fdiagnostics-column-unit=byte"});
    if (!found_.isClang) {
      found_.compileFlags.emplace_back(kChecksAsCalls);
    }
    const std::string fillVariables = "-ftrivial-auto-var-init=pattern";
    if (attempt({fillVariables, "-fsyntax-only", "empty.cpp"}).succeeded()) {
      found_.compileFlags.push_back(fillVariables);
    }
    require({"-c", "empty.cpp"}, "cannot build with sanitizers", found_.compileFlags);
  }

  void noteFilesIn(const std::string& text) {
    for (const std::string& word : split(replaceAll(text, "\n", " "), ' ')) {
      if (word.starts_with('/') && fs::is_regular_file(word)) {
        found_.systemFiles.push_back(word);
      }
    }
  }

  void findHeaders() {
    std::string includes = "#include <iostream>\n";
    for (const Prelude& prelude : assignment_.preludes) {
      for (const std::string& header : prelude.needs) {
        includes += "#include \"" + header + "\"\n";
      }
    }
    workspace_.add("headers.cpp", includes);
    noteFilesIn(require({"-M", "headers.cpp"}, "lacks a library that the assignment needs",
                        found_.compileFlags));
  }

  void chooseLinker() {
    Strings link = {"empty.o", "-o", "empty"};
    for (const Program& program : assignment_.programs) {
      for (const std::string& library : program.libraries) {
        addOnce(link, "-l" + library);
      }
    }
    append(link, found_.linkFlags);
    noteFilesIn(require(link, "cannot link with sanitizers and the assignment's libraries",
                        {"-Wl,--trace"}));
    // Such a small link costs least on one thread. g++ 11 knows mold only by -B.
    const std::string moldOptions = "-Wl,--no-fork,--no-threads,--build-id=none";
    for (const Strings& flags : std::vector<Strings>{{"-fuse-ld=mold", moldOptions},
                                                     {"-B/usr/libexec/mold", moldOptions},
                                                     {"-fuse-ld=lld", "-Wl,--threads=1"},
                                                     {"-fuse-ld=gold"}}) {
      if (attempt(link, flags).succeeded()) {
        found_.fastLinkerFlags = flags;
        return;
      }
    }
  }

  const Assignment& assignment_;
  Workspace workspace_;
  Toolchain found_;
};

}  // namespace

fs::path findCompiler() {
  const std::optional<std::string> chosen = environment("CXX");
  for (const std::string& name : chosen ? Strings{*chosen} : Strings{"g++", "c++", "clang++"}) {
    if (const std::optional<fs::path> path = findProgram(name)) {
      // A link may lead out of what the sandbox shows, but its name can matter, as for clang++.
      const fs::path real = fs::canonical(*path);
      fs::path system = "/usr/bin" / path->filename();
      if (real.filename() == "ccache" && fs::exists(system)) {
        return system;
      }
      return isWithin(*path, "/usr") || !contains(real.filename().string(), "++") ? *path : real;
    }
  }
  throw GraderFault(chosen ? "CXX names the compiler " + *chosen + ", and there is no such program."
                           : "There is no C++ compiler. Install one: sudo apt-get install g++");
}

std::vector<fs::path> foldersOf(const fs::path& compiler) {
  if (isWithin(fs::canonical(compiler.parent_path()), "/usr")) {
    return {};
  }
  const fs::path prefix = compiler.parent_path().parent_path();
  if (compiler.parent_path().filename() != "bin") {
    return {compiler};
  }
  return {prefix / "bin", prefix / "include", prefix / "lib", prefix / "lib64", prefix / "libexec"};
}

Toolchain examineToolchain(const fs::path& compiler, const Assignment& assignment,
                           const Sandbox& sandbox, const Cache& cache) {
  const Stopwatch stopwatch("toolchain");
  const std::string programs =
      stateOf({compiler, "/usr/bin/ld.mold", "/usr/bin/ld.lld", "/usr/bin/ld.gold"});
  const std::string key = hashOfParts(
      {"toolchain", compiler, programs, stateOf({"/proc/self/exe"}), assignment.fingerprint});
  const Value known = Value::unpack(cache.load(key).value_or("")).value_or(Value());
  Toolchain toolchain{compiler,
                      known["clang"].flag(),
                      known["compile"].texts(),
                      known["link"].texts(),
                      known["linker"].texts(),
                      known["files"].texts(),
                      ""};
  std::string state = stateOf(toolchain.systemFiles);
  const bool isKnown = state == known["state"].text();
  if (!isKnown) {
    toolchain = ToolchainTrial(compiler, assignment, sandbox).run();
    state = stateOf(toolchain.systemFiles);
    cache.store(key, Value::table()
                         .set("clang", toolchain.isClang)
                         .set("compile", toolchain.compileFlags)
                         .set("link", toolchain.linkFlags)
                         .set("linker", toolchain.fastLinkerFlags)
                         .set("files", toolchain.systemFiles)
                         .set("state", state)
                         .pack());
  }
  toolchain.fingerprint = hashOfParts({compiler, programs, state, join(toolchain.compileFlags, " "),
                                       join(toolchain.linkFlags, " ")});
  if (!isKnown && !cache.load(toolchain.fingerprint)) {
    toolchain.isNew = true;
    cache.store(toolchain.fingerprint, "seen");
  }
  return toolchain;
}

}  // namespace fenkit
