// Declared specialisations, as in boost_regex_prelude.hpp.
#ifndef FENKIT_STD_REGEX_PRELUDE_HPP
#define FENKIT_STD_REGEX_PRELUDE_HPP

#include "strings_prelude.hpp"
// After the promise about strings, which it uses.
#include <regex>

#ifdef FENKIT_DEFINE_STD_REGEX
#define FENKIT_REGEX template
#else
#define FENKIT_REGEX template <>
#endif

// clang-format off
namespace std {
template <> regex::basic_regex(const char*, flag_type);
template <> template <> regex::basic_regex(const string&, flag_type);
FENKIT_REGEX bool regex_match(const string&, const regex&, regex_constants::match_flag_type);
FENKIT_REGEX bool regex_search(const string&, const regex&, regex_constants::match_flag_type);
}  // namespace std
// clang-format on

#ifdef FENKIT_DEFINE_STD_REGEX
#include "remembered_regex.hpp"
FENKIT_REMEMBER_REGEXES(std)
#endif

#endif
