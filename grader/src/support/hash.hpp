#pragma once

#include <string>
#include <string_view>

#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

// 32 hex digits of BLAKE2b. Students choose what is hashed, so it must resist collisions.
std::string hashOf(std::string_view bytes);

// Where one part ends and the next begins counts too.
std::string hashOfParts(const Strings& parts);
std::string hashOfFiles(const Files& files);
// Reads a block at a time. A file that cannot be read counts as empty.
std::string hashOfFileAt(const fs::path& path);

}  // namespace fenkit
