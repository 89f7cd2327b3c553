#define FENKIT_DEFINE_STRINGS
#include "strings_prelude.hpp"
