// Mends of novices' solutions. All of them take minutes, so that is for `grader/bench/run mends`.
#include "../../bench/slipped_solutions.hpp"
#include "mend/mend.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

TEST(SlippedSolutions, ASampleIsMendedTruly) {
  constexpr size_t kSample = 8;
  std::vector<SlippedSolution> all = loadSlippedSolutions(sourceFolder());
  ASSERT_GE(all.size(), 60U);
  std::erase_if(all,
                [](const SlippedSolution& each) { return each.slips == 0 || each.beyondReach; });
  std::shuffle(all.begin(), all.end(), std::mt19937(1));
  // These were once missed, for a likelier edit that was no fix.
  std::stable_partition(all.begin(), all.end(), [](const SlippedSolution& each) {
    return hasItem(
        {"loops/includes-the-cpp", "loops/board-transposed", "tokens/countdown-counts-up"},
        each.name);
  });
  all.resize(kSample);
  Grader grader(chess(), {});
  for (const SlippedSolution& solution : all) {
    SCOPED_TRACE(solution.name);
    const Submission submission = submissionOf(solution.files);
    const std::optional<Mend> mend = seekMend(grader, submission, grader.grade(submission));
    ASSERT_TRUE(mend);
    EXPECT_EQ(mend->score, 100);
    EXPECT_LE(mend->editCount, solution.slips);
    EXPECT_TRUE(mend->proven);
    EXPECT_EQ(grader.grade(submissionOf(withMend(solution.files, *mend).value())).score, 100);
  }
}

}  // namespace
}  // namespace fenkit
