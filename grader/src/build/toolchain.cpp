#include "build/toolchain.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "build/prelude_choice.hpp"
#include "sandbox/process.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {

FENKIT_JSON_FIELDS(Toolchain, compiler, isClang, compileFlags, cFlags, linkFlags, fastLinkerFlags,
                   systemFiles, fingerprint)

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
    Completed result = runToEnd(workspace_, command, kToolLimits);
    if (result.breach != Breach::None) {
      throw GraderFault("The compiler " + found_.compiler + " does not answer. Try again.");
    }
    return result;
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
    // To copy an object whose bool has no value yet does no harm. Reading it is checked apart.
    Strings flags = split(
        "-fsanitize=address,undefined -fno-sanitize=bool,enum -fno-sanitize-recover=all -fPIC "
        "-gdwarf-4 -g1 -pipe -Wall "
        "-Wextra -Wshadow -fdiagnostics-color=never",
        ' ');
    append(flags, found_.isClang ? Strings{"-ferror-limit=20"}
                                 : Strings{"-fmax-errors=20", "-fdiagnostics-column-unit=byte",
                                           kChecksAsCalls});
    const std::string fillVariables = "-ftrivial-auto-var-init=pattern";
    if (attempt({fillVariables, "-fsyntax-only", "empty.cpp"}).succeeded()) {
      flags.push_back(fillVariables);
    }
    const std::string& standard = assignment_.standard;
    const bool isOfC = !contains(standard, "++");
    found_.cFlags = {"-std=" + (isOfC ? standard : "c11")};
    found_.compileFlags = {"-std=" + (isOfC ? "c++17" : standard), "-D_GLIBCXX_ASSERTIONS",
                           "-Woverloaded-virtual"};
    append(flags, assignment_.flags);
    append(found_.cFlags, flags);
    append(found_.compileFlags, flags);
    Strings trial = found_.flagsFor(isOfC ? "empty.c" : "empty.cpp");
    append(trial, {"-w", "-c", "empty.cpp"});
    require(trial, "cannot build with sanitizers and the assignment's standard and flags");
  }

  void noteFilesIn(const std::string& text) {
    for (const std::string& word : split(replaceAll(text, "\n", " "), ' ')) {
      if (word.starts_with('/') && fs::is_regular_file(word)) {
        found_.systemFiles.push_back(word);
      }
    }
  }

  void findHeaders() {
    std::string kitCode;
    for (const Files& files : {assignment_.stubs(), assignment_.given, assignment_.drivers}) {
      for (const auto& [name, text] : files) {
        kitCode += text;
      }
    }
    std::string includes = assignment_.fastPath.at(kStandardHeaders) + "#include <iostream>\n";
    for (const Prelude& prelude : assignment_.preludes) {
      for (const std::string& header : prelude.needs) {
        // The machine may lack a library that the assignment does not use.
        includes += fmt::format("#if {0:d} || __has_include(\"{1}\")\n#include \"{1}\"\n#endif\n",
                                contains(kitCode, "<" + header + ">"), header);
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
  std::vector<fs::path> folders = {prefix / "bin", prefix / "include", prefix / "lib",
                                   prefix / "lib64", prefix / "libexec"};
  // One that brings its own C library, as conda's does, has that in a folder named after its
  // target.
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(prefix, unreadable)) {
    if (contains(entry.path().filename().string(), "-linux-")) {
      folders.push_back(entry.path());
    }
  }
  return folders;
}

Strings Toolchain::flagsFor(const std::string& source) const {
  Strings flags = isC(source) ? cFlags : compileFlags;
  append(flags, {"-x", isC(source) ? "c" : "c++"});
  return flags;
}

Toolchain examineToolchain(const fs::path& compiler, const Assignment& assignment,
                           const Sandbox& sandbox, const Cache& cache) {
  const Stopwatch stopwatch("toolchain");
  const std::string programs =
      stateOf({compiler, "/usr/bin/ld.mold", "/usr/bin/ld.lld", "/usr/bin/ld.gold"});
  const std::string key = hashOfParts(
      {"toolchain", compiler, programs, stateOf({"/proc/self/exe"}), assignment.fingerprint});
  const auto fingerprintOf = [&](const Toolchain& toolchain) {
    return hashOfParts({compiler, programs, stateOf(toolchain.systemFiles),
                        join(toolchain.compileFlags, " "), join(toolchain.cFlags, " "),
                        join(toolchain.linkFlags, " ")});
  };
  if (const std::optional<Json> stored = unpacked(cache.load(key).value_or(""))) {
    if (auto known = stored->get<Toolchain>(); known.fingerprint == fingerprintOf(known)) {
      return known;
    }
  }
  Toolchain toolchain = ToolchainTrial(compiler, assignment, sandbox).run();
  toolchain.fingerprint = fingerprintOf(toolchain);
  cache.store(key, packed(Json(toolchain)));
  toolchain.isNew = !cache.load(toolchain.fingerprint);
  cache.store(toolchain.fingerprint, "seen");
  return toolchain;
}

}  // namespace fenkit
