#pragma once

#include <string>

namespace fenkit {

// A BPF program that stands in for the namespaces that Tier::UnprivilegedUser lacks.
std::string compileSyscallFilter();

}  // namespace fenkit
