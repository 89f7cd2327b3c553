#pragma once

// toml++ 3.3 asserts on some broken files, such as "[!", just before it would report them.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>
