#include "instructor/classroom/names.hpp"

#include <fmt/format.h>

#include <set>

#include "instructor/classroom/http.hpp"
#include "instructor/classroom/limits.hpp"
#include "instructor/sheet/sheet.hpp"
#include "intake/file_names.hpp"
#include "support/errors.hpp"
#include "support/pattern.hpp"
#include "support/source_text.hpp"

namespace fenkit {
namespace {

constexpr size_t kMostRosterBytes = size_t{4} << 20;

size_t characterCount(std::string_view text) {
  size_t count = 0;
  for (; !text.empty(); count++) {
    text.remove_prefix(firstCharacter(text).size);
  }
  return count;
}

std::optional<size_t> columnHeaded(const Sheet& sheet, size_t row, const Strings& headings) {
  for (const std::string& heading : headings) {
    for (size_t column = 0; column < sheet.columnCount(row); column++) {
      if (folded(sheet.cell(row, column)) == heading) {
        return column;
      }
    }
  }
  return std::nullopt;
}

// Nothing if no row near the top is a header that has the names.
std::optional<Strings> namesUnderHeader(const Sheet& sheet) {
  for (size_t top = 0; top < std::min<size_t>(sheet.rowCount(), 3); top++) {
    const auto first = columnHeaded(sheet, top, {"firstname", "givenname"});
    const auto last = columnHeaded(sheet, top, {"lastname", "surname", "familyname"});
    const auto whole = columnHeaded(sheet, top, {"name", "fullname", "studentname", "student"});
    if (!(first && last) && !whole) {
      continue;
    }
    Strings names;
    for (size_t row = top + 1; row < sheet.rowCount(); row++) {
      std::string name = first && last ? sheet.cell(row, *first) + " " + sheet.cell(row, *last)
                                       : sheet.cell(row, *whole);
      // In a single column, no one puts quotes around "Last, First".
      if (sheet.columnCount(top) == 1 && sheet.columnCount(row) == 2 && sheet.separator() == ',') {
        name += ", " + sheet.cell(row, 1);
      }
      // Canvas has these two among its students.
      if (!hasItem({"pointspossible", "studenttest"}, folded(name))) {
        names.push_back(name);
      }
    }
    return names;
  }
  return std::nullopt;
}

Strings namesIn(const DecodedText& text, const std::string& fileName) {
  for (const char separator : {'\t', ';', ','}) {
    if (separator == ',' || text.text.find(separator) != std::string::npos) {
      if (std::optional<Strings> names = namesUnderHeader(Sheet(text, separator, fileName))) {
        return *names;
      }
    }
  }
  static const Pattern moreThanAName(R"([\t;@]|,.*,|,\s*\d|\d\s*,|",)");
  static const Pattern quoted(R"re(^"(.*)"$)re");
  Strings names;
  for (const std::string& line : splitLines(withLineFeeds(text.text))) {
    if (moreThanAName.foundIn(trim(line))) {
      throw UsageError(fmt::format(
          "{}, line {}: this is more than a name. Put one name on each line, or head the names' "
          "column \"Name\".",
          fileName, names.size() + 1));
    }
    names.push_back(replaceAll(quoted.replace(trim(line), "$1"), "\"\"", "\""));
  }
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
  std::error_code error;
  if (fs::file_size(file, error) > kMostRosterBytes) {
    throw UsageError(fmt::format("Cannot read the roster {}: {}.", file.string(),
                                 error ? error.message() : "it is larger than 4 MB"));
  }
  const std::string bytes = readFile(file);
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw UsageError(file.string() + " is a workbook. Save it as CSV.");
  }
  Strings names;
  std::set<std::string> seen;
  for (const std::string& typed : namesIn(decodeText(bytes), file.string())) {
    if (trim(typed).empty()) {
      continue;
    }
    try {
      names.push_back(tidyName(typed));
    } catch (const HttpError& problem) {
      throw UsageError(fmt::format("{} has \"{}\". {}", file.string(), typed, problem.what()));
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

std::string withoutName(const std::string& source, const std::string& name) {
  static const Pattern separators(R"([^A-Za-z\x80-\xFF]+)");
  std::string text = withoutComments(source);
  for (const std::string& word : split(separators.replace(name, " "), ' ')) {
    if (word.size() >= 3) {
      text = Pattern("(?i)(?<![a-z:])" + word + "(?-i)(?![a-z])").replace(text, "___");
    }
  }
  return text;
}

}  // namespace fenkit
