#include "instructor/classroom/room.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sodium.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <set>

#include "instructor/classroom/http.hpp"
#include "instructor/classroom/limits.hpp"
#include "instructor/classroom/names.hpp"
#include "instructor/classroom/room_files.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

std::string randomText(std::string_view alphabet, size_t size) {
  if (sodium_init() < 0) {
    throw GraderFault("This machine has no source of random numbers.");
  }
  std::string text;
  while (text.size() < size) {
    text += alphabet[randombytes_uniform(static_cast<uint32_t>(alphabet.size()))];
  }
  return text;
}

std::string newSecret() {
  return randomText("0123456789abcdef", 32);
}

// No two of these look alike from the back of a room, and without vowels they spell nothing.
std::string newJoinCode() {
  return randomText("CDFHJKMNPRTWX3479", 7);
}

// A folder that is there already may hold someone else's work.
fs::path unusedFolder(const fs::path& parent, const std::string& name) {
  fs::path folder = parent / name;
  for (int number = 2; fs::exists(folder); number++) {
    folder = parent / fmt::format("{} ({})", name, number);
  }
  return folder;
}

Descriptor claimFolder(const fs::path& folder, const fs::path& state) {
  std::error_code error;
  if (fs::create_directories(folder, error)) {
    chmod(folder.c_str(), 0700);
  }
  for (const fs::path& part : {state / "accounts", folder / "students"}) {
    if (!error) {
      fs::create_directories(part, error);
    }
  }
  if (error || chmod(state.c_str(), 0700) != 0) {
    throw UsageError(fmt::format("Cannot keep the room in {}: {}.", folder.string(),
                                 error ? error.message() : "it is someone else's"));
  }
  Descriptor lock(open(state.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw UsageError("A classroom is running in " + folder.string() + " already.");
  }
  syncToDisk(folder);
  return lock;
}

}  // namespace

LockedWork Member::lockWork(const Assignment& assignment) {
  std::unique_lock lock(mutex_);
  if (removed_) {
    throw HttpError(401, "This student is no longer in the room.");
  }
  LockedWork work{{assignment, folder / assignment.subfolder}, std::move(lock)};
  if (assignment.isWarmUps()) {
    work.addMissingStubs();  // Only those who open the warm-ups get their files.
  }
  return work;
}

Room::Room(const Assignment& assignment, const fs::path& folder, const std::string& code,
           Strings roster)
    : assignment_(assignment),
      folder_(folder),
      state_(folder / ".classroom"),
      roster_(std::move(roster)),
      folderLock_(claimFolder(folder_, state_)) {
  if (!fs::exists(state_ / "settings.json")) {
    upgradeRoom(folder_);
  }
  loadSettings(code);
  loadAccounts();
}

void Room::loadSettings(const std::string& code) {
  RoomSettings settings{newJoinCode(), newSecret()};
  try {
    if (fs::exists(state_ / "settings.json")) {
      const Json kept = readRoomFile(state_ / "settings.json");
      if (kept.at("format") > kRoomFormat) {
        throw UsageError(folder_.string() + " holds a room of a later fenkit.");
      }
      if (const std::string title = kept.at("assignment"); title != assignment_.title) {
        throw UsageError(fmt::format("{} holds a room for {}, not for {}. Name another folder.",
                                     folder_.string(), title, assignment_.title));
      }
      settings = {kept.at("code"), kept.at("projector_key"), kept.at("closed"),
                  kept.at("replaced_codes")};
    }
  } catch (const Json::exception&) {
    settings.closed = true;
    notes_.emplace_back("The room's settings were damaged. The projector has a new link.");
  }
  if (hasItem(settings.replacedCodes, folded(code))) {
    notes_.emplace_back("The code given with --code is not used: a new join code has replaced it.");
  } else if (!code.empty()) {
    settings.code = code;
  }
  store(settings);
  const Json key = readRoomFile(state_ / "room.json")["teacher_key"];
  const std::string kept = key.is_string() ? key.get<std::string>() : "";
  teacherKey_ = kept.empty() ? newSecret() : kept;
  writeRoomFile(state_ / "room.json", {{"teacher_key", teacherKey_}});
}

void Room::loadAccounts() {
  std::set<fs::path> unclaimed;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / "students")) {
    if (entry.is_directory() && !entry.path().filename().string().starts_with('.')) {
      unclaimed.insert(entry.path());
    }
  }
  Strings damaged;
  for (const fs::directory_entry& entry : fs::directory_iterator(state_ / "accounts")) {
    if (entry.path().extension() != ".json") {
      continue;
    }
    const std::string id = entry.path().stem();
    try {
      const Json kept = readRoomFile(entry.path());
      const fs::path work = folder_ / "students" / kept.at("folder").get<std::string>();
      enrol(std::make_shared<Member>(id, kept.at("name"), work), kept.at("token_hash"));
      unclaimed.erase(work);
      WorkFolder(assignment_, work).addMissingStubs();
    } catch (const Json::exception&) {
      damaged.push_back(id);
    } catch (const std::exception& problem) {
      notes_.push_back("One student's work cannot be opened. " + printable(problem.what()));
    }
  }
  for (const std::string& id : damaged) {
    fs::rename(fileOf("accounts", id), state_ / "accounts" / (id + ".damaged"));
  }
  // The id brings back the last verdict and the browser's drafts, if it is clear whose it was.
  for (const fs::path& work : unclaimed) {
    recoverWork(work, damaged.size() == 1 && unclaimed.size() == 1 ? damaged[0] : newSecret());
  }
  for (auto& [id, account] : accounts_) {
    try {
      account.progress = readRoomFile(fileOf("verdicts", id)).at("progress");
    } catch (const Json::exception&) {
      account.progress = {};  // The next check makes it anew.
    }
  }
}

