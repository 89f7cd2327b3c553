#include "assignment/likeness.hpp"

namespace fenkit {

std::string Likeness::reduced(std::string text) const {
  for (const auto& [pattern, replacement] : rewrites) {
    text = pattern.replace(text, replacement);
  }
  Strings lines = split(anyCase ? lowerCase(text) : text, '\n');
  if (anyCharacterOrder) {
    for (std::string& line : lines) {
      std::sort(line.begin(), line.end());
    }
  }
  if (anyLineOrder) {
    std::sort(lines.begin(), lines.end());
  }
  return join(lines, "\n");
}

Likeness readLikeness(const Table& table,
                      const std::function<std::string(const std::string&)>& filledIn) {
  const Strings ignored = table.textsAmong("ignore", {"case", "line-order", "character-order"});
  Likeness likeness{{},
                    hasItem(ignored, "case"),
                    hasItem(ignored, "line-order"),
                    hasItem(ignored, "character-order")};
  for (const Strings& row : table.rows("rewrite")) {
    if (row.size() != 2) {
      table.fail("each row of `rewrite` is a pattern and its replacement");
    }
    likeness.rewrites.emplace_back(table.patternFrom(filledIn(row[0])), row[1]);
  }
  return likeness;
}

}  // namespace fenkit
