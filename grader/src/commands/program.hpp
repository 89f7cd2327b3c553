// What each of fenkit's programs needs around its work.
#pragma once

#include <functional>
#include <string>

namespace fenkit {

// The whole of a main(): calls `program`, and turns what it throws into a message and an exit code.
int runAsMain(const std::function<int()>& program);

// How the user starts this program: "grader/fenkit" or "fenkit".
std::string commandName();

void print(std::string_view text);

}  // namespace fenkit
