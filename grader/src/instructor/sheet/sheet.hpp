// A CSV file, as a spreadsheet or an LMS saves it.
#pragma once

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace fenkit {

class Sheet {
 public:
  Sheet() = default;
  // Throws a UsageError, which names `fileName`, if a quote is never closed.
  Sheet(const DecodedText& file, char separator, const std::string& fileName);

  size_t rowCount() const { return rows_.size(); }
  size_t columnCount(size_t row) const { return rows_[row].size(); }
  const Strings& cells(size_t row) const { return rows_[row]; }
  char separator() const { return separator_; }
  bool hasByteOrderMark() const { return hasByteOrderMark_; }

  // As a spreadsheet counts: from 1, and with the blank lines.
  size_t rowNumber(size_t row) const { return rowNumbers_[row]; }

  // Without its quotes. Empty past the end of the row.
  const std::string& cell(size_t row, size_t column) const;

 private:
  char separator_ = ',';
  bool hasByteOrderMark_ = false;
  std::vector<Strings> rows_;
  std::vector<size_t> rowNumbers_;
};

// Is it a word such as "Total", with which a spreadsheet's last row sums up the others?
bool isTotalsLabel(std::string_view text);

// The first column with one of these headings, whatever their case and spacing.
std::optional<size_t> columnNamed(const Sheet& sheet, size_t header, const Strings& names);

// `text` as a cell of a CSV file: in quotes always, or only if it needs them.
std::string quotedCell(const std::string& text);
std::string csvCell(const std::string& text, char separator = ',');

// The same for text that a student chose. No spreadsheet takes it for a formula.
std::string inertCsvCell(std::string_view bytes);

}  // namespace fenkit
