// Chooses how submissions are shut in on this machine.
#pragma once

#include <optional>
#include <vector>

#include "support/cache.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

enum class Tier {
  Bubblewrap,
  UnprivilegedUser,  // As root in a container: another user, and file modes.
  LimitsOnly,
};

enum class Isolation { Required, IfPossible, Off };

struct SandboxPolicy {
  Isolation isolation = Isolation::Required;
  std::vector<fs::path> toolchain;  // Folders outside /usr that the compiler needs.
  std::vector<fs::path> secrets;    // Hidden even if they lie under /usr.
  bool canBeWaived = true;          // The command has --no-sandbox.
  const Cache* cache = nullptr;     // Remembers for some minutes that bubblewrap works.
};

// On $PATH, unless `name` has a slash.
std::optional<fs::path> findProgram(const std::string& name);

class Sandbox {
 public:
  // Throws a GraderFault that says how to fix it if isolation is required and cannot be had.
  explicit Sandbox(const SandboxPolicy& policy);

  Tier tier() const { return tier_; }
  bool isolates() const { return tier_ != Tier::LimitsOnly; }
  // Does each workspace get a user id of its own?
  bool switchesUser() const { return switchesUser_; }
  const fs::path& scratch() const { return scratch_.path(); }
  const Strings& bubblewrapCommand() const { return bubblewrapCommand_; }
  // The compiler's folders under /tmp. In bubblewrap, /tmp is the workspace.
  const std::vector<fs::path>& mountsInTmp() const { return mountsInTmp_; }
  // Empty unless isolation is required.
  const std::string& syscallFilter() const { return syscallFilter_; }

 private:
  // Each returns why it does not work, or nothing.
  std::optional<std::string> tryBubblewrap(const SandboxPolicy& policy);
  std::optional<std::string> tryUnprivilegedUser(const SandboxPolicy& policy);
  std::optional<std::string> tryToStart() const;
  std::optional<std::string> tryUnlessTriedLately(const Cache* cache) const;

  Tier tier_ = Tier::LimitsOnly;
  bool switchesUser_ = false;
  TempFolder scratch_;
  Strings bubblewrapCommand_;
  std::vector<fs::path> mountsInTmp_;
  std::string syscallFilter_;
};

}  // namespace fenkit