// Gives work that has no account a new one, which no link opens yet.
void Room::recoverWork(const fs::path& work, const std::string& id) {
  std::string name = printableName(work.filename().string());
  for (const std::string& listed : roster_) {
    name = folderNameFor(listed) == work.filename() ? listed : name;
  }
  name += isTaken(name) ? " (recovered)" : "";
  store(std::make_shared<Member>(id, name, work), "");
  notes_.push_back("The account of " + name +
                   " was damaged or missing. The work is kept: make a new private link for it.");
}

// The two store() write first, so that memory never has what the disk lacks.
void Room::store(const RoomSettings& settings) {
  writeRoomFile(state_ / "settings.json", {{"assignment", assignment_.title},
                                           {"code", settings.code},
                                           {"projector_key", settings.projectorKey},
                                           {"closed", settings.closed},
                                           {"replaced_codes", settings.replacedCodes}});
  const std::lock_guard lock(mutex_);
  settings_ = settings;
}

void Room::store(const SharedMember& member, const std::string& tokenHash) {
  writeRoomFile(fileOf("accounts", member->id), {{"name", member->name},
                                                 {"folder", member->folder.filename().string()},
                                                 {"token_hash", tokenHash}});
  enrol(member, tokenHash);
}

void Room::enrol(const SharedMember& member, const std::string& tokenHash) {
  const std::lock_guard lock(mutex_);
  Account& account = accounts_[member->id];
  account = {member, folded(member->name), tokenHash, account.progress};
}

RoomSettings Room::settings() {
  const std::lock_guard lock(mutex_);
  return settings_;
}

void Room::setClosed(bool closed) {
  const std::lock_guard lock(changing_);
  RoomSettings changed = settings();
  changed.closed = closed;
  store(changed);
}

void Room::changeCode() {
  const std::lock_guard lock(changing_);
  RoomSettings changed = settings();
  changed.replacedCodes.push_back(folded(std::exchange(changed.code, newJoinCode())));
  store(changed);
}

bool Room::isTaken(const std::string& name) {
  const std::string key = folded(name);
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(accounts_,
                             [&](const auto& entry) { return entry.second.foldedName == key; });
}

std::optional<Strings> Room::absent() {
  Strings names = roster_;
  std::erase_if(names, [&](const std::string& name) { return isTaken(name); });
  return roster_.empty() ? std::nullopt : std::optional(names);
}

std::string Room::join(const std::string& typedName) {
  std::string name = tidyName(typedName);
  if (!roster_.empty()) {
    const auto listed = std::ranges::find_if(
        roster_, [&](const std::string& each) { return folded(each) == folded(name); });
    if (listed == roster_.end()) {
      throw HttpError(400, "That name is not on the teacher's list.");
    }
    name = *listed;
  }
  const std::lock_guard lock(changing_);
  if (isTaken(name)) {
    throw HttpError(409,
                    "Someone has joined under that name. If it was you, open your private link, "
                    "or ask the teacher for a new one.");
  }
  if (accounts_.size() >= kMostStudents) {
    throw HttpError(503, fmt::format("The room is full: it takes {} students.", kMostStudents));
  }
  const auto member = std::make_shared<Member>(
      newSecret(), name, unusedFolder(folder_ / "students", folderNameFor(name)));
  std::string token = newSecret();
  member->lastSeen = std::time(nullptr);
  try {
    WorkFolder(assignment_, member->folder).addMissingStubs();
    store(member, hashOf(token));
  } catch (const std::exception&) {
    fs::remove_all(member->folder);
    throw;
  }
  return token;
}

std::string Room::renewToken(const SharedMember& member) {
  const LockedWork work = member->lockWork(assignment_);
  std::string token = newSecret();
  work.addMissingStubs();
  store(member, hashOf(token));
  return token;
}

void Room::remove(Member& member) {
  const LockedWork work = member.lockWork(assignment_);
  const std::lock_guard changing(changing_);
  fs::create_directories(folder_ / "removed");
  if (fs::exists(member.folder)) {
    fs::rename(member.folder, unusedFolder(folder_ / "removed", member.folder.filename()));
  }
  fs::remove(fileOf("accounts", member.id));
  fs::remove(fileOf("verdicts", member.id));
  for (const char* changed : {".", "removed", "students", ".classroom/accounts"}) {
    syncToDisk(folder_ / changed);
  }
  member.removed_ = true;
  const std::lock_guard lock(mutex_);
  accounts_.erase(member.id);
}

SharedMember Room::ownerOf(const std::string& token) {
  const std::string hash = hashOf(token);
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(
      accounts_, [&](const auto& entry) { return entry.second.tokenHash == hash; });
  return found == accounts_.end() ? nullptr : found->second.member;
}

Account Room::account(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const auto found = accounts_.find(id);
  if (found == accounts_.end()) {
    throw HttpError(404, "This student is no longer in the room.");
  }
  return found->second;
}

std::vector<Account> Room::accounts() {
  const std::lock_guard lock(mutex_);
  std::vector<Account> all;
  all.reserve(accounts_.size());
  for (const auto& [id, account] : accounts_) {
    all.push_back(account);
  }
  return all;
}

void Room::keepVerdict(const Member& member, const Progress& progress, const Json& verdict) {
  writeRoomFile(fileOf("verdicts", member.id), {{"progress", progress}, {"verdict", verdict}});
  const std::lock_guard lock(mutex_);
  accounts_.at(member.id).progress = progress;
}

// One that cannot be read costs only a new check.
Json Room::verdictOf(const Member& member) const {
  return readRoomFile(fileOf("verdicts", member.id))["verdict"];
}

}  // namespace fenkit
