#include "strings_prelude.hpp"
// After the promise about strings, which it uses.
#include <gtest/gtest.h>
