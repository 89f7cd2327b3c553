#include "instructor/classroom/room_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "instructor/classroom/copies.hpp"
#include "support/pattern.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// Format 1 kept each earlier version beside its file, as NAME.NUMBER.bak.
void upgradeCopies(const fs::path& work) {
  static const Pattern copyName(R"(^(.+)\.\d+\.bak\z)");
  std::multimap<fs::file_time_type, fs::path> byAge;
  for (const fs::directory_entry& entry : fs::directory_iterator(work)) {
    if (copyName.foundIn(entry.path().filename().string()) && entry.is_regular_file()) {
      byAge.emplace(entry.last_write_time(), entry.path());
    }
  }
  for (const auto& [age, path] : byAge) {
    struct stat status {};
    stat(path.c_str(), &status);
    const Files files = {{path.stem().stem(), plainText(readFile(path))}};
    Copies(work).keep({files, Copy::Reason::Replaced, std::nullopt, status.st_mtime});
    fs::remove(path);
  }
}

// It had the progress in the account, and a compile error only in the verdict's steps.
void upgradeAccount(const fs::path& accountPath, const fs::path& verdictPath) {
  Json account = readRoomFile(accountPath);
  if (account["format"] != 1) {
    return;
  }
  if (Json verdict = readRoomFile(verdictPath); verdict["format"] == 1) {
    Json error;
    for (Json& step : verdict["steps"]) {
      if (verdict["status"] == "does_not_compile" && error.is_null()) {
        error = step["error"];
      }
    }
    verdict.update({{"error", error}, {"set_aside", Json::array()}});
    writeRoomFile(verdictPath, {{"progress", account["standing"]}, {"verdict", verdict}});
  }
  account.erase("standing");
  writeRoomFile(accountPath, account);
}

}  // namespace

void syncToDisk(const fs::path& fileOrFolder) {
  const Descriptor file(open(fileOrFolder.c_str(), O_RDONLY | O_CLOEXEC));
  // Some shared file systems have no way to sync a folder.
  if (!file || (fsync(file.get()) != 0 && errno != EINVAL)) {
    failWithErrno("write " + fileOrFolder.string());
  }
}

void writeToDisk(const fs::path& path, std::string_view bytes) {
  const fs::path folder = path.parent_path();
  if (fs::create_directories(folder)) {
    syncToDisk(folder.parent_path());
  }
  const fs::path draft = folder / ("." + path.filename().string() + ".part");
  writeFile(draft, bytes);
  syncToDisk(draft);
  fs::rename(draft, path);
  syncToDisk(folder);
}

void writeRoomFile(const fs::path& path, Json fields) {
  fields["format"] = kRoomFormat;
  writeToDisk(path, jsonText(fields) + "\n");
}

Json readRoomFile(const fs::path& path) {
  Json fields = readJson(tryReadFile(path).value_or("")).value_or(Json());
  return fields.contains("format") ? fields : Json();
}

void upgradeRoom(const fs::path& folder) {
  const fs::path state = folder / ".classroom";
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "students")) {
    if (entry.is_directory()) {
      upgradeCopies(entry.path());
    }
  }
  for (const auto& [name, bytes] : readFolder(state / "accounts")) {
    upgradeAccount(state / "accounts" / name, state / "verdicts" / name);
  }
  if (Json settings = readRoomFile(state / "room.json"); settings["format"] == 1) {
    settings.erase("teacher_key");
    settings["replaced_codes"] = Json::array();
    writeRoomFile(state / "settings.json", settings);
  }
}

}  // namespace fenkit
