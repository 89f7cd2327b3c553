#include "instructor/classroom/copies.hpp"

#include <algorithm>

#include "instructor/classroom/limits.hpp"
#include "instructor/classroom/room_files.hpp"

namespace fenkit {

NLOHMANN_JSON_SERIALIZE_ENUM(Copy::Reason, {{Copy::Reason::Replaced, "replaced"},
                                            {Copy::Reason::Checked, "checked"},
                                            {Copy::Reason::Edited, "edited"},
                                            {Copy::Reason::Clashed, "clashed"}})

void to_json(Json& json, const Copy& copy) {
  json = {
      {"time", copy.time}, {"reason", copy.reason}, {"score", copy.score}, {"files", copy.files}};
}

size_t Copies::keep(const Copy& copy) const {
  const std::vector<size_t> earlier = ids();
  if (const auto last = newest();
      last && last->files == copy.files && last->reason == copy.reason) {
    return earlier.front();
  }
  const size_t id = earlier.empty() ? 1 : earlier.front() + 1;
  writeRoomFile(pathOf(id), copy);
  size_t count = 1;
  size_t bytes = fs::file_size(pathOf(id));
  for (const size_t each : earlier) {
    bytes += fs::file_size(pathOf(each));
    if (++count > kMostCopies || bytes > kMostBytesOfCopies) {
      fs::remove(pathOf(each));
    }
  }
  return id;
}

std::vector<size_t> Copies::ids() const {
  std::vector<size_t> ids;
  std::error_code noFolder;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, noFolder)) {
    const size_t id = std::strtoull(entry.path().filename().c_str(), nullptr, 10);
    if (entry.path() == pathOf(id)) {
      ids.push_back(id);
    }
  }
  std::sort(ids.rbegin(), ids.rend());
  return ids;
}

std::optional<Copy> Copies::find(size_t id) const {
  try {
    const Json kept = readRoomFile(pathOf(id));
    return Copy{kept.at("files").get<Files>(), kept.at("reason"),
                kept.at("score").get<std::optional<int>>(), kept.at("time")};
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::optional<Copy> Copies::newest() const {
  const std::vector<size_t> all = ids();
  return all.empty() ? std::nullopt : find(all.front());
}

}  // namespace fenkit
