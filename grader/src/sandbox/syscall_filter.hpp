#pragma once

#include <string>

namespace fenkit {

// A BPF program that forbids what no solution needs. Under it no process can send SIGKILL, so that
// signal always comes from the machine.
std::string compileSyscallFilter();

}  // namespace fenkit
