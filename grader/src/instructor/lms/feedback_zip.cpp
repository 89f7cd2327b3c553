#include "instructor/lms/feedback_zip.hpp"

#include "intake/archive.hpp"

namespace fenkit {
namespace {

constexpr time_t kFeedbackDate = 946'728'000;  // Noon on 1 January 2000.

// Canvas shows the file under the name of the student's own, so it has to be of that kind.
std::string asFileNamed(const std::string& path, const std::string& text) {
  if (hasArchiveName(path)) {
    return makeZip({{"feedback.txt", text}}, kFeedbackDate);
  }
  std::string comments;
  for (const std::string& line : splitLines(text)) {
    comments += (line.empty() ? "//" : "// " + line) + "\n";
  }
  return comments;
}

}  // namespace

bool takesFeedbackZip(const Roster& roster) {
  return hasItem({"Canvas", "Moodle", "Brightspace"}, roster.layout);
}

std::string feedbackZip(const Roster& roster, const Files& texts) {
  Files files;
  for (const auto& [path, text] : texts) {
    files[path] = roster.layout == "Canvas" ? asFileNamed(path, text) : text;
  }
  return makeZip(files, kFeedbackDate);
}

}  // namespace fenkit
