// Decides which of several uploaded files is the one that the student meant.
#pragma once

#include "support/text.hpp"

namespace fenkit {

struct Candidate {
  std::string path;
  std::string text;
  bool exactName;
  bool untouched;  // Still the stub.
};

// Those that no other is more likely than. More than one means that they differ, and that only
// the student can tell. `home` is the folder of the files chosen so far, if any.
std::vector<Candidate> likeliest(std::vector<Candidate> candidates, const std::string* home);

// A build folder, a backup or the like.
bool isInSideFolder(const std::string& path);

// Is `path` anywhere below `folder`? The empty folder is the top.
bool isBelow(const std::string& path, const std::string& folder);

}  // namespace fenkit
