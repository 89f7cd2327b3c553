// A CSV file as a spreadsheet or an LMS saves it, in which single cells can be changed.
#pragma once

#include <map>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace fenkit {

class Sheet {
 public:
  // Throws a UsageError, which names `fileName`, if a quote is never closed.
  Sheet(DecodedText file, char separator, const std::string& fileName);

  size_t rowCount() const { return rows_.size(); }
  size_t columnCount(size_t row) const { return rows_[row].size(); }
  char separator() const { return separator_; }

  // Without its quotes. Empty past the end of the row.
  const std::string& cell(size_t row, size_t column) const;

  // `text` must be ASCII. It is quoted if it has to be, or if the cell was.
  void set(size_t row, size_t column, const std::string& text);

  // The file, with every other byte as it was.
  std::string bytes() const;

 private:
  struct Cell {
    std::string text;
    size_t start;
    size_t end;
  };

  DecodedText file_;
  char separator_;
  std::vector<std::vector<Cell>> rows_;
  std::map<size_t, std::pair<size_t, std::string>> edits_;  // By start: the end and the new text.
};

// `text` as a cell of a CSV file, in quotes if it needs them.
std::string csvCell(const std::string& text, char separator = ',');

// The same for text that a student chose. No spreadsheet takes it for a formula.
std::string inertCsvCell(std::string_view bytes);

}  // namespace fenkit
