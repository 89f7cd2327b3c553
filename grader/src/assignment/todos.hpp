// A stub marks where each step is to be written, with a comment `TODO(step)`.
#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

// The functions in which `stub` has a TODO for `step`, or for any step if that is empty.
Strings functionsWithTodo(const std::string& stub, const std::string& step);

// Comments and spacing aside. False if the step has none.
bool areItsTodosUntouched(const Step& step, const Assignment& assignment, const Files& files);

}  // namespace fenkit
