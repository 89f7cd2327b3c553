#include "instructor/sheet/sheet.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <utility>

#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

std::string quotedCell(const std::string& text) {
  std::string cell(csv_write(nullptr, 0, text.c_str(), text.size()), '\0');
  csv_write(cell.data(), cell.size(), text.c_str(), text.size());
  return cell;
}

}  // namespace

// libcsv does not say where a cell lies, so it is fed a byte at a time.
Sheet::Sheet(DecodedText file, char separator, const std::string& fileName)
    : file_(std::move(file)), separator_(separator) {
  struct Progress {
    Sheet& sheet;
    std::vector<Cell> row;
    size_t rowNumber = 1;
    size_t cellStart = 0;
    size_t position = 0;
  } progress{*this, {}};
  const auto onCell = [](void* text, size_t size, void* data) {
    Progress& at = *static_cast<Progress*>(data);
    at.row.push_back(
        {size == 0 ? "" : std::string(static_cast<char*>(text), size), at.cellStart, at.position});
    at.cellStart = at.position + 1;
  };
  const auto onLineEnd = [](int character, void* data) {
    Progress& at = *static_cast<Progress*>(data);
    if (!at.row.empty()) {
      at.sheet.rows_.push_back(std::exchange(at.row, {}));
      at.sheet.rowNumbers_.push_back(at.rowNumber);
    }
    const bool followsReturn = at.position > 0 && at.sheet.file_.text[at.position - 1] == '\r';
    at.rowNumber += character == '\n' && followsReturn ? 0 : 1;
    at.cellStart = at.position + 1;
  };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  const std::string text = file_.text + "\n";
  for (; progress.position < text.size(); progress.position++) {
    csv_parse(&parser, &text[progress.position], 1, onCell, onLineEnd, &progress);
  }
  csv_free(&parser);
  if (progress.cellStart < text.size()) {
    const std::string before = withLineFeeds(text.substr(0, progress.cellStart));
    throw UsageError(fmt::format("{}, line {}: a quote is never closed.", fileName,
                                 std::count(before.begin(), before.end(), '\n') + 1));
  }
}

const std::string& Sheet::cell(size_t row, size_t column) const {
  static const std::string nothing;
  return column < rows_[row].size() ? rows_[row][column].text : nothing;
}

void Sheet::set(size_t row, size_t column, const std::string& text) {
  const std::vector<Cell>& cells = rows_[row];
  if (column >= cells.size()) {  // Some spreadsheets drop the empty cells at the end of a row.
    Strings& added = addedCells_[row];
    added.resize(std::max(added.size(), column + 1 - cells.size()));
    added[column - cells.size()] = csvCell(text, separator_);
    const std::string separator(1, separator_);
    edits_[{row, cells.size()}] = {separator + join(added, separator), cells.back().end,
                                   cells.back().end};
    return;
  }
  const Cell& old = cells[column];
  const bool wasQuoted = old.start < old.end && file_.text[old.start] == '"';
  edits_[{row, column}] = {wasQuoted ? quotedCell(text) : csvCell(text, separator_), old.start,
                           old.end};
}

std::string Sheet::bytes() const {
  std::string text = file_.hadByteOrderMark ? "\xEF\xBB\xBF" : "";
  size_t copied = 0;
  for (const auto& [place, edit] : edits_) {
    text.append(file_.text, copied, edit.start - copied).append(edit.text);
    copied = edit.end;
  }
  text.append(file_.text, copied);
  return file_.encoding == "UTF-8" ? text
                                   : convertEncoding(text, "UTF-8", file_.encoding.c_str()).value();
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
