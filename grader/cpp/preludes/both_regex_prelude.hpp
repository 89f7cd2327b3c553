#include "boost_regex_prelude.hpp"
#include "std_regex_prelude.hpp"
