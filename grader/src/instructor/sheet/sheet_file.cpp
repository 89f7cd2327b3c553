#include "instructor/sheet/sheet_file.hpp"

#include <fmt/format.h>

#include <cstring>

#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {

SheetFile::SheetFile(std::string_view bytes, const std::string& fileName)
    : isWorkbook_(bytes.starts_with("PK\x03\x04")) {
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw UsageError(
        fileName + " is a workbook of an older kind, or has a password. Save it as CSV or .xlsx.");
  }
  if (isWorkbook_) {
    for (std::string& csv : worksheetsAsCsv(bytes, fileName)) {
      readings_.emplace_back(DecodedText{std::move(csv), "UTF-8", false}, ',', fileName);
    }
    return;
  }
  const DecodedText file = decodeText(bytes);
  const std::string separators = ",;\t|";
  for (const char separator : separators) {
    const size_t first = file.text.find(separator);
    try {
      if (first != std::string::npos) {
        readings_.emplace_back(file, separator, fileName);
      }
    } catch (const UsageError& error) {
      malformed_ = first == file.text.find_first_of(separators) ? error.what() : malformed_;
    }
  }
}

const Sheet* SheetFile::find(const std::function<bool(const Sheet&, size_t)>& isHeader) const {
  // A spreadsheet may have put a title or a line "sep=;" above the header.
  constexpr size_t kMostRowsAboveHeader = 5;
  for (const Sheet& sheet : readings_) {
    for (size_t row = 0; row < std::min(sheet.rowCount(), kMostRowsAboveHeader + 1); row++) {
      if (isHeader(sheet, row)) {
        return &sheet;
      }
    }
  }
  return nullptr;
}

std::string readInstructorFile(const fs::path& path) {
  std::error_code error;
  if (fs::file_size(path, error) > kMaxSheetBytes && !error) {
    throw UsageError(fmt::format("{} is larger than {} MB.", path.string(), kMaxSheetBytes >> 20U));
  }
  std::optional<std::string> bytes = error ? std::nullopt : tryReadFile(path);
  if (!bytes) {
    throw UsageError(fmt::format("Cannot read {}: {}.", path.string(),
                                 error ? error.message() : std::strerror(errno)));
  }
  return std::move(*bytes);
}

std::string idKey(const std::string& id) {
  static const Pattern number(R"(^=?"?'?0*(\d+|\d{1,3}(?:[,. ]\d{3})+)(?:[.,]00?)?"?$)");
  const std::optional<Strings> parts = number.search(trim(id));
  return parts ? folded((*parts)[1]) : lowerCase(composed(trim(id)));
}

}  // namespace fenkit
