#include "instructor/class/other_version_notes.hpp"

#include <fmt/format.h>

#include "instructor/class/other_versions.hpp"

namespace fenkit {

OtherVersionNotes otherVersionNotes(const Upload& upload, const Assignment& assignment,
                                    const Submission& graded, const Record& record,
                                    const std::function<Record(const Submission&)>& grade) {
  OtherVersionNotes notes;
  if (!hasBeenGraded(record.status)) {
    return notes;
  }
  for (const OtherVersion& version : otherVersionsIn(upload, assignment, graded)) {
    const bool isRequired = assignment.file(version.name)->required;
    const bool couldBeBetter = !isRequired || record.score < record.maxScore;
    const std::optional<Record> other = couldBeBetter && version.submission
                                            ? std::optional(grade(*version.submission))
                                            : std::nullopt;
    if (!other || !hasBeenGraded(other->status)) {
      (couldBeBetter && isRequired ? notes.better : notes.others)
          .push_back(fmt::format("Did not grade {}, which could be another {}.", version.path,
                                 version.name));
      continue;
    }
    const bool isBetter =
        std::pair(other->score, other->extraCredit) > std::pair(record.score, record.extraCredit);
    if (isBetter || isRequired) {
      (isBetter ? notes.better : notes.others)
          .push_back(
              fmt::format("Did not grade {}. As {}, it would get {}/{}{}.", version.path,
                          version.name, other->score, other->maxScore,
                          other->extraCredit == record.extraCredit
                              ? ""
                              : fmt::format(", and {} for extra credit", other->extraCredit)));
    } else {
      notes.others.push_back(fmt::format("Did not grade {}. As {}, it would add nothing.",
                                         version.path, version.name));
    }
  }
  return notes;
}

}  // namespace fenkit
