// One student's files, kept as plain files in a folder, just as they were written.
#pragma once

#include "assignment/assignment.hpp"
#include "instructor/classroom/copies.hpp"

namespace fenkit {

// New text by file name. Nothing deletes the file.
using FileChanges = std::map<std::string, std::optional<std::string>>;

struct Replacement {
  Strings files;               // Those that were changed or added.
  std::optional<size_t> copy;  // Of what was there before, unless that was only stubs.
  Strings remarks;
};
FENKIT_JSON_FIELDS(Replacement, files, copy, remarks)

// The functions that change something throw an HttpError, and change nothing, past a limit.
class WorkFolder {
 public:
  WorkFolder(const Assignment& assignment, fs::path path)
      : assignment_(assignment), path_(std::move(path)) {}

  const fs::path& path() const { return path_; }
  Copies copies() const { return Copies(path_); }
  void addMissingStubs() const;
  // As UTF-8 with line feeds.
  Files files() const;

  // `bases` has the hash of the text that an edit began from. If the file is no longer that, it
  // stays as it is, and the edit becomes a copy. Returns the ids of those copies, by file.
  std::map<std::string, size_t> save(const FileChanges& changes, const Files& bases) const;

  Replacement reset(const std::string& name) const;
  Replacement restore(size_t copyId) const;
  // Takes loose files or archives, by name, and finds the work in them as grading would.
  // Throws a Refusal where intake does.
  Replacement upload(const Files& parts) const;

 private:
  void requireRoomFor(const FileChanges& changes, Files files) const;
  bool isStub(const std::string& name, const std::string& text) const;
  bool isWorthACopy(const std::string& name, const std::string& text,
                    const std::string& edited) const;
  Replacement replace(const Files& replacements) const;

  const Assignment& assignment_;
  fs::path path_;
};

}  // namespace fenkit
