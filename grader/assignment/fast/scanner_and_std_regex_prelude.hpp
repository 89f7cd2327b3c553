#include "scanner_prelude.hpp"
#include "std_regex_prelude.hpp"
