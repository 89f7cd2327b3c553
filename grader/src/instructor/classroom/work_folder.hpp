// One student's files, kept as plain files in a folder. Nothing in it is overwritten unseen:
// what a reset, an upload or another tab replaces stays as a copy.
#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

// New text by file name. Nothing deletes the file.
using FileChanges = std::map<std::string, std::optional<std::string>>;

struct KeptCopy {
  std::string name;
  std::string file;  // What it is a copy of.
  int64_t time;      // In seconds since 1970.
};

struct Uploaded {
  Strings files;  // Those that were changed or added.
  Strings remarks;
};

// The functions that change something throw an HttpError, and change nothing, past a limit.
class WorkFolder {
 public:
  WorkFolder(const Assignment& assignment, fs::path path)
      : assignment_(assignment), path_(std::move(path)) {}

  const fs::path& path() const { return path_; }
  void addMissingStubs() const;
  // As UTF-8 with line feeds.
  Files files() const;

  // `bases` has the hash of the text that an edit began from. If the file is no longer that, what
  // it is now is kept first. Returns those copies.
  std::vector<KeptCopy> save(const FileChanges& changes, const Files& bases) const;
  void reset(const std::string& name) const;
  // Takes loose files or archives, by name, and finds the work in them as grading would.
  // Throws what intake throws.
  Uploaded upload(const Files& parts) const;

  // The newest first.
  std::vector<KeptCopy> copies() const;
  void restore(const std::string& copyName) const;

 private:
  void requireRoomFor(const FileChanges& changes, Files files) const;
  void replace(const Files& files) const;
  void dropOldCopies() const;

  const Assignment& assignment_;
  fs::path path_;
};

}  // namespace fenkit
