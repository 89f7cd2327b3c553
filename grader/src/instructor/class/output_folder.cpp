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

OutputFolder::OutputFolder(const fs::path& folder) : folder_(folder), state_(folder / ".fenkit") {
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
  const Strings lines = splitLines(tryReadFile(journal).value_or(kJournalHeader));
  if (lines.empty() || lines[0] != kJournalHeader) {
    static const Pattern laterHeader(R"(^fenkit journal, format [1-9]\d*$)");
    throw UsageError(
        !lines.empty() && laterHeader.foundIn(lines[0])
            ? folder.string() + " was written by a newer fenkit. Name another with --out."
            : fmt::format(
                  "{} is damaged, so fenkit cannot tell its own files from yours. Name another "
                  "folder with --out, and copy policy.toml and adjustments.csv there.",
                  journal.string()));
  }
  for (size_t i = 1; i < lines.size(); i++) {
    const size_t space = lines[i].find(' ');
    const std::string name = lines[i].substr(space + 1);
    if (space != std::string::npos && !name.starts_with('/') && !hasItem(split(name, '/'), "..")) {
      journalled_.emplace(name, lines[i].substr(0, space));
    }
  }
  // Written afresh, since a kill may have cut its last line.
  replace(journal, join(lines, "\n") + "\n");
  journal_ = Descriptor(open(journal.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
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
    for (const auto& entry : fs::directory_iterator(folder_ / name, notAFolder)) {
      const std::string inner = name + "/" + entry.path().filename().string();
      if (!looseName(inner).empty() && isInTheWay(inner)) {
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

void OutputFolder::handOver(const std::string& name, std::string_view bytes) const {
  replace(folder_ / name, bytes);
}

void OutputFolder::spareRecord(const std::string& key) {
  const std::lock_guard lock(mutex_);
  recordsInUse_.insert(key);
}

std::optional<Record> OutputFolder::keptRecord(const std::string& key) {
  spareRecord(key);
  const std::optional<std::string> bytes =
      unsealed(key, tryReadFile(state_ / "records" / key).value_or(""));
  const std::optional<Value> value = Value::unpack(bytes.value_or(""));
  return value ? std::optional(recordFrom(*value)) : std::nullopt;
}

void OutputFolder::keepRecord(const std::string& key, const Record& record) {
  replace(state_ / "records" / key, sealed(key, toValue(record).pack()));
}

Strings OutputFolder::finish() {
  Strings removed;
  std::error_code ignored;
  for (const auto& [name, hash] : journalled_) {
    if (!written_.contains(name) && !isInTheWay(name) && fs::remove(folder_ / name, ignored)) {
      removed.push_back(name);
      rmdir((folder_ / name).parent_path().c_str());  // Only if that has emptied it.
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
