// An assignment that `fenkit new` has made, against building its GoogleTest tests by hand.
#include <fmt/format.h>

#include "assignment/secrets.hpp"
#include "bench.hpp"

namespace fenkit {

void benchInstructorsTests(const Assignment& assignment) {
  constexpr int kTurns = 9;
  const TempFolder place;
  const fs::path kit = place.path() / "kit";
  const fs::path work = place.path() / "work";
  const std::string launcher = assignment.home / "grader/fenkit";
  timed({launcher, "new", kit});
  const Files reference = loadReference(loadAssignment(kit));
  const Strings byHand = {"sh", "-c", R"(
      cd "$0/client" && ${CXX:-g++} -std=c++17 -I"$1" -I../tests ../tests/*.cpp \
        ../solutions/tests/*.cpp "$1/List.cpp" -lgtest_main -lgtest -pthread -o "$1.out" && "$1.out")",
                          kit, work};
  for (const std::string changed : {"List.cpp", "List.hpp"}) {
    std::vector<double> seconds;
    std::vector<double> ratios;
    for (int turn = 0; turn < kTurns; turn++) {
      writeSubmission(work, reference, {changed});
      const Measurement graded =
          timed({"env", "FENKIT_HOME=" + kit.string(), launcher, "grade", work});
      if (!contains(graded.output, "Score: 100/100")) {
        throw std::runtime_error("The reference did not get 100:\n" + graded.output);
      }
      seconds.push_back(graded.seconds);
      ratios.push_back(timed(byHand).seconds / graded.seconds);
    }
    fmt::print("After an edit to {}: {:.2f} s, {:.1f} times faster than by hand\n", changed,
               median(seconds), median(ratios));
  }
}

}  // namespace fenkit
