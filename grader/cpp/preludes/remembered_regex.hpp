// For a runtime's constructors of regular expressions. A solution often makes the same one for each
// of thousands of cases. Copies of a regex share what was compiled, which never changes.
#ifndef FENKIT_REMEMBERED_REGEX_HPP
#define FENKIT_REMEMBERED_REGEX_HPP

#include <map>
#include <mutex>
#include <string>
#include <utility>

template <typename Regex>
Regex fenkitRememberedRegex(const std::string& pattern, typename Regex::flag_type flags) {
  constexpr size_t kMostPatterns = 100;
  static std::mutex mutex;
  // Never destroyed, since the destructor of a global may still make a regex.
  static auto& known = *new std::map<std::pair<std::string, unsigned>, Regex>();
  const std::lock_guard<std::mutex> lock(mutex);
  if (const auto found = known.find({pattern, flags}); found != known.end()) {
    return found->second;
  }
  Regex made(pattern.data(), pattern.data() + pattern.size(), flags);
  if (known.size() < kMostPatterns) {
    known.insert({{pattern, flags}, made});
  }
  return made;
}

// Defines the two constructors of `library`::regex that its prelude declares.
#define FENKIT_REMEMBER_REGEXES(library)                                              \
  template <>                                                                         \
  library::regex::basic_regex(const char* pattern, flag_type flags)                   \
      : basic_regex(fenkitRememberedRegex<basic_regex>(                               \
            std::string(pattern, std::char_traits<char>::length(pattern)), flags)) {} \
  template <>                                                                         \
  template <>                                                                         \
  library::regex::basic_regex(const std::string& pattern, flag_type flags)            \
      : basic_regex(fenkitRememberedRegex<basic_regex>(pattern, flags)) {}

#endif
