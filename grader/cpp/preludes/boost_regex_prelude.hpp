// `extern template` would not do here: g++ still instantiates an inline function, and all that it
// calls, only to throw them away. A declared specialisation has the same symbol and no body.
#ifndef FENKIT_BOOST_REGEX_PRELUDE_HPP
#define FENKIT_BOOST_REGEX_PRELUDE_HPP

#include "strings_prelude.hpp"
// After the promise about strings, which it uses.
#include <boost/regex.hpp>

#ifdef FENKIT_DEFINE_BOOST_REGEX
#define FENKIT_BOOST template
#else
#define FENKIT_BOOST template <>
#endif

// clang-format off
namespace boost {
template <> regex::basic_regex(const char*, flag_type);
template <> template <> regex::basic_regex(const std::string&, flag_type);
FENKIT_BOOST regex::basic_regex();
FENKIT_BOOST regex::basic_regex(const basic_regex&);
FENKIT_BOOST regex::~basic_regex();
FENKIT_BOOST regex& regex::operator=(const basic_regex&);
FENKIT_BOOST smatch::match_results(const allocator_type&);
FENKIT_BOOST smatch::~match_results();
FENKIT_BOOST bool regex_match(const std::string&, const regex&, match_flag_type);
FENKIT_BOOST bool regex_match(const std::string&, smatch&, const regex&, match_flag_type);
FENKIT_BOOST bool regex_search(const std::string&, const regex&, match_flag_type);
FENKIT_BOOST bool regex_search(const std::string&, smatch&, const regex&, match_flag_type);
}  // namespace boost
// clang-format on

#ifdef FENKIT_DEFINE_BOOST_REGEX
#include "remembered_regex.hpp"
FENKIT_REMEMBER_REGEXES(boost)
#endif

#endif
