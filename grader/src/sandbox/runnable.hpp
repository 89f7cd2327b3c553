#pragma once

#include "sandbox/workspace.hpp"

namespace fenkit {

constexpr int kSanitizerExitCode = 86;

// A built program, with all that it needs to start.
struct Runnable {
  static constexpr const char* kSharedObjectName = "./solution.so";

  std::string bytes;
  std::string sharedObject;  // If it was linked with one. Another may take its place.
  std::map<std::string, fs::path>
      libraries;                // By the name that each one's folder has in a workspace.
  Strings environment;          // The first is the path of libraries.
  const Files* data = nullptr;  // What it finds in its working folder.

  void installIn(Workspace& workspace, const std::string& name = "program") const {
    workspace.add(name, bytes, true);
    if (data != nullptr) {
      workspace.addData(*data);
    }
    if (!sharedObject.empty()) {
      workspace.add(kSharedObjectName, sharedObject);
    }
    for (const auto& [folder, library] : libraries) {
      workspace.share(folder, library.parent_path());
    }
  }
};

}  // namespace fenkit
