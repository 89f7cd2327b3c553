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
  bool isUnicode() const { return file_.encoding.starts_with("UTF"); }

  // As a spreadsheet counts: from 1, and with the blank lines.
  size_t rowNumber(size_t row) const { return rowNumbers_[row]; }

  // Without its quotes. Empty past the end of the row.
  const std::string& cell(size_t row, size_t column) const;

  // `text` must fit the file's encoding. It is quoted if it has to be, or if the cell was.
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
  std::vector<size_t> rowNumbers_;
  std::map<std::pair<size_t, size_t>, Cell> edits_;  // By row and column, as they will be written.
  std::map<size_t, Strings> addedCells_;             // By row.
};

// The first column with one of these headings, whatever their case and spacing.
std::optional<size_t> columnNamed(const Sheet& sheet, size_t header, const Strings& names);

// `text` as a cell of a CSV file, in quotes if it needs them.
std::string csvCell(const std::string& text, char separator = ',');

// The same for text that a student chose. No spreadsheet takes it for a formula.
std::string inertCsvCell(std::string_view bytes);

}  // namespace fenkit
