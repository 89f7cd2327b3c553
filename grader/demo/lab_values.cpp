#include "lab_values.hpp"

#include <set>

#include "reference.hpp"

namespace fenkit::demo {
namespace {

// Every string of 1 to `longest` characters of `alphabet`, the short ones first.
Strings stringsOver(std::string_view alphabet, size_t longest) {
  Strings strings{""};
  for (size_t i = 0; strings[i].size() < longest; i++) {
    for (const char character : alphabet) {
      strings.push_back(strings[i] + character);
    }
  }
  strings.erase(strings.begin());
  return strings;
}

// Each of `values` with one character added from `alphabet`, or changed to any other.
Strings typosOf(const Strings& values, std::string_view alphabet) {
  Strings typos;
  for (const std::string& value : values) {
    for (size_t at = 0; at <= value.size(); at++) {
      for (const char character : alphabet) {
        typos.push_back(std::string(value).insert(at, 1, character));
      }
    }
  }
  for (const std::string& value : values) {
    for (size_t at = 0; at < value.size(); at++) {
      for (char character = '~'; character > ' '; character--) {
        typos.push_back(std::string(value).replace(at, 1, 1, character));
      }
    }
  }
  return typos;
}

std::vector<LabValue> makeLabValues(Field field, std::string_view alphabet, size_t longest,
                                    const Strings& nearMisses) {
  std::vector<LabValue> values;
  std::set<std::string> seen;
  Strings valid;
  const auto add = [&](const Strings& texts, bool areFeatured) {
    for (const std::string& text : texts) {
      if (!seen.insert(text).second) {
        continue;
      }
      const bool isValid = !reference::refusal(fenWith(field, text));
      values.push_back({text, isValid, isValid || areFeatured});
      if (isValid) {
        valid.push_back(text);
      }
    }
  };
  add(nearMisses, true);
  add(stringsOver(alphabet, longest), false);
  add(typosOf(valid, alphabet), false);
  return values;
}

}  // namespace

const std::vector<LabValue>& labValues(Field field) {
  if (field == kCastling) {
    static const auto castling =
        makeLabValues(field, "-KQkq", 4,
                      {"KK", "QK", "kK", "qk", "kqKQ", "KQqk", "KQkk", "KQkqq", "KQk-", "-K", "--",
                       "w", "x", "KQx", "Fk", "e3"});
    return castling;
  }
  static const auto enPassant = makeLabValues(field, "-abcdefgh123456780", 2,
                                              {"e4", "e5", "a1", "h8", "a9", "i3", "k3", "z6", "E3",
                                               "e", "3", "3e", "e33", "ee3", "e3-", "--"});
  return enPassant;
}

}  // namespace fenkit::demo
