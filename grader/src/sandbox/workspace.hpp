#pragma once

#include <sys/types.h>

#include <optional>
#include <shared_mutex>
#include <vector>

#include "sandbox/sandbox.hpp"

namespace fenkit {

// The one folder that a sandboxed process may write to, and its working directory.
class Workspace {
 public:
  struct Share {
    fs::path folder;
    std::string seenAs;
    Descriptor handle;  // For Tier::UnprivilegedUser, where it is inherited.
  };
  static constexpr int kFirstShareDescriptor = 10;

  explicit Workspace(const Sandbox& sandbox);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  void add(const std::string& name, std::string_view bytes, bool executable = false) const;
  void add(const Files& files) const;
  // The process may change these.
  void addData(const Files& files) const;
  // Shows `folder`, read-only, under `name`.
  void share(const std::string& name, const fs::path& folder);

  // Changes when a process leaves anything behind that the next one could find.
  std::string state() const;

  const Sandbox& sandbox() const { return sandbox_; }
  const fs::path& path() const { return folder_.path(); }
  const std::vector<Share>& shares() const { return shares_; }
  // Set if the sandbox switches user. No other live workspace has the same.
  std::optional<uid_t> user() const { return user_; }

  // A child that is forked while a program is being written holds it open for writing, and then
  // the program cannot be started. So forks take this shared, and such writes take it alone.
  static std::shared_mutex& forkLock();

 private:
  void reserveUser();
  std::vector<fs::path> strayFiles() const;

  const Sandbox& sandbox_;
  Descriptor userReservation_;
  std::optional<uid_t> user_;
  TempFolder folder_;
  std::vector<Share> shares_;
};

// Calls `work`, which runs programs. Where workspaces share /tmp and something was put there
// meanwhile, one program may have read or blocked another's file. `work` is then called again,
// while no other runs, and must use one thread.
void runUndisturbed(const Sandbox& sandbox, const std::function<void(bool alone)>& work);

}  // namespace fenkit
