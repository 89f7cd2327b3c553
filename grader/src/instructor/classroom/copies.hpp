// The earlier versions of one student's files. Each is a file of its own, so that damage to one
// costs no other.
#pragma once

#include <ctime>
#include <vector>

#include "support/files.hpp"
#include "support/json.hpp"

namespace fenkit {

struct Copy {
  enum class Reason {
    Checked,
    Edited,    // The text before an edit that took some of it away.
    Replaced,  // By a reset, an upload or another copy; or deleted.
    Clashed,   // It was never saved, since there was newer work.
  };

  Files files;
  Reason reason = Reason::Replaced;
  std::optional<int> score = std::nullopt;  // If it was checked, and compiled.
  int64_t time = std::time(nullptr);
};

void to_json(Json& json, const Copy& copy);

class Copies {
 public:
  explicit Copies(const fs::path& workFolder) : folder_(workFolder / ".copies") {}

  // Returns its id. Past the limits, the oldest go.
  size_t keep(const Copy& copy) const;
  // The newest first.
  std::vector<size_t> ids() const;
  // Nothing if it is missing or damaged.
  std::optional<Copy> find(size_t id) const;
  std::optional<Copy> newest() const;

 private:
  fs::path pathOf(size_t id) const { return folder_ / (std::to_string(id) + ".json"); }

  fs::path folder_;  // Grading reads no folder whose name starts with a dot.
};

}  // namespace fenkit
