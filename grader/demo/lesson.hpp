// The projector page with its prepared boards, as one file.
#ifndef FENKIT_DEMO_LESSON_HPP
#define FENKIT_DEMO_LESSON_HPP

#include <string>

namespace demo {

// Only a live page, which has the server behind it, offers the FEN box and the regex lab.
std::string lessonPage(bool isLive);

// Throws std::runtime_error if it cannot write to `path`.
void saveLesson(const std::string& path);

}  // namespace demo

#endif
