#include "instructor/upload/feedback_zip.hpp"

#include "instructor/lms/lms.hpp"
#include "intake/archive.hpp"
#include "support/hash.hpp"

namespace fenkit {

FeedbackZips makeFeedbackZips(const Lms& lms, const std::vector<Student>& students,
                              const Files& texts, History& history) {
  const bool isRegrade = std::ranges::any_of(
      history.students, [](const auto& each) { return !each.second.feedback.empty(); });
  Files all;
  Files changed;
  for (const Student& student : students) {
    const std::string& path = student.handin.feedbackPath;
    if (path.empty() || !student.grade.waitsFor.empty() ||
        student.author().record.status == Status::GraderFault) {
      continue;
    }
    const std::string& text = texts.at(student.fileName);
    all[path] = lms.feedbackFile != nullptr ? lms.feedbackFile(path, text) : text;
    History::OfStudent& past = history.students[student.fileName];
    const bool differs = std::exchange(past.feedback, hashOf(text)) != hashOf(text);
    past.feedbackIsPending = past.feedbackIsPending || (isRegrade && differs);
    if (past.feedbackIsPending) {
      changed[path] = all[path];
    }
  }
  return {makeZip(all, kFeedbackDate), makeZip(changed, kFeedbackDate), changed.size()};
}

}  // namespace fenkit
