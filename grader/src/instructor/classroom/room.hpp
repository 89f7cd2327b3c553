// Who is in the room, and its secrets. All of it is on disk before a request is answered, so a
// server that was killed starts again where it was:
//
//   students/NAME/   the work            removed/NAME/   the work of those who were removed
//   .classroom/      room.json, and a file for each student in accounts/ and in verdicts/
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "instructor/classroom/standing.hpp"
#include "instructor/classroom/work_folder.hpp"

namespace fenkit {

struct RoomSettings {
  std::string code;
  std::string teacherKey;
  std::string projectorKey;  // It opens no page with names.
  bool closed = false;
};

struct Member {
  Member(std::string newId, std::string newName, WorkFolder folder)
      : id(std::move(newId)), name(std::move(newName)), work(std::move(folder)) {}

  // Hold it to use `work`. Throws an HttpError if the student has been removed.
  std::unique_lock<std::mutex> lockWork();

  const std::string id;
  const std::string name;
  const WorkFolder work;
  std::atomic<int64_t> lastSeen = 0;

 private:
  friend class Room;
  std::mutex mutex_;
  bool removed_ = false;
};
using SharedMember = std::shared_ptr<Member>;

// Safe to use from several threads. What it refuses, it refuses with an HttpError.
class Room {
 public:
  // Without a `code`, a new room makes one up and an old one keeps its own. With a roster, only
  // its names may join. Throws a UsageError if the folder cannot serve.
  Room(const Assignment& assignment, const fs::path& folder, const std::string& code,
       Strings roster);

  RoomSettings settings();
  void setClosed(bool closed);
  void changeCode();

  // Those of the roster who have not joined. Nothing without a roster.
  std::optional<Strings> absent();
  // These two return the student's token. Only its hash is kept.
  std::string join(const std::string& typedName);
  std::string renewToken(const Member& member);
  void remove(Member& member);

  // Null if it is no one's.
  SharedMember ownerOf(const std::string& token);
  SharedMember member(const std::string& id);
  std::vector<std::pair<SharedMember, Standing>> members();

  // The last verdict, as the pages show it, or null. Hold lockWork() for these.
  void keepVerdict(const Member& member, const Record& record, const Value& verdict);
  Value verdictOf(const Member& member) const;

 private:
  struct Account {
    SharedMember member;
    std::string foldedName;
    std::string tokenHash;
    Standing standing;
  };

  void loadSettings(const std::string& code);
  void loadAccounts();
  void store(const RoomSettings& settings);
  void store(const Account& account);
  Account& accountOf(const std::string& id);
  bool isTaken(const std::string& foldedName) const;

  const Assignment& assignment_;
  const fs::path folder_;
  const fs::path state_;
  const Strings roster_;
  Descriptor folderLock_;
  std::mutex mutex_;
  RoomSettings settings_;
  std::map<std::string, Account> accounts_;  // By id.
  std::map<std::string, SharedMember> byTokenHash_;
};

}  // namespace fenkit
