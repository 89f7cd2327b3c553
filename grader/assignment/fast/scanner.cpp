// The runtime for Boost.Regex and the Scanner.
#define FENKIT_DEFINE_BOOST_REGEX
#include "boost_regex_prelude.hpp"
// Its own includes come first, since the macro below must reach only the Scanner.
#include <climits>
#include <cstdlib>
#include <stdexcept>

#define inline
#include "Scanner.hpp"
