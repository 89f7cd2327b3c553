#include "instructor/policy/adjustments.hpp"

#include <fmt/format.h>

#include "instructor/sheet/sheet_file.hpp"
#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

const Strings kAdjustmentHeadings = {"id",        "student", "set",    "add",
                                     "days_late", "same_as", "comment"};

// What is wrong with one row, as the end of a sentence.
struct WrongRow : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using PersonIndexes = std::vector<size_t>;

class PeopleIndex {
 public:
  explicit PeopleIndex(const std::vector<Person>& people) : people_(people) {
    for (size_t i = 0; i < people.size(); i++) {
      exact_[people[i].id].push_back(i);
      exact_["'" + people[i].id].push_back(i);  // As inertCsvCell() may write it.
      exact_[printableName(people[i].id)].push_back(i);
      loose_[idKey(people[i].id)].push_back(i);
      for (const std::string& id : people[i].otherIds) {
        others_[idKey(id)].push_back(i);
      }
      for (const std::string& name : people[i].names) {
        names_[folded(name)].push_back(i);
      }
    }
    others_.erase("");
    names_.erase("");
  }

  // `name` may be empty. It tells apart those with one id, and shows a row that has slipped.
  size_t find(const std::string& id, const std::string& name) const {
    PersonIndexes found = withId(id);
    // Excel opens UTF-8 as Windows-1252, and may then save that as UTF-8.
    found = found.empty() ? withId(convertEncoding(id, "UTF-8", "CP1252").value_or(id)) : found;
    if (found.empty()) {
      static const Pattern rounded(R"((?i)^\d[.,]\d+E\+\d+$)");
      throw WrongRow(fmt::format(
          "no student in the download or the gradebook has the id \"{}\"{}", id,
          rounded.foundIn(id) ? ". The spreadsheet has rounded it: format the column as text"
                              : ""));
    }
    if (const PersonIndexes named = in(names_, folded(name)); !named.empty()) {
      const size_t first = found[0];
      std::erase_if(found,
                    [&](size_t i) { return std::count(named.begin(), named.end(), i) == 0; });
      if (found.empty()) {
        throw WrongRow(
            fmt::format("{} is the id of {}, not of {}", id, people_[first].names[0], name));
      }
    }
    if (found.size() > 1) {
      throw WrongRow(fmt::format("the id {} could be that of {} or of {}", id,
                                 people_[found[0]].names[0], people_[found[1]].names[0]));
    }
    return found[0];
  }

 private:
  using Index = std::map<std::string, PersonIndexes>;

  static PersonIndexes in(const Index& index, const std::string& key) {
    const auto entry = index.find(key);
    PersonIndexes found = entry == index.end() ? PersonIndexes{} : entry->second;
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }

  PersonIndexes withId(const std::string& id) const {
    PersonIndexes found = in(exact_, composed(id));
    found = found.empty() ? in(loose_, idKey(id)) : found;
    return found.empty() ? in(others_, idKey(id)) : found;
  }

  const std::vector<Person>& people_;
  Index exact_;
  Index loose_;
  Index others_;
  Index names_;
};

class AdjustmentsReader {
 public:
  AdjustmentsReader(const Sheet& sheet, size_t header, const std::vector<Person>& people)
      : sheet_(sheet),
        header_(header),
        people_(people),
        index_(people),
        adjustments_(people.size()),
        rowOf_(people.size()) {}

  // Gives the problems by row.
  std::map<size_t, std::string> read() {
    attempt(header_, [&] { readHeadings(); });
    for (size_t row = header_ + 1; row < sheet_.rowCount() && !problems_.contains(header_); row++) {
      attempt(row, [&] { readRow(row); });
    }
    std::vector<Adjustment> resolved = adjustments_;
    for (size_t i = 0; i < people_.size(); i++) {
      if (adjustments_[i].sameAs) {
        attempt(rowOf_[i], [&] { resolved[i].sameAs = endOfChain(i); });
      }
    }
    adjustments_ = std::move(resolved);
    return problems_;
  }

  std::vector<Adjustment> take() { return std::move(adjustments_); }

 private:
  template <typename Action>
  void attempt(size_t row, Action action) {
    try {
      action();
    } catch (const WrongRow& wrong) {
      problems_[row] = wrong.what();
    }
  }

  // The instructor may add columns of their own, but one that is misspelt must not pass for such.
  void readHeadings() {
    Strings missing;
    Strings unknown;
    for (size_t column = 0; column < sheet_.columnCount(header_); column++) {
      const std::string& text = sheet_.cell(header_, column);
      const auto known =
          std::find_if(kAdjustmentHeadings.begin(), kAdjustmentHeadings.end(),
                       [&](const auto& each) { return folded(each) == folded(text); });
      if (known == kAdjustmentHeadings.end()) {
        append(unknown, trim(text).empty() ? Strings{} : Strings{text});
      } else if (!columns_.emplace(*known, column).second) {
        throw WrongRow("two columns are called " + *known);
      }
    }
    std::copy_if(kAdjustmentHeadings.begin(), kAdjustmentHeadings.end(),
                 std::back_inserter(missing), [&](const std::string& heading) {
                   return heading != "student" && !columns_.contains(heading);
                 });
    if (!missing.empty() && !unknown.empty()) {
      throw WrongRow(fmt::format(
          "fenkit does not read {}, and misses {}. Mend the heading, or add what is missing",
          firstFew(unknown), joinWithAnd(missing)));
    }
  }

