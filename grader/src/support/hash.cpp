#include "support/hash.hpp"

#include <fcntl.h>
#include <sodium.h>
#include <unistd.h>

#include "support/errors.hpp"

namespace fenkit {
namespace {

class Hasher {
 public:
  Hasher() {
    static const bool ready = sodium_init() >= 0;
    if (!ready) {
      throw GraderFault("libsodium did not start.");
    }
    crypto_generichash_init(&state_, nullptr, 0, kHashSize / 2);
  }

  Hasher& add(std::string_view bytes) {
    crypto_generichash_update(&state_, reinterpret_cast<const unsigned char*>(bytes.data()),
                              bytes.size());
    return *this;
  }

  std::string finish() {
    unsigned char digest[kHashSize / 2];
    crypto_generichash_final(&state_, digest, sizeof digest);
    char hex[kHashSize + 1];
    return sodium_bin2hex(hex, sizeof hex, digest, sizeof digest);
  }

 private:
  crypto_generichash_state state_{};
};

}  // namespace

std::string hashOf(std::string_view bytes) {
  return Hasher().add(bytes).finish();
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
  return Hasher().add(key).add(bytes).finish().append(bytes);
}

std::optional<std::string> unsealed(const std::string& key, std::string_view stored) {
  const std::string bytes(stored.substr(std::min(stored.size(), kHashSize)));
  return stored.starts_with(Hasher().add(key).add(bytes).finish()) ? std::optional(bytes)
                                                                   : std::nullopt;
}

std::string hashOfFileAt(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  char block[65536];
  Hasher hasher;
  for (ssize_t count = 0; (count = read(file.get(), block, sizeof block)) > 0;) {
    hasher.add({block, static_cast<size_t>(count)});
  }
  return hasher.finish();
}

}  // namespace fenkit
