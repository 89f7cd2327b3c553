#include "boost_regex_prelude.hpp"
#define FENKIT_SCANNER_IS_PREBUILT
#include "Scanner.hpp"