  std::string cell(size_t row, const std::string& heading) const {
    static const Pattern padding(R"(^(?:\s|\xC2\xA0)+|(?:\s|\xC2\xA0)+$)");
    const auto column = columns_.find(heading);
    return column == columns_.end() ? "" : padding.replace(sheet_.cell(row, column->second), "");
  }

  std::optional<Hundredths> number(size_t row, const std::string& heading, const char* wanted,
                                   bool (*fits)(Hundredths)) const {
    const std::string text = cell(row, heading);
    const std::optional<Hundredths> points = readPoints(text);
    if (!text.empty() && !(points && fits(*points))) {
      throw WrongRow(fmt::format("{} is \"{}\", but must be {}", heading, text, wanted));
    }
    return points;
  }

  Adjustment valuesIn(size_t row) const {
    for (size_t column = sheet_.columnCount(header_); column < sheet_.columnCount(row); column++) {
      if (!trim(sheet_.cell(row, column)).empty()) {
        throw WrongRow(fmt::format(
            "it has more cells than there are headings. Put a text with \"{}\" in it in quotes",
            sheet_.separator()));
      }
    }
    Adjustment adjustment;
    adjustment.set = number(row, "set", "a number of points from 0 up, such as 90 or 87.5",
                            [](Hundredths points) { return points >= 0; });
    adjustment.add = number(row, "add", "a number of points, such as 5 or -2.5",
                            [](Hundredths) { return true; });
    if (const auto days = number(row, "days_late", "a whole number from 0 up",
                                 [](Hundredths each) { return each >= 0 && each % 100 == 0; })) {
      adjustment.daysLate = static_cast<int>(*days / 100);
    }
    if (const std::string partner = cell(row, "same_as"); !partner.empty()) {
      try {
        adjustment.sameAs = index_.find(partner, "");
      } catch (const WrongRow& wrong) {
        throw WrongRow(std::string("for same_as, ") + wrong.what());
      }
    }
    adjustment.comment = withLineFeeds(cell(row, "comment"));
    adjustment.hasRow = true;
    return adjustment;
  }

  void readRow(size_t row) {
    const Adjustment adjustment = valuesIn(row);
    size_t person = 0;
    try {
      if (cell(row, "id").empty()) {
        throw WrongRow("it has no id");
      }
      person = index_.find(cell(row, "id"), cell(row, "student"));
    } catch (const WrongRow&) {
      if (adjustment.isBlank()) {
        return;
      }
      throw;
    }
    if (adjustments_[person].isBlank()) {
      adjustments_[person] = adjustment;
      rowOf_[person] = row;
    } else if (!adjustment.isBlank()) {
      throw WrongRow(fmt::format("{} has row {} too. Put all of it in one",
                                 people_[person].names[0], sheet_.rowNumber(rowOf_[person])));
    }
  }

  size_t endOfChain(size_t person) const {
    constexpr size_t kLongestChain = 50;
    PersonIndexes chain = {person};
    Strings ids = {people_[person].id};
    while (const std::optional<size_t> next = adjustments_[chain.back()].sameAs) {
      ids.push_back(people_[*next].id);
      if (std::count(chain.begin(), chain.end(), *next) > 0) {
        throw WrongRow(fmt::format(
            "same_as goes round in a circle: {}. Leave it empty for the one whose work counts",
            join(ids, " -> ")));
      }
      if (chain.size() > kLongestChain) {
        throw WrongRow(fmt::format("same_as leads through more than {} rows", kLongestChain));
      }
      chain.push_back(*next);
    }
    if (!people_[chain.back()].handedIn) {
      throw WrongRow(fmt::format("same_as leads to {}, who has handed in nothing",
                                 people_[chain.back()].names[0]));
    }
    return chain.back();
  }

  const Sheet& sheet_;
  size_t header_;
  const std::vector<Person>& people_;
  PeopleIndex index_;
  std::map<std::string, size_t> columns_;
  std::vector<Adjustment> adjustments_;
  std::vector<size_t> rowOf_;
  std::map<size_t, std::string> problems_;
};

}  // namespace

std::vector<Adjustment> readAdjustments(std::string_view bytes, const std::string& fileName,
                                        const std::vector<Person>& people) {
  constexpr size_t kMostProblemsShown = 10;
  const SheetFile file(bytes, fileName);
  size_t header = 0;
  const Sheet* sheet = file.find([&](const Sheet& each, size_t row) {
    header = row;
    return columnNamed(each, row, {"id"}) && each.columnCount(row) > 1;
  });
  if (sheet == nullptr) {
    throw UsageError(!file.malformed().empty()
                         ? file.malformed()
                         : fmt::format("{} must start with the headings {}.", fileName,
                                       join(kAdjustmentHeadings, ",")));
  }
  AdjustmentsReader reader(*sheet, header, people);
  Strings lines;
  for (const auto& [row, problem] : reader.read()) {
    lines.push_back(fmt::format("{}, row {}: {}.", fileName, sheet->rowNumber(row), problem));
  }
  if (lines.size() > kMostProblemsShown) {
    lines[kMostProblemsShown] = countOf(lines.size() - kMostProblemsShown, "more row") + " too.";
    lines.resize(kMostProblemsShown + 1);
  }
  if (!lines.empty()) {
    throw UsageError(join(lines, "\n") + "\nNothing was changed.");
  }
  return reader.take();
}

std::string blankAdjustments(const std::vector<Person>& people) {
  std::string csv = join(kAdjustmentHeadings, ",") + "\n";
  for (const Person& person : people) {
    csv += fmt::format("{},{},,,,,\n", inertCsvCell(person.id), inertCsvCell(person.names[0]));
  }
  return csv;
}

}  // namespace fenkit
