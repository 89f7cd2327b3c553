#pragma once

#include "intake/submission.hpp"
#include "judge/record.hpp"
#include "mend/changes.hpp"

namespace fenkit {

Strings passedAmong(const Strings& steps, const Record& record);

// What counts as one edit: the changes to a line, or the same change to many.
struct Fix {
  std::string key;
  bool changesLogic = false;
  std::set<FileAndLine> lines = {};
  Strings steps = {};  // Those in which it gained.
  bool isNew = true;   // Its gains are not noted yet.
};

// A submission with some lines edited. It remembers each line's number as it was handed in.
class EditedWork {
 public:
  explicit EditedWork(const Submission& original) : original_(&original) {}

  // `change` is to the files as they are now.
  EditedWork with(const Change& change) const;
  // Nothing if it shares a line with another.
  std::optional<EditedWork> without(size_t fix) const;
  // The steps that do better in `after` go to the newest fixes.
  void noteGains(const Record& before, const Record& after);

  const std::vector<Fix>& fixes() const { return fixes_; }
  size_t editCount() const { return fixes_.size(); }
  // A line each, with those of its steps that pass in `record`.
  std::vector<Edit> edits(const Record& record) const;
  Submission submission() const;

  // These files and what they include, as far as they are not too large.
  SourceFiles sources(Strings roots) const;

 private:
  Strings linesOf(const std::string& file) const;
  FileAndLine changeLine(const Change& change);

  const Submission* original_;
  std::vector<Edit> edits_;
  std::vector<Fix> fixes_;
};

}  // namespace fenkit
