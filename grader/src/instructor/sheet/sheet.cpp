#include "instructor/sheet/sheet.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <utility>

#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {

Sheet::Sheet(const DecodedText& file, char separator, const std::string& fileName)
    : separator_(separator), hasByteOrderMark_(file.hadByteOrderMark) {
  struct Progress {
    Sheet& sheet;
    Strings row;
    size_t rowNumber = 1;
  } progress{*this, {}};
  const auto onCell = [](void* text, size_t size, void* data) {
    static_cast<Progress*>(data)->row.emplace_back(size == 0 ? "" : static_cast<char*>(text), size);
  };
  const auto onLineEnd = [](int /*character*/, void* data) {
    Progress& at = *static_cast<Progress*>(data);
    if (!at.row.empty()) {
      at.sheet.rows_.push_back(std::exchange(at.row, {}));
      at.sheet.rowNumbers_.push_back(at.rowNumber);
    }
    at.rowNumber++;
  };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  const std::string text = withLineFeeds(file.text) + "\n";
  csv_parse(&parser, text.data(), text.size(), onCell, onLineEnd, &progress);
  csv_fini(&parser, onCell, nullptr, &progress);  // Only an open quote leaves it a cell to give.
  csv_free(&parser);
  if (!progress.row.empty()) {
    throw UsageError(
        fmt::format("{}, row {}: a quote is never closed.", fileName, progress.rowNumber));
  }
}

const std::string& Sheet::cell(size_t row, size_t column) const {
  static const std::string nothing;
  return column < rows_[row].size() ? rows_[row][column] : nothing;
}

bool isTotalsLabel(std::string_view text) {
  static const Pattern label("^((grand)?totals?|sum|summe|gesamt|(class)?average|promedio)$");
  return label.foundIn(folded(text));
}

std::string quotedCell(const std::string& text) {
  std::string cell(csv_write(nullptr, 0, text.c_str(), text.size()), '\0');
  csv_write(cell.data(), cell.size(), text.c_str(), text.size());
  return cell;
}

std::optional<size_t> columnNamed(const Sheet& sheet, size_t header, const Strings& names) {
  for (const std::string& name : names) {
    for (size_t column = 0; column < sheet.columnCount(header); column++) {
      if (folded(sheet.cell(header, column)) == folded(name)) {
        return column;
      }
    }
  }
  return std::nullopt;
}

std::string csvCell(const std::string& text, char separator) {
  const bool needsQuotes = text.find_first_of("\"\r\n;") != std::string::npos ||
                           text.find(separator) != std::string::npos || text != trim(text);
  return needsQuotes ? quotedCell(text) : text;
}

std::string inertCsvCell(std::string_view bytes) {
  // Also the full-width = + - and @, and after spaces, which some spreadsheets strip first.
  static const Pattern formula(
      R"(^(\s|\xC2\xA0|\xE3\x80\x80)*([=+@-]|\xEF\xBC[\x9D\x8B\x8D\xA0]))");
  const std::string text = printableName(bytes);
  return formula.foundIn(text) ? quotedCell("'" + text) : csvCell(text);
}

}  // namespace fenkit
