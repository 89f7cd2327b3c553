// Blackboard: TITLE_USERNAME_attempt_TIMESTAMP_FILENAME, and a receipt for each attempt whose name
// stops after the timestamp. Titles and usernames can hold underscores.
#include "instructor/lms/attempts.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

struct BlackboardStudent {
  std::string name;
  std::string username;
  Attempts attempts;
};

// Its labels are translated, so only its shape is read. The first line has the student, and each
// file has two indented lines: its own name, then the one that it is stored under.
void readReceipt(const Item& receipt, const std::map<std::string, const Item*>& itemsByName,
                 BlackboardStudent& student, AttemptFiles& files) {
  static const Pattern person(R"(^[^:]+:\s*(.*?)\s*\(([^()]+)\)\s*$)");
  static const Pattern indentedValue(R"(^\s+[^:]+: (.+?)\s*$)");
  const std::string bytes =
      receipt.kind == Item::Kind::File ? tryReadFile(receipt.path).value_or("") : "";
  const Strings lines = splitLines(composed(plainText(bytes)));
  if (const std::optional<Strings> parts = person.search(lines.empty() ? "" : lines[0])) {
    student.name = (*parts)[1];
    student.username = (*parts)[2];
  }
  // A student can type such lines into a comment, but the list of files comes last.
  for (size_t end = lines.size(); end >= 2; end--) {
    if (trim(lines[end - 1]).empty()) {
      continue;
    }
    const std::optional<Strings> stored = indentedValue.search(lines[end - 1]);
    const std::optional<Strings> original = indentedValue.search(lines[--end - 1]);
    if (!stored || !original) {
      break;
    }
    if (const auto item = itemsByName.find((*stored)[1]); item != itemsByName.end()) {
      files.emplace_back(item->second, (*original)[1]);
    }
  }
}

// The title and its underscore: what all of the prefixes start with.
size_t titleSize(const std::map<std::string, BlackboardStudent>& byPrefix) {
  for (const auto& [prefix, student] : byPrefix) {
    if (prefix.ends_with("_" + student.username)) {
      return prefix.size() - student.username.size();
    }
  }
  const std::string& first = byPrefix.begin()->first;
  const std::string& last = byPrefix.rbegin()->first;
  const auto differs = std::mismatch(first.begin(), first.end(), last.begin(), last.end()).first;
  return std::string(first.begin(), differs).rfind('_') + 1;
}

}  // namespace

Roster readBlackboard(const Items& items, const Assignment& assignment) {
  static const Pattern stamped(
      R"((?s)^(.+?_.+?)_[^_]+_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:\.txt|_(.+))$)");
  std::map<std::string, const Item*> itemsByName;
  for (const Item& item : items) {
    itemsByName[item.name] = &item;
  }
  std::map<std::string, BlackboardStudent> byPrefix;
  Roster roster;
  // Receipts first, since they know a file's own name best.
  for (const bool receipts : {true, false}) {
    for (const Item& item : items) {
      const std::optional<Strings> parts = stamped.search(item.name);
      const std::optional<Moment> time =
          parts ? readMoment((*parts)[2] + " " + replaceAll((*parts)[3], "-", ":")) : std::nullopt;
      if (!time || parts->back().empty() != receipts || !roster.claimed.insert(&item).second) {
        continue;
      }
      BlackboardStudent& student = byPrefix[(*parts)[1]];
      AttemptFiles& files = student.attempts[*time];
      if (!receipts) {
        files.emplace_back(&item, parts->back());
        continue;
      }
      readReceipt(item, itemsByName, student, files);
      std::erase_if(files, [&](const auto& file) {
        const std::optional<Strings> owner = stamped.search(file.first->name);
        return (owner && (*owner)[1] != (*parts)[1]) || !roster.claimed.insert(file.first).second;
      });
    }
  }
  const size_t title = byPrefix.empty() ? 0 : titleSize(byPrefix);
  for (const auto& [prefix, student] : byPrefix) {
    Handin& handin = roster.handins.emplace_back();
    handin.id = student.username.empty() ? prefix.substr(title < prefix.size() ? title : 0)
                                         : student.username;
    handin.student = student.name.empty() ? handin.id : student.name;
    takeNewest(student.attempts, assignment, handin);
  }
  return roster;
}

}  // namespace fenkit
