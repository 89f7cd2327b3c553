#include "instructor/export/packages.hpp"
#include "support/kits.hpp"
#include "support/source_text.hpp"

namespace fenkit {
namespace {

// The lines of the solutions that would be of use to a student.
Strings tellingLines() {
  const Pattern literal(R"re(regex \w+\("(.+)"\))re");
  Strings lines;
  for (const auto& [name, text] : readFolder(chess().solutionsFolder())) {
    for (const std::string& line :
         splitLines(name.ends_with(".toml") ? "" : withoutComments(text))) {
      if (const std::optional<Strings> pattern = literal.search(line)) {
        lines.push_back(replaceAll((*pattern)[1], "-|", ""));
      } else if (trim(line).size() > 36 && !name.ends_with(".hpp") &&
                 !contains(line, "ChessGame::")) {
        lines.push_back(trim(line));
      }
    }
  }
  std::erase_if(lines, [](const std::string& line) {
    const Files stubs = chess().stubs();
    return std::any_of(stubs.begin(), stubs.end(),
                       [&](const auto& stub) { return contains(stub.second, line); });
  });
  return lines;
}

TEST(Handout, HoldsNothingSecret) {
  const Strings secrets = tellingLines();
  ASSERT_TRUE(hasItem(secrets, "K?Q?k?q?") && hasItem(secrets, "[a-h][36]"));
  const Pattern secretPlace("^solutions|demo|hidden.toml|variants/|instructor|grader/tests");
  for (const auto& [name, text] : handoutFiles(chess())) {
    EXPECT_FALSE(secretPlace.foundIn(name)) << name;
    for (const std::string& secret : secrets) {
      EXPECT_FALSE(contains(text, secret)) << name << " has " << secret;
    }
  }
}

TEST(Handout, NeverOverwritesWorkUnlessTold) {
  const Folder folder(Files{{"other/notes.txt", "mine"}});
  EXPECT_EQ(shell("fenkit export handout other --force", folder.path()).exitCode, 2);
  EXPECT_EQ(readFolder(folder / "other").size(), 1U);
  EXPECT_EQ(shell("fenkit export handout new", folder.path()).exitCode, 0);
  folder.add({{"new/exercises/ChessGame.cpp", "work"}});
  EXPECT_TRUE(says(shell("fenkit export handout new", folder.path()).err, "--force"));
  EXPECT_EQ(readFile(folder / "new/exercises/ChessGame.cpp"), "work");
}

TEST(Handout, AFailedExportLeavesNothing) {
  const Folder folder;
  const Ran ran =
      shell("trap '' XFSZ; ulimit -f 4; fenkit export handout a; fenkit export gradescope b.zip",
            folder.path());
  EXPECT_TRUE(says(ran.err, "File too large"));
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(Handout, ItsLauncherBuildsOnceEvenIfStartedTwice) {
  const Folder folder;
  const Ran first = shell(R"(fenkit export handout 'é kit' >&2 && cd /
    "$OLDPWD/é kit/grader/fenkit" --version & "$OLDPWD/é kit/grader/fenkit" --version; wait)",
                          folder.path());
  EXPECT_EQ(splitLines(first.out).size(), 2U) << first.err;
  EXPECT_EQ(split(replaceAll(first.err, "building fenkit", "\1"), '\1').size(), 2U) << first.err;

  const fs::path kit = folder / "é kit";
  EXPECT_FALSE(Pattern("seccomp|yaml|pugi|csv").foundIn(shell("ldd .build/bin/fenkit", kit).out));
  const Ran stubs = shell("grader/fenkit check", kit);
  EXPECT_TRUE(says(stubs.out, "0 of 8 steps done"));
  EXPECT_FALSE(says(stubs.err, "building"));
  folder.add(prefixed("é kit/exercises/", referenceWork()));
  const Ran solved = shell("touch grader/src/commands/main.cpp; grader/fenkit check", kit);
  EXPECT_EQ(solved.exitCode, 0) << solved.out;
  EXPECT_TRUE(says(solved.err, "building"));
}

TEST(Handout, PlainCMakeTestsTheStudentsCode) {
  const Folder folder;
  // As where the grader's libraries are missing.
  const Ran configured = shell(
      "fenkit export handout . && sed -i 's|CLI/CLI.hpp|absent.hpp|' "
      "grader/scripts/libraries.cmake "
      "&& "
      "cmake -B build",
      folder.path());
  EXPECT_TRUE(says(configured.out, "fenkit is left out: it needs CLI11"));
  const std::string test = "cmake --build build -j 2 && ctest --test-dir build";
  EXPECT_TRUE(says(shell(test, folder.path()).out, "8 tests failed out of 9"));
  // A solution with no extra credit.
  folder.add(
      prefixed("exercises/", withEdit(referenceWork(), "!isValidPlacement(pieces)", "false")));
  EXPECT_TRUE(says(shell(test, folder.path()).out, "100% tests passed"));
}

}  // namespace
}  // namespace fenkit
