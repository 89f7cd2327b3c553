#include "instructor/class/output_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "intake/file_names.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

// Then a line for each file: its hash, a space and its name.
const std::string kJournalHeader = "fenkit journal, format 1";

[[noreturn]] void refuseToOverwrite(const fs::path& folder, const Strings& names) {
  throw UsageError(fmt::format(
      "In {}, fenkit would overwrite what it did not write, or what was changed since: {}. Move "
      "that away, or name another folder with --out.",
      folder.string(), firstFew(names)));
}

}  // namespace

OutputFolder::OutputFolder(const fs::path& folder, const Strings& names)
    : folder_(folder), state_(folder / ".fenkit") {
  std::error_code error;
  fs::create_directories(state_, error);
  if (error) {
    throw UsageError(
        fmt::format("Cannot use {} as a folder: {}.", folder.string(), error.message()));
  }
  lock_ = Descriptor(open(state_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw UsageError("Another fenkit is writing to " + folder.string() + ".");
  }
  fs::remove_all(state_ / "drafts", error);

  const fs::path journal = state_ / "journal";
  Strings lines = splitLines(
      tryReadFile(journal).value_or(fs::exists(state_ / "records") ? "" : kJournalHeader));
  if (lines.empty() || lines[0] != kJournalHeader) {
    if (!lines.empty() && Pattern(R"(^fenkit journal, format [1-9]\d*$)").foundIn(lines[0])) {
      throw UsageError(folder.string() +
                       " was written by a newer fenkit. Name another with --out.");
    }
    moveAway(names);
    lines = {kJournalHeader};
  }
  for (size_t i = 1; i < lines.size(); i++) {
    const size_t space = lines[i].find(' ');
    const std::string name = lines[i].substr(space + 1);
    if (space != std::string::npos && !name.starts_with('/') && !hasItem(split(name, '/'), "..")) {
      journalled_.emplace(name, lines[i].substr(0, space));
    }
  }
  requireFree(names);
  // Written afresh, since a kill may have cut its last line.
  replace(journal, join(lines, "\n") + "\n");
  journal_ = Descriptor(open(journal.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

// Without a journal, any of these may have been edited. So none is overwritten.
void OutputFolder::moveAway(const Strings& names) {
  fs::path target = folder_ / "recovered";
  for (int number = 2; fs::exists(target); number++) {
    target = folder_ / fmt::format("recovered-{}", number);
  }
  for (const std::string& name : names) {
    if (fs::exists(fs::symlink_status(folder_ / name))) {
      fs::create_directories((target / name).parent_path());
      fs::rename(folder_ / name, target / name);
      movedTo_ = target;
    }
  }
}

bool OutputFolder::isOurs(const std::string& name, const std::string& hash) const {
  const std::lock_guard lock(mutex_);
  return journalled_.contains({name, hash});
}

bool OutputFolder::isInTheWay(const std::string& name) const {
  std::error_code missing;
  const fs::file_status status = fs::symlink_status(folder_ / name, missing);
  return fs::exists(status) &&
         !(fs::is_regular_file(status) && isOurs(name, hashOfFileAt(folder_ / name)));
}

void OutputFolder::requireFree(const Strings& names) const {
  Strings inTheWay;
  for (const std::string& name : names) {
    std::error_code notAFolder;
    for (const auto& entry : fs::recursive_directory_iterator(folder_ / name, notAFolder)) {
      const std::string inner = name / entry.path().lexically_relative(folder_ / name);
      if (!entry.is_directory() && !looseName(inner).empty() && isInTheWay(inner)) {
        inTheWay.push_back(inner);
      }
    }
    if (notAFolder && isInTheWay(name)) {
      inTheWay.push_back(name);
    }
  }
  if (!inTheWay.empty()) {
    refuseToOverwrite(folder_, inTheWay);
  }
}

void OutputFolder::replace(const fs::path& target, std::string_view bytes) const {
  const fs::path draft = state_ / "drafts" / std::to_string(gettid());
  writeFile(draft, bytes);
  std::error_code ignored;  // The rename reports the cause.
  fs::create_directories(target.parent_path(), ignored);
  if (rename(draft.c_str(), target.c_str()) != 0) {
    failWithErrno("write " + target.string());
  }
}

void OutputFolder::write(const std::string& name, std::string_view bytes) {
  if (isInTheWay(name)) {
    refuseToOverwrite(folder_, {name});
  }
  const std::string hash = hashOf(bytes);
  {
    // The journal comes first, or a kill in between would leave a file that seems foreign.
    const std::lock_guard lock(mutex_);
    writeAll(journal_, hash + " " + name + "\n", state_ / "journal");
    journalled_.emplace(name, hash);
    written_[name] = hash;
  }
  replace(folder_ / name, bytes);
}

void OutputFolder::writeUnjournalled(const std::string& name, std::string_view bytes) const {
  replace(folder_ / name, bytes);
}

std::optional<Record> OutputFolder::keptRecord(const std::string& key) {
  {
    const std::lock_guard lock(mutex_);
    recordsInUse_.insert(key);
  }
  const std::optional<std::string> bytes =
      unsealed(key, tryReadFile(state_ / "records" / key).value_or(""));
  const std::optional<Json> json = unpacked(bytes.value_or(""));
  return json ? std::optional(json->get<Record>()) : std::nullopt;
}

void OutputFolder::keepRecord(const std::string& key, const Record& record) {
  replace(state_ / "records" / key, sealed(key, packed(record)));
}

Strings OutputFolder::finish() {
  Strings removed;
  std::error_code ignored;
  for (const auto& [name, hash] : journalled_) {
    if (!written_.contains(name) && !isInTheWay(name) && fs::remove(folder_ / name, ignored)) {
      removed.push_back(name);
      fs::path parent = fs::path(name).parent_path();
      while (!parent.empty() && rmdir((folder_ / parent).c_str()) == 0) {  // Only if it is empty.
        parent = parent.parent_path();
      }
    }
  }
  for (const auto& entry : fs::directory_iterator(state_ / "records", ignored)) {
    if (!recordsInUse_.contains(entry.path().filename())) {
      fs::remove(entry, ignored);
    }
  }
  std::string journal = kJournalHeader + "\n";
  for (const auto& [name, hash] : written_) {
    journal.append(hash).append(" ").append(name).append("\n");
  }
  replace(state_ / "journal", journal);
  fs::remove_all(state_ / "drafts", ignored);
  return removed;
}

}  // namespace fenkit
