#include "instructor/class/instructor_files.hpp"

#include <fmt/format.h>

#include "instructor/lms/roster.hpp"
#include "instructor/sheet/sheet_file.hpp"

namespace fenkit {

InstructorFiles::InstructorFiles(const fs::path& out, const fs::path& policy,
                                 const fs::path& adjustments)
    : policy_(fileFor(policy, out / "policy.toml")),
      adjustments_(fileFor(adjustments, out / "adjustments.csv")) {}

InstructorFiles::File InstructorFiles::fileFor(const fs::path& named, const fs::path& usual) {
  std::error_code missing;
  return {named.empty() ? usual : named, !named.empty(),
          !named.empty() || fs::exists(fs::symlink_status(usual, missing))};
}

Policy InstructorFiles::policy() const {
  return policy_.isThere ? readPolicy(readInstructorFile(policy_.path), policy_.path) : Policy();
}

std::vector<Adjustment> InstructorFiles::adjustments(const std::vector<Person>& people) const {
  return adjustments_.isThere
             ? readAdjustments(readInstructorFile(adjustments_.path), adjustments_.path, people)
             : std::vector<Adjustment>(people.size());
}

Strings InstructorFiles::warnings(const std::vector<Person>& people,
                                  const std::vector<Adjustment>& adjustments,
                                  const Assignment& assignment) const {
  Strings warnings;
  Strings withoutRow;
  for (size_t i = 0; i < people.size(); i++) {
    const std::string who = labelOf(people[i].names[0], people[i].id);
    if (adjustments[i].set > Hundredths{100} * assignment.maxScore()) {
      warnings.push_back(fmt::format("{}: set is {}, and full marks are {}.", who,
                                     pointsText(*adjustments[i].set), assignment.maxScore()));
    }
    if (people[i].handedIn && !adjustments[i].hasRow) {
      withoutRow.push_back(who);
    }
  }
  if (adjustments_.isNamed || !adjustments_.isThere) {
    return warnings;
  }
  if (!withoutRow.empty()) {
    warnings.push_back(
        fmt::format("adjustments.csv has no row for {}. Add one, with that id, if you need it.",
                    firstFew(withoutRow)));
  }
  // A spreadsheet offers to save it in its own format.
  for (const char* extension : {".xlsx", ".xls", ".ods", ".numbers"}) {
    const fs::path other = fs::path(adjustments_.path).replace_extension(extension);
    std::error_code missing;
    if (fs::last_write_time(other, missing) >= fs::last_write_time(adjustments_.path) && !missing) {
      warnings.push_back(
          fmt::format("{} is newer than adjustments.csv, but is not read. Save it as CSV.",
                      other.filename().string()));
    }
  }
  return warnings;
}

Strings InstructorFiles::makeMissing(const std::vector<Person>& people, OutputFolder& out) const {
  Strings made;
  for (const File* file : {&policy_, &adjustments_}) {
    if (!file->isThere) {
      made.push_back(file->path.filename());
      out.handOver(made.back(), file == &policy_ ? blankPolicy() : blankAdjustments(people));
    }
  }
  return made;
}

}  // namespace fenkit
