// A file of rows and columns, however it was saved: as text with any separator, or as a workbook.
#pragma once

#include <functional>

#include "instructor/sheet/sheet.hpp"
#include "support/files.hpp"

namespace fenkit {

constexpr size_t kMaxSheetBytes = size_t{16} << 20;

class SheetFile {
 public:
  // Throws a UsageError that names `fileName` if it is a workbook that cannot be read.
  SheetFile(std::string_view bytes, const std::string& fileName);

  bool isWorkbook() const { return isWorkbook_; }

  // The first way to read the file in which `isHeader` accepts one of the top rows, or null.
  const Sheet* find(const std::function<bool(const Sheet&, size_t row)>& isHeader) const;

  // A sentence on why the file could not be read with its likeliest separator, or nothing.
  const std::string& malformed() const { return malformed_; }

 private:
  std::vector<Sheet> readings_;
  std::string malformed_;
  bool isWorkbook_ = false;
};

// Each visible worksheet of an .xlsx as UTF-8 with commas. A formula gives its last result. Dates
// and percentages are written as such, so that none passes for a plain number. Throws a UsageError.
Strings worksheetsAsCsv(std::string_view bytes, const std::string& fileName);

// For a file that the instructor named. Throws a UsageError if it is missing or too large.
std::string readInstructorFile(const fs::path& path);

// The same for an id and for what a spreadsheet makes of it: it drops leading zeros, and may add
// separators or decimals.
std::string idKey(const std::string& id);

}  // namespace fenkit
