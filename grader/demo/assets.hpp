// The files that embed.cmake puts into the program.
#ifndef FENKIT_DEMO_ASSETS_HPP
#define FENKIT_DEMO_ASSETS_HPP

#include <string_view>

namespace demo::assets {

extern const std::string_view kPage;  // page/ as one file, with kLessonMark where its data goes.
extern const std::string_view kEmptyBoard;
extern const std::string_view kSampleBoards;
extern const std::string_view kAsciiArtExamples;

constexpr std::string_view kLessonMark = "\"LESSON\"";

}  // namespace demo::assets

#endif
