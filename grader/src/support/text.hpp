#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fenkit {

using Strings = std::vector<std::string>;

// n separators give n + 1 parts.
Strings split(std::string_view text, char separator);
// Without their line feeds. A final line feed starts no new line.
Strings splitLines(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
// "a", "a and b", "a, b and c".
std::string joinWithAnd(const Strings& parts);
// "a, b, c, d, e and 7 more".
std::string firstFew(Strings parts);

std::string trim(std::string_view text);
// Changes ASCII letters only.
std::string lowerCase(std::string_view text);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
// "1 test", "2 tests".
std::string countOf(size_t count, const std::string& noun);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool hasItem(const Strings& items, std::string_view item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

template <typename Item>
void addOnce(std::vector<Item>& items, const std::type_identity_t<Item>& item) {
  if (std::find(items.begin(), items.end(), item) == items.end()) {
    items.push_back(item);
  }
}

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace fenkit
