#include "support/text.hpp"

namespace fenkit {

Strings split(std::string_view text, char separator) {
  Strings parts;
  while (true) {
    const size_t end = text.find(separator);
    parts.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) {
      return parts;
    }
    text.remove_prefix(end + 1);
  }
}

Strings splitLines(std::string_view text) {
  Strings lines = split(text, '\n');
  if (lines.back().empty()) {
    lines.pop_back();
  }
  return lines;
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < parts.size(); i++) {
    text.append(i == 0 ? "" : separator).append(parts[i]);
  }
  return text;
}

std::string joinWithAnd(const Strings& parts) {
  if (parts.size() < 2) {
    return join(parts, "");
  }
  return join(Strings(parts.begin(), parts.end() - 1), ", ") + " and " + parts.back();
}

std::string firstFew(Strings parts) {
  if (parts.size() > 6) {
    const size_t more = parts.size() - 5;
    parts.resize(5);
    parts.push_back(std::to_string(more) + " more");
  }
  return joinWithAnd(parts);
}

std::string trim(std::string_view text) {
  const char* const spaces = " \t\r\n\f\v";
  const size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) {
    return "";
  }
  return std::string(text.substr(first, text.find_last_not_of(spaces) - first + 1));
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') {
      c = static_cast<char>(c - 'A' + 'a');
    }
  }
  return lower;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string countOf(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace fenkit
