// Who is in the room, and its secrets. All of it is on disk before a request is answered, so a
// server that was killed starts again where it was. room_files.hpp has the layout.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "instructor/classroom/progress.hpp"
#include "instructor/classroom/work_folder.hpp"

namespace fenkit {

struct RoomSettings {
  std::string code;
  std::string projectorKey;  // It opens no page with names.
  bool closed = false;
  Strings replacedCodes = {};  // Folded. They may be known to someone who was removed.
};

// Nothing else uses the student's files for as long as this lives.
struct LockedWork : WorkFolder {
  std::unique_lock<std::mutex> lock;
};

struct Member {
  Member(std::string newId, std::string newName, fs::path path)
      : id(std::move(newId)), name(std::move(newName)), folder(std::move(path)) {}

  // For the assignment or for its warm-ups. Throws an HttpError if the student has been removed.
  LockedWork lockWork(const Assignment& assignment);

  const std::string id;
  const std::string name;
  const fs::path folder;
  std::atomic<int64_t> lastSeen = 0;

 private:
  friend class Room;
  std::mutex mutex_;
  bool removed_ = false;
};
using SharedMember = std::shared_ptr<Member>;

struct Account {
  SharedMember member;
  std::string foldedName;
  std::string tokenHash;  // Empty if it was lost, until the teacher makes a new link.
  Progress progress;
};

// Safe to use from several threads. What it refuses, it refuses with an HttpError.
class Room {
 public:
  // Without a `code`, a new room makes one up and an old one keeps its own. With a roster, only
  // its names may join. Throws a UsageError if the folder cannot serve.
  Room(const Assignment& assignment, const fs::path& folder, const std::string& code,
       Strings roster);

  // What the teacher should know about how the room was found.
  const Strings& notes() const { return notes_; }
  const std::string& teacherKey() const { return teacherKey_; }
  RoomSettings settings();
  void setClosed(bool closed);
  void changeCode();

  // Those of the roster who have not joined. Nothing without a roster.
  std::optional<Strings> absent();
  // These two return the student's token. Only its hash is kept.
  std::string join(const std::string& typedName);
  std::string renewToken(const SharedMember& member);
  void remove(Member& member);

  // Null if it is no one's.
  SharedMember ownerOf(const std::string& token);
  Account account(const std::string& id);
  std::vector<Account> accounts();

  // The last verdict, as the pages show it, or null. Hold lockWork() for these.
  void keepVerdict(const Member& member, const Progress& progress, const Json& verdict);
  Json verdictOf(const Member& member) const;

 private:
  void loadSettings(const std::string& code);
  void loadAccounts();
  void recoverWork(const fs::path& work, const std::string& id);
  void store(const RoomSettings& settings);
  void store(const SharedMember& member, const std::string& tokenHash);
  void enrol(const SharedMember& member, const std::string& tokenHash);
  bool isTaken(const std::string& name);
  fs::path fileOf(const char* folder, const std::string& id) const {
    return state_ / folder / (id + ".json");
  }

  const Assignment& assignment_;
  const fs::path folder_;
  const fs::path state_;
  const Strings roster_;
  Descriptor folderLock_;
  Strings notes_;
  std::string teacherKey_;
  // Held to change the settings or who is here, while the disk is waited for. Readers need not.
  std::mutex changing_;
  std::mutex mutex_;  // Guards all below.
  RoomSettings settings_;
  std::map<std::string, Account> accounts_;  // By id.
};

}  // namespace fenkit
