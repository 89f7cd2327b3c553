#pragma once

#include "build/builder.hpp"
#include "judge/record.hpp"
#include "run/runner.hpp"

namespace fenkit {

// Throws a UsageError that says how to install it, if there is none.
fs::path findDebugger();

// What it takes to run a visible case of `step` again.
Request requestBehind(const Failure& failure, const Step& step, const Assignment& assignment);

// Builds the step's program with full debug information. Then gives the terminal to gdb, stopped
// where the student does that step, with `request` as the case. The program runs in no sandbox.
void debugCase(Builder& builder, const Submission& submission, const Step& step,
               const Request& request, const std::string& failure, const std::string& help);

}  // namespace fenkit
