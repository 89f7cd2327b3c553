// Puts many edits into one program, which is told at its start which of them to obey. An edited
// statement stands beside the original, and an edited string in a table. So a try costs the
// compiler a few lines, or nothing, instead of a whole file. Each statement also reports that it
// ran. grader/cpp/harness/combined_edits.hpp is the other half.
#pragma once

#include "mend/changes.hpp"

namespace fenkit {

// An edited copy of some code, which stands beside the original.
struct Alternative {
  std::string file;
  Span span;  // A string, or whole statements.
  std::string copy;
  bool isString = false;
  size_t mark = 0;  // The edit does nothing unless this statement runs. 0 outside functions.
};

// A statement, without those inside it.
struct MarkedLines {
  std::string file;
  size_t firstLine = 0;
  size_t lastLine = 0;
};

struct CombinedSources {
  Files files;  // Only those that differ.
  std::multimap<std::pair<std::string, size_t>, size_t> editsByLine;
};

class EditCombiner {
 public:
  explicit EditCombiner(const SourceFiles& files);

  // By number. The first is a dummy.
  const std::vector<MarkedLines>& marks() const { return marks_; }

  // Is it in a function whose statements can have alternatives? Then any that compiles has one.
  bool covers(const Change& change) const;
  // Nothing for an edit that needs a program of its own, such as one to a class or a signature.
  std::optional<Alternative> alternativeFor(const Change& change) const;

  // The alternatives are by the number of their edit, from 1.
  CombinedSources combine(const std::map<size_t, Alternative>& alternatives) const;

 private:
  void addMarks(const SourceFile& file, const Statement& statement);
  size_t markOf(const std::vector<const Statement*>& path) const;

  const SourceFiles& files_;
  std::vector<MarkedLines> marks_{1};
  std::map<const Statement*, size_t> numbers_;  // Of the marks. A function's body has 0.
};

}  // namespace fenkit
