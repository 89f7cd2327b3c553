// The folder that `grade-class` writes to. It keeps a journal of what was written there, so that it
// never overwrites or removes a file of someone else's, or one that has been edited since.
#pragma once

#include <mutex>
#include <set>

#include "judge/record.hpp"
#include "support/files.hpp"

namespace fenkit {

// Names are paths from the folder. Safe to use from several threads.
class OutputFolder {
 public:
  // `names` are the files and folders that will be written. Throws a UsageError if something is in
  // their way, if `folder` is no folder, or if another run is writing to it.
  OutputFolder(const fs::path& folder, const Strings& names);

  const fs::path& path() const { return folder_; }
  // Where an earlier run's files went, if its journal was damaged. Otherwise empty.
  const fs::path& movedTo() const { return movedTo_; }

  // All or nothing, even if the process is killed.
  void write(const std::string& name, std::string_view bytes);

  // For a file that is the instructor's from then on, or that only fenkit reads.
  void writeUnjournalled(const std::string& name, std::string_view bytes) const;

  // Records are kept as they come, so that an interrupted run can go on.
  std::optional<Record> keptRecord(const std::string& key);
  void keepRecord(const std::string& key, const Record& record);

  // Removes what an earlier run wrote and this one did not, and gives those names. Also removes
  // the records that were not asked for.
  Strings finish();

 private:
  void moveAway(const Strings& names);
  void requireFree(const Strings& names) const;
  bool isOurs(const std::string& name, const std::string& hash) const;
  bool isInTheWay(const std::string& name) const;
  void replace(const fs::path& target, std::string_view bytes) const;

  fs::path folder_;
  fs::path state_;
  fs::path movedTo_;
  Descriptor lock_;
  Descriptor journal_;
  mutable std::mutex mutex_;
  std::set<std::pair<std::string, std::string>> journalled_;  // Names, with hashes that are ours.
  Files written_;                                             // Hashes by name.
  std::set<std::string> recordsInUse_;
};

}  // namespace fenkit
