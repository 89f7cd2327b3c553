#pragma once

#include <functional>

#include "support/text.hpp"

namespace fenkit {

// Hears of each claim that `verify` checks, one at a time. It holds if there are no problems.
using ClaimListener = std::function<void(const std::string& claim, const Strings& problems)>;

}  // namespace fenkit
