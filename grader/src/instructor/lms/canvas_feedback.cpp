// Canvas shows feedback under the name of the student's own upload, so it must be of that kind.
#include "instructor/lms/lms.hpp"
#include "intake/archive.hpp"

namespace fenkit {

std::string canvasFeedbackFile(const std::string& path, const std::string& text) {
  if (hasArchiveName(path)) {
    return makeZip({{"feedback.txt", text}}, kFeedbackDate);
  }
  std::string comments;
  for (const std::string& line : splitLines(text)) {
    comments += (line.empty() ? "//" : "// " + line) + "\n";
  }
  return comments;
}

}  // namespace fenkit
