// The solutions in solutions/slipped/, for the benchmark and the tests of mends.
#pragma once

#include "assignment/table.hpp"
#include "judge/record.hpp"
#include "support/files.hpp"

namespace fenkit {

struct SlippedSolution {
  std::string name;
  size_t slips = 0;          // None in the right solution of each style.
  bool beyondReach = false;  // The search is known not to mend it in full.
  Files files;
};

inline std::vector<SlippedSolution> loadSlippedSolutions(const fs::path& home) {
  const fs::path folder = home / "solutions/slipped";
  std::vector<SlippedSolution> all;
  for (const auto& [name, text] : readFolder(folder)) {
    if (!name.ends_with(".toml")) {
      continue;
    }
    const std::string style = fs::path(name).stem();
    const Files right = readFolder(folder / style);
    all.push_back({style, 0, false, right});
    for (const Table& table : Table::parse(text, name).tables("slip")) {
      table.allowOnly({"name", "edits", "beyond_reach"});
      SlippedSolution solution{style + "/" + table.text("name"), 0, table.flag("beyond_reach"),
                               right};
      for (const Strings& edit : table.rows("edits")) {
        if (edit.size() != 3 || !contains(solution.files[edit[0]], edit[1])) {
          table.fail("each edit is [file, before, after], and the file must have `before`");
        }
        solution.files[edit[0]] = replaceAll(solution.files[edit[0]], edit[1], edit[2]);
        solution.slips++;
      }
      all.push_back(std::move(solution));
    }
  }
  return all;
}

// As a reader of the diff would make them. Nothing if an edit does not quote its line.
inline std::optional<Files> withMend(Files files, const Mend& mend) {
  std::map<std::string, Strings> lines;
  for (const Edit& edit : mend.edits) {
    Strings& own = lines.try_emplace(edit.file, split(files[edit.file], '\n')).first->second;
    if (edit.line < 1 || edit.line > own.size() || own[edit.line - 1] != edit.before) {
      return std::nullopt;
    }
    own[edit.line - 1] = edit.after;
  }
  for (const auto& [name, own] : lines) {
    files[name] = join(own, "\n");
  }
  return files;
}

}  // namespace fenkit
