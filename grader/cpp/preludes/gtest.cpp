#define FENKIT_DEFINE_GTEST
#include "gtest_prelude.hpp"
