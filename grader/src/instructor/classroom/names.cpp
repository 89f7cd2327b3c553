#include "instructor/classroom/names.hpp"

#include <fmt/format.h>

#include <set>

#include "instructor/classroom/http.hpp"
#include "instructor/classroom/limits.hpp"
#include "instructor/sheet/sheet_file.hpp"
#include "intake/file_names.hpp"
#include "support/errors.hpp"
#include "support/pattern.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

size_t characterCount(std::string_view text) {
  size_t count = 0;
  for (; !text.empty(); count++) {
    text.remove_prefix(firstCharacter(text).size);
  }
  return count;
}

// One column with whole names, or two with their parts. None if the row is no header.
std::vector<size_t> nameColumns(const Sheet& sheet, size_t row) {
  const auto first = columnNamed(sheet, row, {"first name", "given name"});
  const auto last = columnNamed(sheet, row, {"last name", "surname", "family name"});
  const auto whole = columnNamed(sheet, row, {"name", "full name", "student name", "student"});
  return first && last ? std::vector{*first, *last}
         : whole       ? std::vector{*whole}
                       : std::vector<size_t>();
}

Strings namesInTable(const Sheet& sheet, size_t header) {
  const std::vector<size_t> columns = nameColumns(sheet, header);
  Strings names;
  for (size_t row = header + 1; row < sheet.rowCount(); row++) {
    std::string name;
    for (const size_t column : columns) {
      name += sheet.cell(row, column) + " ";
    }
    // Canvas has these two among its students.
    if (!hasItem({"pointspossible", "studenttest"}, folded(name))) {
      names.push_back(name);
    }
  }
  return names;
}

Strings namesOnLines(const std::string& text, const std::string& fileName) {
  static const Pattern moreThanAName(R"([\t;@|]|,.*,|,\s*\d|\d\s*,|",)");
  static const Pattern quoted(R"re(^"(.*)"$)re");
  Strings names;
  for (const std::string& line : splitLines(withLineFeeds(text))) {
    if (moreThanAName.foundIn(trim(line))) {
      throw UsageError(fmt::format(
          "{}, line {}: this is more than a name. Put one name on each line, or head the names' "
          "column \"Name\".",
          fileName, names.size() + 1));
    }
    names.push_back(replaceAll(quoted.replace(trim(line), "$1"), "\"\"", "\""));
  }
  if (!names.empty() && hasItem({"name", "fullname", "studentname", "student"}, folded(names[0]))) {
    names.erase(names.begin());
  }
  return names;
}

Strings namesIn(const fs::path& path) {
  const std::string bytes = readInstructorFile(path);
  const SheetFile file(bytes, path.string());
  size_t header = 0;
  // In a text of one column, a comma is part of a name.
  const Sheet* const sheet = file.find([&](const Sheet& each, size_t row) {
    header = row;
    return (file.isWorkbook() || each.columnCount(row) > 1) && !nameColumns(each, row).empty();
  });
  if (sheet == nullptr && file.isWorkbook()) {
    throw UsageError(path.string() + " has no column headed \"Name\".");
  }
  Strings names = sheet != nullptr ? namesInTable(*sheet, header)
                                   : namesOnLines(decodeText(bytes).text, path.string());
  std::ranges::replace_if(names, isTotalsLabel, "");
  return names;
}

}  // namespace

std::string tidyName(const std::string& typed) {
  static const Pattern spaces(R"(([ \t]|\xC2\xA0|\xE3\x80\x80)+)");
  std::string name = trim(spaces.replace(typed, " "));
  if (printableName(name) != name) {
    throw HttpError(400, "A name may not have invisible characters or line breaks.");
  }
  name = composed(name);
  if (folded(name).empty()) {
    throw HttpError(400, "A name needs a letter or a digit.");
  }
  if (characterCount(name) > kMostNameCharacters) {
    throw HttpError(400,
                    fmt::format("A name may have {} characters at most.", kMostNameCharacters));
  }
  return name;
}

std::string folderNameFor(const std::string& name) {
  // Underscores go too: an LMS's download is known by them.
  static const Pattern unsafe(R"([^A-Za-z0-9 .,'()\x80-\xFF-]+)");
  static const Pattern edges(R"(^[-. ]+|[-. ]+$)");
  const std::string folder = edges.replace(unsafe.replace(name, "-"), "");
  return isClutter(folder) ? "(" + folder + ")" : folder;
}

Strings readNameList(const fs::path& file) {
  Strings names;
  std::set<std::string> seen;
  for (const std::string& typed : namesIn(file)) {
    if (trim(typed).empty()) {
      continue;
    }
    try {
      names.push_back(tidyName(typed));
    } catch (const HttpError& problem) {
      throw UsageError(
          fmt::format("{} has \"{}\". {}", file.string(), trim(typed), problem.what()));
    }
    if (!seen.insert(folded(typed)).second) {
      throw UsageError(fmt::format("{} has {} twice. Add something that tells the two apart.",
                                   file.string(), names.back()));
    }
  }
  if (names.empty() || names.size() > kMostStudents) {
    throw UsageError(fmt::format("{} has {}. A room takes from 1 to {}.", file.string(),
                                 countOf(names.size(), "name"), kMostStudents));
  }
  return names;
}

}  // namespace fenkit
