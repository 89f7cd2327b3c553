#define FENKIT_DEFINE_STD_REGEX
#include "std_regex_prelude.hpp"
