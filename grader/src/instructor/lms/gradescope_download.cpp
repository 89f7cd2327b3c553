// Gradescope: a folder for each submission, and submission_metadata.yml, which says whose it is.
#include <yaml.h>

#include "instructor/lms/roster.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// Each scalar of a YAML text by its path, as in "/:submitters/0/:name", up to the first error.
Files scalarsOf(const std::string& yaml) {
  struct Level {
    std::string path;
    bool isMap;
    size_t nodes = 0;
    std::string key;
  };
  constexpr size_t kDeepestOfUse = 4;
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(yaml.data()),
                               yaml.size());
  Files scalars;
  std::vector<Level> levels = {{"", false, 0, ""}};
  yaml_event_t event;
  while (yaml_parser_parse(&parser, &event) != 0 && event.type != YAML_NO_EVENT) {
    const yaml_event_type_t type = event.type;
    const std::string text = type == YAML_SCALAR_EVENT
                                 ? std::string(reinterpret_cast<char*>(event.data.scalar.value),
                                               event.data.scalar.length)
                                 : "";
    yaml_event_delete(&event);
    const bool opens = type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
    if (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT) {
      levels.pop_back();
    } else if (opens || type == YAML_SCALAR_EVENT || type == YAML_ALIAS_EVENT) {
      Level& level = levels.back();
      const bool isKey = level.isMap && level.nodes % 2 == 0;
      level.key = isKey ? text : level.isMap ? level.key : std::to_string(level.nodes);
      level.nodes++;
      const std::string path =
          levels.size() == 1 || levels.size() > kDeepestOfUse ? "" : level.path + "/" + level.key;
      if (opens) {
        levels.push_back({path, type == YAML_MAPPING_START_EVENT, 0, ""});
      } else if (!isKey) {
        scalars[path] = text;
      }
    }
  }
  yaml_parser_delete(&parser);
  return scalars;
}

// The text under each top-level key. The file holds what students' programs printed, so it is
// parsed an entry at a time: one that is malformed then spoils no other.
Files entriesOf(const std::string& bytes) {
  static const Pattern heading(R"(^['"]?([^\s'":#.-][^'":]*)['"]?:\s*$)");
  Files entries;
  std::string* entry = nullptr;
  for (const std::string& line : splitLines(plainText(bytes))) {
    if (line.starts_with(' ') && entry != nullptr) {
      entry->append(printableName(line)).append("\n");
    } else if (const std::optional<Strings> parts = heading.search(line)) {
      entry = &entries[(*parts)[1]];
    }
  }
  return entries;
}

std::vector<Handin> submittersOf(const std::string& folder, const std::string& entry) {
  Files scalars = scalarsOf(entry);
  std::vector<Handin> members;
  while (true) {
    const std::string member = "/:submitters/" + std::to_string(members.size());
    Handin handin;
    handin.student = composed(scalars[member + "/:name"]);
    handin.email = scalars[member + "/:email"];
    handin.id = scalars[member + "/:sid"];
    handin.id =
        handin.id.empty() || handin.id == "null" || handin.id == "~" ? handin.email : handin.id;
    if (handin.student.empty() && handin.id.empty()) {
      if (!members.empty()) {
        return members;
      }
      handin.doubts = {"submission_metadata.yml does not say whose work this is."};
      handin.student = handin.id = folder;
    }
    handin.section = scalars[member + "/section_name"] + scalars[member + "/:section_name"];
    handin.timing.submitted = readMoment(scalars["/:created_at"]);
    handin.timing.whatIsMissing =
        handin.timing.submitted ? "" : "submission_metadata.yml does not say when it came in.";
    handin.team = folder;
    members.push_back(std::move(handin));
  }
}

}  // namespace

Roster readGradescope(const Items& items, const Assignment& /*assignment*/) {
  Roster roster;
  Files entries;
  std::map<std::string, const Item*> folders;
  for (const Item& item : items) {
    if (item.name == "submission_metadata.yml" && item.kind == Item::Kind::File) {
      entries = entriesOf(readFile(item.path));
      roster.claimed.insert(&item);
    } else if (item.kind == Item::Kind::Folder) {
      folders[item.name] = &item;
    }
  }
  std::map<Strings, Handin> byStudent;
  for (const auto& [folder, entry] : entries) {
    for (Handin& handin : submittersOf(folder, entry)) {
      if (folders.contains(folder)) {
        handin.add(*folders[folder], "");
        roster.claimed.insert(folders[folder]);
      }
      Handin& newest = byStudent[{handin.student, handin.id, handin.email}];
      if (!(handin.timing.submitted < newest.timing.submitted)) {
        newest = std::move(handin);
      }
    }
  }
  for (auto& [key, handin] : byStudent) {
    roster.handins.push_back(std::move(handin));
  }
  return roster;
}

}  // namespace fenkit
