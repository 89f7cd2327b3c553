#include "lab_values.hpp"

#include <set>

#include "assignment/assignment.hpp"
#include "support/places.hpp"

namespace fenkit::demo {
namespace {

constexpr size_t kFeaturedFaults = 16;

std::vector<LabValue> valuesOfStep(const std::vector<CaseGroup>& groups) {
  // The groups that were written out take turns, so that each kind of fault gets a tile.
  std::set<std::string> featured;
  for (size_t turn = 0; turn < kFeaturedFaults; turn++) {
    for (const CaseGroup& group : groups) {
      if (group.invalid && !group.generated && turn < group.values.size() &&
          featured.size() < kFeaturedFaults) {
        featured.insert(group.values[turn]);
      }
    }
  }
  std::vector<LabValue> values;
  std::set<std::string> seen = {""};
  for (const CaseGroup& group : groups) {
    for (const std::string& text : group.values) {
      if (seen.insert(text).second) {
        values.push_back({text, !group.invalid, !group.invalid || featured.contains(text)});
      }
    }
  }
  return values;
}

}  // namespace

const std::vector<LabValue>& labValues(Field field) {
  static const Assignment assignment = loadAssignment(fenkitRoot());
  static const auto castling = valuesOfStep(assignment.step("castling").groups);
  static const auto enPassant = valuesOfStep(assignment.step("en-passant").groups);
  return field == kCastling ? castling : enPassant;
}

}  // namespace fenkit::demo
