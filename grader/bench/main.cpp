#include <fmt/format.h>

#include "bench.hpp"
#include "support/parallel.hpp"

int main(int argc, char* argv[]) {
  using namespace fenkit;
  const Strings words(argv + 1, argv + argc);
  try {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    const Assignment assignment = loadAssignment(words.at(0));
    const TempFolder cache;
    setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
    fmt::print("{} cores, {}\n", coreCount(),
               splitLines(timed({environment("CXX").value_or("g++"), "--version"}).output).at(0));
    if (words.size() == 1) {
      benchOneSubmission(assignment);
      benchEditsOfNovices(assignment);
    } else if (words[1] == "first") {
      benchFirstRun(assignment);
    } else if (words[1] == "new") {
      benchInstructorsTests(assignment);
    } else if (words[1] == "causes") {
      benchCauses(assignment);
    } else if (words[1] == "mends") {
      benchMends(assignment);
    } else if (words[1] == "class" && words.size() == 2) {
      benchClass(assignment);
    } else if (words[1] == "class") {
      benchLargeClass(assignment, std::stoul(words[2]));
    } else if (words[1] == "rerun" && words.size() == 3) {
      benchRerun(assignment, std::stoul(words[2]));
#ifdef FENKIT_CLASSROOM
    } else if (words[1] == "classroom") {
      benchClassroom(assignment, words.size() > 2 ? std::stoul(words[2]) : 180);
#endif
    } else {
      throw std::runtime_error(
          "Usage: grader/bench/run [first | new | causes | mends | class [SIZE] | rerun SIZE | "
          "classroom [SECONDS]]");
    }
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
