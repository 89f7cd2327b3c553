// What differs from one LMS to the next. Other code asks this, and never compares names.
#pragma once

#include "instructor/lms/gradebook.hpp"
#include "instructor/lms/roster.hpp"

namespace fenkit {

struct Lms {
  const char* name;

  // Its download.
  DownloadReader* readDownload;
  const char* lookalike = nullptr;  // A pattern for names that are nearly its own.
  const char* example = nullptr;
  bool hasPrivateIds = false;  // They mean nothing to another LMS.

  // Its gradebook, if it has one.
  GradebookReader* readGradebook = nullptr;
  const char* gradebookColumns = nullptr;  // Those by which it is known.
  bool exportHasDownloadIds = true;
  bool numbersParticipants = false;  // Anew for each assignment, and groups apart from students.
  bool capsAtMaximum = false;        // It would skip a higher grade.
  const char* settingAboveMaximum = nullptr;
  bool chargesForLateness = false;  // If the instructor has switched that on.
  bool quotesEveryCell = false;     // And takes a file with tabs, in UTF-16.
  const char* howToImport = nullptr;

  // Its zip of feedback, if it takes one.
  const char* howToUploadFeedback = nullptr;
  // Turns a text into the file at that path of the zip. Without it, the text is the file.
  std::string (*feedbackFile)(const std::string& path, const std::string& text) = nullptr;
};

extern const Lms kBlackboard;
extern const Lms kBrightspace;
extern const Lms kCanvas;
extern const Lms kGradescope;
extern const Lms kMoodle;
extern const Lms kFolders;  // No LMS: a folder or an archive for each student.

// Of each file in a zip of feedback, so that the same texts give the same bytes.
constexpr time_t kFeedbackDate = 946'728'000;  // Noon on 1 January 2000.

std::string canvasFeedbackFile(const std::string& path, const std::string& text);

}  // namespace fenkit
