#pragma once

#include "commands/dispatch.hpp"

namespace fenkit {

std::vector<Command> instructorCommands();

}  // namespace fenkit
