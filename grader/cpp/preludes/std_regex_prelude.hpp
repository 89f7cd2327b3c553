// Declared specialisations, as in boost_regex_prelude.hpp.
#ifndef FENKIT_STD_REGEX_PRELUDE_HPP
#define FENKIT_STD_REGEX_PRELUDE_HPP

#include "strings_prelude.hpp"
// After the promise about strings, which it uses.
#include <regex>

#ifdef FENKIT_DEFINE_STD_REGEX
#define FENKIT_REGEX template
#define FENKIT_REGEX_MEMBER template
#else
#define FENKIT_REGEX template <>
#define FENKIT_REGEX_MEMBER FENKIT_REGEX FENKIT_REGEX
#endif

// clang-format off
namespace std {
FENKIT_REGEX regex::basic_regex(const char*, flag_type);
FENKIT_REGEX_MEMBER regex::basic_regex(const string&, flag_type);
FENKIT_REGEX bool regex_match(const string&, const regex&, regex_constants::match_flag_type);
FENKIT_REGEX bool regex_search(const string&, const regex&, regex_constants::match_flag_type);
}  // namespace std
// clang-format on

#endif
