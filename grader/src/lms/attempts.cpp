#include "lms/attempts.hpp"

#include <fmt/core.h>

#include "intake/file_names.hpp"

namespace fenkit {
namespace {

// Of a folder, only those directly in it.
Strings sourcesIn(const AttemptFiles& files) {
  Strings names;
  for (const auto& [item, name] : files) {
    names.push_back(name);
    for (const UnpackedFile& file : item->inside) {
      names.push_back(contains(file.name, "/") ? "" : file.name);
    }
    std::error_code notAFolder;
    for (const auto& file : fs::directory_iterator(
             item->kind == Item::Kind::Folder ? item->path : fs::path(), notAFolder)) {
      names.push_back(file.path().filename());
    }
  }
  std::erase_if(names, [](const std::string& name) { return looseName(name).empty(); });
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace

void takeNewest(const Attempts& attempts, Handin& handin) {
  const auto newest = std::find_if(attempts.rbegin(), attempts.rend(),
                                   [](const auto& attempt) { return !attempt.second.empty(); });
  if (newest == attempts.rend()) {
    handin.submitted = attempts.rbegin()->first;
    return;
  }
  handin.submitted = newest->first;
  if (newest != attempts.rbegin()) {
    handin.repairs.push_back(fmt::format("Graded the attempt of {}: that of {} has no files.",
                                         newest->first, attempts.rbegin()->first));
  }
  for (const auto& [item, name] : newest->second) {
    handin.add(*item, name);
  }

  // A student may think that a second upload adds to the first.
  std::set<std::string> present;
  for (const std::string& name : sourcesIn(newest->second)) {
    present.insert(looseName(name));
  }
  Strings missed;
  for (auto older = std::next(newest); older != attempts.rend() && !present.empty(); ++older) {
    for (const std::string& name : sourcesIn(older->second)) {
      if (present.insert(looseName(name)).second) {
        missed.push_back(name);
      }
    }
  }
  if (!missed.empty()) {
    handin.repairs.push_back(fmt::format(
        "Graded the newest attempt alone. Only an earlier one has {}.", firstFew(missed)));
  }
}

}  // namespace fenkit
