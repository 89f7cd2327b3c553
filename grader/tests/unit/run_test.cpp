#include "run/runner.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

class Running : public testing::Test {
 protected:
  static Batch orders(const Strings& inputs) {
    Batch batch;
    for (const std::string& input : inputs) {
      batch.requests.push_back({{"obey", input}});
    }
    return batch;
  }

  // The answer of each case, or else how it ended.
  std::string resultsOf(const Batch& batch) {
    Strings results;
    for (const Outcome& outcome : runner.run(batch)) {
      results.push_back(outcome.finished() ? outcome.answer : nameOf(outcome.ending));
    }
    return join(results, " ");
  }

  const Sandbox sandbox{{Isolation::Off, {}, {}}};
  const Runnable program{readFile(buildFolder() / "bin/obedient_program"), {}, {}, {}};
  Runner runner{sandbox, program, {0.5, 3, 128, 64}};
};

TEST_F(Running, CasesShareAProcessUntilOneCrashes) {
  EXPECT_EQ(resultsOf(orders({"", "", "throw", "", "abort", ""})), "1 2 exception 3 crash 1");
  EXPECT_EQ(runner.run(orders({"throw"}))[0].detail, "std::runtime_error: Oops");
}

TEST_F(Running, EachBatchStartsClean) {
  EXPECT_EQ(resultsOf(orders({"", "leave a file", "leave a file"})), "1 new found");
  EXPECT_EQ(resultsOf(orders({"", "leave a file"})), "1 new");
}

TEST_F(Running, OnlyATraceInItsFolderCostsANewSandbox) {
  const auto keepsItsSandbox = [&](const std::string& order) {
    const std::string before = resultsOf(orders({"name the folder"}));
    resultsOf(orders({order}));
    return resultsOf(orders({"name the folder"})) == before;
  };
  EXPECT_TRUE(keepsItsSandbox("use a file"));
  EXPECT_FALSE(keepsItsSandbox("date the folder"));
  EXPECT_FALSE(keepsItsSandbox("open the folder"));
}

TEST_F(Running, KeepsTheStreamsApartAndLearnsTheirOrder) {
  Batch batch = orders({"print", ""});
  batch.withOrder = true;
  const std::vector<Outcome> outcomes = runner.run(batch);
  EXPECT_EQ(outcomes[0].out + "|" + outcomes[0].err, "out\nout\n|err\n");
  EXPECT_EQ(outcomes[0].both, "out\nerr\nout\n");
  EXPECT_EQ(outcomes[1].out + outcomes[1].err, "");
}

TEST_F(Running, AWholeRunHasWhatIsPrintedAroundMain) {
  Batch batch = orders({"", "", ""});
  batch.mode.wholeRun = true;
  const std::vector<Outcome> outcomes = runner.run(batch);
  EXPECT_EQ(outcomes[0].out + "|" + outcomes[1].out + "|" + outcomes[2].out,
            "before main\n||after main\n");
  EXPECT_TRUE(outcomes[2].finished());
}

TEST_F(Running, TheLimitOnOutputIsForEachCase) {
  for (const Outcome& outcome : runner.run(orders(Strings(100, "print much")))) {
    ASSERT_TRUE(outcome.finished());
    ASSERT_EQ(outcome.out.size(), 60'001U);
  }
}

TEST_F(Running, LeaksNeverAddUpToALimit) {
  for (const Outcome& outcome : runner.run(orders(Strings(150, "leak")))) {
    ASSERT_TRUE(outcome.finished());
  }
}

TEST_F(Running, ShortSleepsNeverAddUpToALimit) {
  EXPECT_FALSE(says(resultsOf(orders(Strings(100, "nap"))), "skipped"));
  EXPECT_EQ(resultsOf(orders({"", "sleep", ""})), "1 stalled skipped");
}

TEST_F(Running, AFamilyIsGivenUpAfterTwoCrashes) {
  Batch batch = orders({"abort", "", "abort", "", ""});
  for (size_t i = 0; i < 4; i++) {
    batch.requests[i].family = &batch;
  }
  EXPECT_EQ(resultsOf(batch), "crash 1 crash skipped 1");
}

TEST_F(Running, EndlessRecursionIsPlacedAtItsCallsWhereverTheStackEnds) {
  const auto placesOf = [](const Strings& frames) {
    std::string report = "==1==ERROR: AddressSanitizer: stack-overflow on address 0x7ffd0\n";
    for (const std::string& frame : frames) {
      report += "    #0 " + frame + "  (/scratch/program+" + frame + ")\n";
    }
    Outcome outcome;
    explainDeath(kSanitizerExitCode << 8, report, outcome);
    return join(outcome.stack, " ");
  };
  EXPECT_EQ(placesOf({"0x1", "0x7", "0x5", "0x7", "0x5"}), "0x5 0x7");
  EXPECT_EQ(placesOf({"0x5", "0x7", "0x5", "0x7"}), "0x5 0x7");
  EXPECT_EQ(placesOf({"0x9", "0x2"}), "0x9 0x2");
}

}  // namespace
}  // namespace fenkit
