#pragma once

#include "sandbox/workspace.hpp"

namespace fenkit {

constexpr int kSanitizerExitCode = 86;

// A built program, with all that it needs to start.
struct Runnable {
  std::string bytes;
  std::map<std::string, fs::path> libraryFolders;  // By the name that each has in a workspace.
  Strings environment;

  void installIn(Workspace& workspace, const std::string& name = "program") const {
    workspace.add(name, bytes, true);
    for (const auto& [seenAs, folder] : libraryFolders) {
      workspace.share(seenAs, folder);
    }
  }
};

}  // namespace fenkit
