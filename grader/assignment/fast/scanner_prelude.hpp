#include "boost_regex_prelude.hpp"
// After the promise about Boost.Regex, which it uses.
#include "Scanner.hpp"
