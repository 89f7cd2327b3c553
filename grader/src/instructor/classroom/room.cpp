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
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr int kRoomFormat = 1;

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

void writeRoomFile(const fs::path& path, Value value) {
  writeFileAtomically(path, toJson(value.set("format", kRoomFormat)) + "\n");
}

Value readRoomFile(const fs::path& path) {
  Value value = parseJson(readFile(path)).value_or(Value());
  if (value["format"].integer() != kRoomFormat) {
    throw UsageError(path.string() +
                     " is damaged, or from a later fenkit. Move it away to go on without it.");
  }
  return value;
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
  if (!error) {
    fs::create_directories(state / "accounts", error);
  }
  if (error || chmod(state.c_str(), 0700) != 0) {
    throw UsageError(fmt::format("Cannot keep the room in {}: {}.", folder.string(),
                                 error ? error.message() : "it is someone else's"));
  }
  Descriptor lock(open(state.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw UsageError("A classroom is running in " + folder.string() + " already.");
  }
  return lock;
}

}  // namespace

std::unique_lock<std::mutex> Member::lockWork() {
  std::unique_lock lock(mutex_);
  if (removed_) {
    throw HttpError(401, "This student is no longer in the room.");
  }
  return lock;
}

Room::Room(const Assignment& assignment, const fs::path& folder, const std::string& code,
           Strings roster)
    : assignment_(assignment),
      folder_(folder),
      state_(folder / ".classroom"),
      roster_(std::move(roster)),
      folderLock_(claimFolder(folder_, state_)) {
  loadSettings(code);
  loadAccounts();
}

void Room::loadSettings(const std::string& code) {
  RoomSettings settings{newJoinCode(), newSecret(), newSecret()};
  if (fs::exists(state_ / "room.json")) {
    const Value kept = readRoomFile(state_ / "room.json");
    if (kept["assignment"].text() != assignment_.title) {
      throw UsageError(fmt::format("{} holds a room for {}, not for {}. Name another folder.",
                                   folder_.string(), kept["assignment"].text(), assignment_.title));
    }
    const auto textOr = [&](const char* key, const std::string& fresh) {
      return kept[key].text().empty() ? fresh : kept[key].text();
    };
    settings = {textOr("code", settings.code), textOr("teacher_key", settings.teacherKey),
                textOr("projector_key", settings.projectorKey), kept["closed"].flag()};
  }
  settings.code = code.empty() ? settings.code : code;
  store(settings);
}

void Room::loadAccounts() {
  fs::create_directories(folder_ / "students");
  for (const fs::directory_entry& entry : fs::directory_iterator(state_ / "accounts")) {
    if (entry.path().extension() == ".json") {
      const Value kept = readRoomFile(entry.path());
      const auto member = std::make_shared<Member>(
          entry.path().stem().string(), kept["name"].text(),
          WorkFolder(assignment_, folder_ / "students" / kept["folder"].text()));
      member->work.addMissingStubs();
      accounts_[member->id] = {member, folded(member->name), kept["token_hash"].text(),
                               standingFrom(kept["standing"])};
      byTokenHash_[kept["token_hash"].text()] = member;
    }
  }
}

// The two store() write first, so that memory never has what the disk lacks.
void Room::store(const RoomSettings& settings) {
  writeRoomFile(state_ / "room.json", Value::table()
                                          .set("assignment", assignment_.title)
                                          .set("code", settings.code)
                                          .set("teacher_key", settings.teacherKey)
                                          .set("projector_key", settings.projectorKey)
                                          .set("closed", settings.closed));
  settings_ = settings;
}

void Room::store(const Account& account) {
  const Member& member = *account.member;
  writeRoomFile(state_ / "accounts" / (member.id + ".json"),
                Value::table()
                    .set("name", member.name)
                    .set("folder", member.work.path().filename().string())
                    .set("token_hash", account.tokenHash)
                    .set("standing", toValue(account.standing)));
  byTokenHash_.erase(accounts_[member.id].tokenHash);
  byTokenHash_[account.tokenHash] = account.member;
  accounts_[member.id] = account;
}

RoomSettings Room::settings() {
  const std::lock_guard lock(mutex_);
  return settings_;
}

void Room::setClosed(bool closed) {
  const std::lock_guard lock(mutex_);
  RoomSettings settings = settings_;
  settings.closed = closed;
  store(settings);
}

