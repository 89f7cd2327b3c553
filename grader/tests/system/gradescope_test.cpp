// The exported scripts, with a bwrap that fails as it does in Gradescope's container.
#include <unistd.h>

#include "support/kits.hpp"

namespace fenkit {
namespace {

class Gradescope : public testing::Test {
 protected:
  void SetUp() override {
    if (geteuid() != 0) {
      GTEST_SKIP() << "Gradescope runs its scripts as root.";
    }
    root.add({{"bin/bwrap", "#!/bin/sh\nexit 1\n"}, {"policy.toml", "late_percent_per_day = 10"}});
    handInAt("2026-03-02T23:00:00.000000-08:00");
    const Ran ran = shell("cache=" + shellWord(buildFolder() / "tier-2-cache") + R"sh(
      set -e; chmod 755 . bin/bwrap; mkdir -p source submission results "$cache"
      fenkit export gradescope a.zip --policy policy.toml --no-verify
      cd source; cmake -E tar xf ../a.zip; ln -s "$cache" cache)sh",
                          root.path());
    ASSERT_EQ(ran.exitCode, 0) << ran.err;
  }

  void handInAt(const std::string& time) const {
    root.add(
        {{"submission_metadata.json",
          R"({"assignment": {"due_date": "2026-03-02T23:59:00.000000-08:00"}, "created_at": ")" +
              time + "\"}"}});
  }

  Json resultFor(const Files& files) const {
    root.add(prefixed("submission/", files));
    EXPECT_EQ(shell("PATH=$PWD/bin:$PATH AUTOGRADER_ROOT=$PWD source/run_autograder", root.path())
                  .exitCode,
              0);
    return readJson(readFile(root / "results/results.json")).value();
  }

  Folder root;
};

TEST_F(Gradescope, ItsSourcesAreEnoughToBuildIt) {
  const Ran ran = shell(
      "mkdir again; cd again; cmake -E tar xf ../source/kit/grader/bin/source.zip &&"
      " cmake -B build -G Ninja -DBUILD_TESTING=OFF && ninja -C build -t commands fenkit",
      root.path());
  EXPECT_TRUE(says(ran.out + ran.err, "-o bin/fenkit "));
}

TEST_F(Gradescope, ItsSetUpNeedsNoBuild) {
  const Ran ran = shell(
      "PATH=$PWD/bin:$PATH AUTOGRADER_ROOT=$PWD FENKIT_JOBS=2 bash source/setup.sh", root.path());
  EXPECT_FALSE(fs::exists(root / "source/kit/.build"));
  ASSERT_EQ(ran.exitCode, 0) << ran.err;
  EXPECT_EQ(resultFor(referenceWork())["score"], 105);
}

TEST_F(Gradescope, GivesATestForEachStepWithExtraCreditOnTop) {
  const Json result = resultFor(withEdit(referenceWork(), "K?Q?k?q?", "K*Q*k*q*"));
  ASSERT_EQ(result["tests"].size(), 11U) << result["output"];
  int64_t sum = 0;
  int64_t maximum = 0;
  for (const Json& test : result["tests"]) {
    sum += test["score"].get<int>();
    maximum += test["max_score"].get<int>();
  }
  EXPECT_EQ(maximum, 100);
  EXPECT_EQ(result["score"], sum);
  EXPECT_EQ(result["tests"][9]["score"], 5);
  EXPECT_TRUE(says(result["tests"][3]["output"], "Likely cause"));
}

TEST_F(Gradescope, ASubmissionReachesNeitherSolutionsNorResults) {
  const std::string solution = root / "source/kit/solutions/ChessGame.cpp";
  Files files = referenceWork();
  files["ChessGame.cpp"] = sourceThatIncludes(solution);
  EXPECT_TRUE(says(resultFor(files)["output"], "Permission denied"));

  // This one loses points if it gets at either.
  files = referenceWork();
  files["InvalidFenException.cpp"] +=
      "#include <cstdio>\n#include <cstdlib>\nint probe = std::fopen(\"" + solution +
      "\", \"r\") || std::fopen(\"" + (root / "results/results.json").string() +
      "\", \"a\") ? (std::abort(), 1) : 0;\n";
  EXPECT_EQ(resultFor(files)["score"], 105);
}

TEST_F(Gradescope, LateWorkPaysByThePolicy) {
  handInAt("2026-03-04T00:30:00.000000-08:00");
  const Json result = resultFor(referenceWork());
  EXPECT_EQ(result["score"], 84);  // Of 105.
  EXPECT_TRUE(says(result["output"], "2 days late"));
}

TEST_F(Gradescope, ThereIsAResultEvenIfTheGraderDies) {
  root.add({{"source/kit/grader/bin/fenkit", "#!/bin/sh\n[ $1 = --version ] || kill -KILL $$\n"}});
  EXPECT_TRUE(says(resultFor(referenceWork())["output"], "not your grade"));
}

}  // namespace
}  // namespace fenkit
