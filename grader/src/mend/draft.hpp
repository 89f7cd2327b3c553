#pragma once

#include "intake/submission.hpp"
#include "judge/record.hpp"
#include "mend/changes.hpp"

namespace fenkit {

// The student's own sources whose headers these files include. Others are mostly leftovers.
Strings helperSources(const Strings& roots, const Submission& submission);

// A submission with some lines edited. It remembers each line's number as it was handed in.
class Draft {
 public:
  explicit Draft(const Submission& original) : original_(&original) {}

  // `change` is to this draft's files. A second one to a line joins the first edit.
  Draft with(const Change& change) const;
  Draft without(size_t edit) const;
  // The steps that pass in `after` and not in `before` go to the edits that have none yet.
  void credit(const Record& before, const Record& after);

  const std::vector<Edit>& edits() const { return edits_; }
  Submission submission() const;

  // These files and what they include, as far as they are not too large.
  SourceFiles sources(Strings roots) const;

 private:
  Strings linesOf(const std::string& file) const;

  const Submission* original_;
  std::vector<Edit> edits_;
};

}  // namespace fenkit
