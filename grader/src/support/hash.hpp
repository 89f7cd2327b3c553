#pragma once

#include <string>
#include <string_view>

#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

constexpr size_t kHashSize = 32;

// 32 hex digits of BLAKE2b. Students choose what is hashed, so it must resist collisions.
std::string hashOf(std::string_view bytes);

// Where one part ends and the next begins counts too.
std::string hashOfParts(const Strings& parts);
std::string hashOfFiles(const Files& files);
// For what is kept on disk under `key`: unsealed() gives nothing if it has been damaged or moved.
std::string sealed(const std::string& key, std::string_view bytes);
std::optional<std::string> unsealed(const std::string& key, std::string_view stored);

// The same as hashOf(), a block at a time. A file that cannot be read counts as empty.
std::string hashOfFileAt(const fs::path& path);

}  // namespace fenkit
