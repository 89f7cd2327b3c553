#include "instructor/lms/attempts.hpp"

#include <fmt/format.h>

#include "intake/source_index.hpp"

namespace fenkit {

Handin handinFrom(const AttemptFiles& files) {
  Handin handin;
  for (const auto& [item, name] : files) {
    handin.add(*item, name);
  }
  return handin;
}

std::optional<std::set<std::string>> assignmentFilesIn(const Handin& handin,
                                                       const Assignment& assignment) {
  try {
    const Upload upload = readUpload(handin.parts);
    const SourceIndex index(upload, assignment);
    std::set<std::string> names;
    for (const StudentFile& file : assignment.files) {
      if (!index.candidatesFor(file.name, nullptr).empty()) {
        names.insert(file.name);
      }
    }
    return handin.problem.empty() && upload.unreadable.empty() ? std::optional(names)
                                                               : std::nullopt;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

Moment takeNewest(const Attempts& attempts, const Assignment& assignment, Handin& handin) {
  auto chosen = attempts.rbegin();
  std::set<std::string> present;
  for (auto attempt = chosen; attempt != attempts.rend() && attempts.size() > 1; ++attempt) {
    const auto names = assignmentFilesIn(handinFrom(attempt->second), assignment);
    if (!names || !names->empty()) {
      chosen = attempt;
      present = names.value_or(present);
      break;
    }
  }
  handin.timing.submitted = chosen->first;
  for (const auto& [item, name] : chosen->second) {
    handin.add(*item, name);
  }
  if (chosen != attempts.rbegin()) {
    handin.doubts.push_back(
        fmt::format("Graded the attempt of {}: that of {} has none of the assignment's files.",
                    chosen->first.text(), attempts.rbegin()->first.text()));
  }

  // A student may think that a second upload adds to the first.
  Strings missed;
  const std::optional<Submission> newest =
      std::next(chosen) == attempts.rend() ? std::nullopt : handin.submission(assignment);
  for (auto older = std::next(chosen); older != attempts.rend(); ++older) {
    const Handin earlier = handinFrom(older->second);
    const std::optional<Submission> work = earlier.submission(assignment);
    if (work && newest && work->files == newest->files) {
      handin.timing.submitted = older->first;
    } else if (work) {
      handin.earlierAttempts[older->first] = earlier.parts;
    }
    for (const std::string& name :
         assignmentFilesIn(earlier, assignment).value_or(std::set<std::string>())) {
      if (present.insert(name).second) {
        missed.push_back(name);
      }
    }
  }
  if (!missed.empty()) {
    handin.doubts.push_back(fmt::format(
        "Graded the newest attempt alone. Only an earlier one has {}.", firstFew(missed)));
  }
  if (*handin.timing.submitted < chosen->first) {
    handin.repairs.push_back(fmt::format("The attempt of {} repeats that of {}, whose time counts.",
                                         chosen->first.text(), handin.timing.submitted->text()));
  }
  return chosen->first;
}

}  // namespace fenkit
