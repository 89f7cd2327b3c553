#include "support/hash.hpp"

#include <fcntl.h>
#include <sodium.h>
#include <unistd.h>

#include "support/errors.hpp"

namespace fenkit {

std::string hashOf(std::string_view bytes) {
  static const bool ready = sodium_init() >= 0;
  if (!ready) {
    throw GraderFault("libsodium did not start.");
  }
  unsigned char digest[16];
  crypto_generichash(digest, sizeof digest, reinterpret_cast<const unsigned char*>(bytes.data()),
                     bytes.size(), nullptr, 0);
  char hex[2 * sizeof digest + 1];
  return sodium_bin2hex(hex, sizeof hex, digest, sizeof digest);
}

std::string hashOfParts(const Strings& parts) {
  std::string digests;
  for (const std::string& part : parts) {
    digests += hashOf(part);
  }
  return hashOf(digests);
}

std::string hashOfFiles(const Files& files) {
  std::string digests;
  for (const auto& [name, bytes] : files) {
    digests += hashOf(name) + hashOf(bytes);
  }
  return hashOf(digests);
}

std::string sealed(const std::string& key, std::string_view bytes) {
  return hashOf(key + std::string(bytes)).append(bytes);
}

std::optional<std::string> unsealed(const std::string& key, std::string_view stored) {
  const std::string bytes(stored.substr(std::min(stored.size(), kHashSize)));
  return stored.starts_with(hashOf(key + bytes)) ? std::optional(bytes) : std::nullopt;
}

std::string hashOfFileAt(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::string block(size_t{1} << 20, '\0');
  std::string digests;
  for (ssize_t count = 0; (count = read(file.get(), block.data(), block.size())) > 0;) {
    digests += hashOf({block.data(), static_cast<size_t>(count)});
  }
  return hashOf(digests);
}

}  // namespace fenkit
