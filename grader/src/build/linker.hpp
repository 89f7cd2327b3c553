#pragma once

#include "build/project.hpp"

namespace fenkit {

constexpr int kSanitizerExitCode = 86;

// Of `spares`, by source name, only those that the other objects need are linked.
Executable linkObjects(Compiler& compiler, const std::vector<Object>& objects,
                       const std::vector<std::pair<std::string, Object>>& spares,
                       const Strings& libraries, bool plain);

// Puts the executable into a workspace under `name`. Gives the environment that it needs there.
Strings install(const Executable& executable, Compiler& compiler, Workspace& workspace,
                const std::string& name = "program");

}  // namespace fenkit
