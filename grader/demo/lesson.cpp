#include "lesson.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "assets.hpp"
#include "json.hpp"

namespace demo {
namespace {

constexpr TextView kStartingPosition = U"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

std::vector<Reading> preparedBoards() {
  std::vector<Reading> boards;
  for (const std::string& line : lines(assets::kSampleBoards)) {
    if (!trim(decode(line)).empty()) {
      boards.push_back(readFen(decode(line)));
    }
  }
  for (const std::string& line : lines(assets::kAsciiArtExamples)) {
    if (!trim(decode(line)).empty() && line.front() != '|') {
      boards.push_back(readFen(decode(line), Program::kAsciiArt));
    }
  }
  return boards;
}

}  // namespace

std::string lessonPage(bool isLive) {
  std::string page(assets::kPage);
  return page.replace(page.find(assets::kLessonMark), assets::kLessonMark.size(),
                      lessonJson(preparedBoards(), readFen(kStartingPosition), isLive));
}

void saveLesson(const std::string& path) {
  const std::string page = lessonPage(false);
  std::ofstream file(path, std::ios::binary);
  if (!(file << page << std::flush)) {
    const std::string cause = std::strerror(errno);
    throw std::runtime_error("Cannot write '" + printable(decode(path)) + "': " + cause + ".");
  }
}

}  // namespace demo
