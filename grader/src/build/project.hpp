#pragma once

#include <memory>

#include "build/compiler.hpp"

namespace fenkit {

struct Executable {
  bool built = false;
  std::string bytes;
  Strings runtimes;
  std::string failedSource;  // If it was not built: what did not compile. Empty for the link.
  std::string errors;
  std::string warnings;  // From the student's sources.
  Strings repairs;
};

using SharedExecutable = std::shared_ptr<const Executable>;

// One set of sources, such as a submission. Each is compiled once, however many programs use it.
class Project {
 public:
  // The given files and the drivers are added to `files`.
  Project(Compiler& compiler, Files files, Strings spareSources, bool plain);

  // One executable for each of `programs`, which must all have the same sources. Where it can, the
  // fast path builds one that serves for all.
  std::vector<SharedExecutable> build(const std::vector<const Program*>& programs);

  // Adds the spare sources that the objects need.
  Executable link(const std::vector<Object>& objects, const Strings& libraries, bool plain);

  const Object& object(const CompileJob& job);
  // Of a source of the student's that is not meant to have a main().
  const Object& part(const std::string& source, bool plain);

  // All that the build of these programs could read.
  Files inputsOf(const std::vector<const Program*>& programs) const;
  const Files& files() const { return files_; }

 private:
  Executable attempt(const Program& program, bool plain, bool quickOnly);
  bool hasMain(const std::string& source) const;

  Compiler& compiler_;
  Files files_;
  Strings spareSources_;
  bool plain_;
  Memo<Object> objects_;
};

}  // namespace fenkit
