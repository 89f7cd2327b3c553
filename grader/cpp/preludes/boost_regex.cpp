#define FENKIT_DEFINE_BOOST_REGEX
#include "boost_regex_prelude.hpp"
