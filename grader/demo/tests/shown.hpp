// Runs `fenkit show` in memory.
#pragma once

#include <sstream>
#include <string>

#include "show.hpp"

namespace fenkit::demo {

inline const std::string kEnding = "6k1/8/8/8/8/8/7P/6K1";

struct Shown {
  bool allValid = false;
  std::string out;
  std::string err;
};

inline Shown showInput(const std::string& input, const ShowOptions& options = {}) {
  std::stringbuf in(input);
  std::ostringstream out;
  std::ostringstream err;
  const bool allValid = show(options, in, out, err);
  return {allValid, out.str(), err.str()};
}

inline Shown showArgument(const std::string& fen, Style style = Style::kBoard) {
  return showInput("", {{fen}, style});
}

inline size_t occurrences(const std::string& text, const std::string& part) {
  size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    count++;
  }
  return count;
}

// `text` with kEnding in the place of each '@'.
inline std::string withEnding(const std::string& text) {
  std::string whole;
  for (const char character : text) {
    whole += character == '@' ? kEnding : std::string(1, character);
  }
  return whole;
}

}  // namespace fenkit::demo