void Room::changeCode() {
  const std::lock_guard lock(mutex_);
  RoomSettings settings = settings_;
  settings.code = newJoinCode();
  store(settings);
}

Room::Account& Room::accountOf(const std::string& id) {
  const auto found = accounts_.find(id);
  if (found == accounts_.end()) {
    throw HttpError(404, "This student is no longer in the room.");
  }
  return found->second;
}

bool Room::isTaken(const std::string& foldedName) const {
  return std::any_of(accounts_.begin(), accounts_.end(),
                     [&](const auto& entry) { return entry.second.foldedName == foldedName; });
}

std::optional<Strings> Room::absent() {
  if (roster_.empty()) {
    return std::nullopt;
  }
  std::set<std::string> present;
  for (const auto& [member, standing] : members()) {
    present.insert(folded(member->name));
  }
  Strings names = roster_;
  std::erase_if(names, [&](const std::string& name) { return present.contains(folded(name)); });
  return names;
}

std::string Room::join(const std::string& typedName) {
  std::string name = tidyName(typedName);
  const std::string key = folded(name);
  if (!roster_.empty()) {
    const auto listed = std::find_if(roster_.begin(), roster_.end(),
                                     [&](const std::string& each) { return folded(each) == key; });
    if (listed == roster_.end()) {
      throw HttpError(400, "That name is not on the teacher's list.");
    }
    name = *listed;
  }
  const std::lock_guard lock(mutex_);
  if (isTaken(key)) {
    throw HttpError(409,
                    "Someone has joined under that name. If it was you, open your private link, "
                    "or ask the teacher for a new one.");
  }
  if (accounts_.size() >= kMostStudents) {
    throw HttpError(503, fmt::format("The room is full: it takes {} students.", kMostStudents));
  }
  const auto member = std::make_shared<Member>(
      newSecret(), name,
      WorkFolder(assignment_, unusedFolder(folder_ / "students", folderNameFor(name))));
  std::string token = newSecret();
  member->lastSeen = std::time(nullptr);
  try {
    member->work.addMissingStubs();
    store(Account{member, key, hashOf(token), {}});
  } catch (const GraderFault&) {
    fs::remove_all(member->work.path());
    throw;
  }
  return token;
}

std::string Room::renewToken(const Member& member) {
  const std::lock_guard lock(mutex_);
  Account account = accountOf(member.id);
  std::string token = newSecret();
  account.tokenHash = hashOf(token);
  store(account);
  return token;
}

void Room::remove(Member& member) {
  const std::unique_lock work = member.lockWork();
  const std::lock_guard lock(mutex_);
  fs::create_directories(folder_ / "removed");
  if (const fs::path& from = member.work.path(); fs::exists(from)) {
    fs::rename(from, unusedFolder(folder_ / "removed", from.filename()));
  }
  fs::remove(state_ / "accounts" / (member.id + ".json"));
  fs::remove(state_ / "verdicts" / (member.id + ".json"));
  member.removed_ = true;
  byTokenHash_.erase(accountOf(member.id).tokenHash);
  accounts_.erase(member.id);
}

SharedMember Room::ownerOf(const std::string& token) {
  const std::string hash = hashOf(token);
  const std::lock_guard lock(mutex_);
  const auto found = byTokenHash_.find(hash);
  return found == byTokenHash_.end() ? nullptr : found->second;
}

SharedMember Room::member(const std::string& id) {
  const std::lock_guard lock(mutex_);
  return accountOf(id).member;
}

std::vector<std::pair<SharedMember, Standing>> Room::members() {
  const std::lock_guard lock(mutex_);
  std::vector<std::pair<SharedMember, Standing>> all;
  all.reserve(accounts_.size());
  for (const auto& [id, account] : accounts_) {
    all.emplace_back(account.member, account.standing);
  }
  return all;
}

void Room::keepVerdict(const Member& member, const Record& record, const Value& verdict) {
  writeRoomFile(state_ / "verdicts" / (member.id + ".json"), verdict);
  const std::lock_guard lock(mutex_);
  Account account = accountOf(member.id);
  account.standing = standingAfter(account.standing, record, std::time(nullptr));
  store(account);
}

// One that cannot be read costs only a new check.
Value Room::verdictOf(const Member& member) const {
  const std::optional<Value> kept =
      parseJson(tryReadFile(state_ / "verdicts" / (member.id + ".json")).value_or(""));
  return kept && (*kept)["format"].integer() == kRoomFormat ? *kept : Value();
}

}  // namespace fenkit
