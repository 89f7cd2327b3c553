// The zips that Canvas, Moodle and Brightspace take to give each student a file.
#pragma once

#include "instructor/upload/history.hpp"

namespace fenkit {

inline const char* const kFeedbackZip = "feedback.zip";
inline const char* const kChangedFeedbackZip = "feedback-changed.zip";

struct FeedbackZips {
  std::string all;
  std::string changed;  // Since an earlier run. Canvas adds a comment for each upload.
  size_t changedCount = 0;
};

// `texts` is by file name. Leaves out those whose grade is still open, and notes the others in
// `history`.
FeedbackZips makeFeedbackZips(const Lms& lms, const std::vector<Student>& students,
                              const Files& texts, History& history);

}  // namespace fenkit
