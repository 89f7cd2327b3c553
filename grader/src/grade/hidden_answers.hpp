#pragma once

#include "build/builder.hpp"
#include "grade/plan.hpp"

namespace fenkit {

// Completes the plan with what the reference does on the hidden cases that have no expected values.
// Those are kept in the cache under `key`.
void addHiddenAnswers(Plan& plan, Builder& builder, const Sandbox& sandbox, const Cache& cache,
                      const std::string& key);

}  // namespace fenkit
