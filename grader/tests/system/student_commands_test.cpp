#include "intake/archive.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

Ran onWork(const Files& files, const std::string& command) {
  return shell("fenkit " + command + " --dir .", Folder(files).path());
}

Files nearMiss() {
  return withEdit(referenceWork(), "K?Q?k?q?", "K*Q*k*q*");
}

TEST(StudentCommands, CheckShowsOneFailureOnOneScreen) {
  const Ran ran = onWork(nearMiss(), "check");
  EXPECT_EQ(ran.exitCode, 1);
  EXPECT_LE(splitLines(ran.out).size(), 24U);
  for (const char* part :
       {"PASS  color", "FAIL  castling", "w KK -", "Likely cause", "hint castling --dir ."}) {
    EXPECT_TRUE(says(ran.out, part));
  }
  EXPECT_FALSE(says(ran.out, "\x1b"));
  EXPECT_EQ(onWork(nearMiss(), "check color").exitCode, 0);
  EXPECT_FALSE(says(onWork(nearMiss(), "check castling").out, "points x"));
  EXPECT_TRUE(says(onWork(nearMiss(), "check --full").out, "14 points x"));
}

TEST(StudentCommands, ExtraCreditCountsOnlyWhenAskedFor) {
  EXPECT_EQ(onWork(referenceWork(), "check").exitCode, 0);
  EXPECT_EQ(onWork(referenceWork(), "check ascii-art").exitCode, 1);
}

TEST(StudentCommands, ACompilerErrorIsShortAndInCppTerms) {
  const Files files = withEdit(referenceWork(), "const std::string color", "String color");
  const Ran ran = onWork(files, "check");
  EXPECT_LE(splitLines(ran.out).size(), 30U);
  EXPECT_TRUE(Pattern(R"(ChessGame.cpp:\d+: error)").foundIn(ran.out)) << ran.out;
  EXPECT_TRUE(says(ran.out, "String color = nextField(fields);"));
  EXPECT_TRUE(says(ran.out, "std::string"));
  EXPECT_GT(onWork(files, "check --full").out.size(), ran.out.size());
}

TEST(StudentCommands, CodeThatIsStillTheStubsIsNotStartedAndGetsNoCause) {
  Files work = chess().stubs();
  const std::string untouched = onWork(work, "check").out;
  EXPECT_TRUE(says(untouched, "TODO  exception     0/10  not started"));
  work["InvalidFenException.cpp"] = referenceWork().at("InvalidFenException.cpp");
  const std::string oneDone = onWork(work, "check").out;
  EXPECT_TRUE(says(oneDone, "1 of 8 steps done. Next: fields"));
  for (const std::string& out : {untouched, oneDone}) {
    EXPECT_TRUE(says(out, "Not started."));
    EXPECT_FALSE(says(out, "Likely cause") || says(out, "FAIL")) << out;
  }
  const std::string begun =
      onWork(withEdit(work, "Scanner fields(fen);", "pieces = fen;"), "check").out;
  EXPECT_TRUE(says(begun, "FAIL  fields"));
  EXPECT_TRUE(says(begun, "TODO  board"));
}

TEST(StudentCommands, AnErrorComesFirstAndOnceAndIsNeverDone) {
  const TinyKit kit;
  kit.add(prefixed("exercises/", TinyKit::work("oops;")));
  for (const char* command :
       {"fenkit check", "printf q | fenkit watch", "fenkit grade exercises"}) {
    const std::string out = shell(command, kit.path()).out;
    EXPECT_EQ(Pattern("error: ").findAll(out).size(), 1U) << out;
    EXPECT_TRUE(says(out, "PASS  words"));
    EXPECT_LT(out.find("error: "), out.find("PASS"));
    EXPECT_FALSE(says(out, "steps done"));
  }
  EXPECT_EQ(shell("fenkit check", kit.path()).exitCode, 1);
  EXPECT_EQ(shell("fenkit review", kit.path()).exitCode, 1);
}

TEST(StudentCommands, RunStartsTheProgramOfAStepThatIsNamed) {
  const Folder work(referenceWork());
  work.add({{"ascii_art.cpp", readFile(sourceFolder() / "solutions/ascii_art.cpp")}});
  for (const char* command : {"fenkit run --dir . ascii-art 2r5/8/8/8/8/8/8/8",
                              "echo 2r5/8/8/8/8/8/8/8 | fenkit run ascii-art --dir ."}) {
    EXPECT_TRUE(shell(command, work.path()).out.starts_with("| | |r| | | | | |\n")) << command;
  }
}

TEST(StudentCommands, HintsComeOneAtATime) {
  const Folder work(nearMiss());
  for (const char* heading : {"Hint 1 of 3 for castling", "Hint 2 of 3", "Hint 3 of 3"}) {
    EXPECT_TRUE(shell("fenkit hint --dir .", work.path()).out.starts_with(heading)) << heading;
  }
}

TEST(StudentCommands, HintProgressMovesWithTheWorkAndIsNeverHandedIn) {
  const Folder folder(prefixed("first/", nearMiss()));
  const Ran ran = shell(R"(export XDG_CACHE_HOME=$PWD/cache
    fenkit hint color --dir first && rm -rf cache && mv first moved && fenkit hint color --dir moved)",
                        folder.path());
  EXPECT_TRUE(says(ran.out, "Hint 2 of 3"));
  const Upload upload = readUpload(folder / "moved");
  EXPECT_EQ(upload.sources, nearMiss());
  EXPECT_EQ(upload.others, Strings{});
}

TEST(StudentCommands, RunPassesTheStreamsOn) {
  const Ran client = onWork(referenceWork(), "run");
  EXPECT_EQ(client.out, readFile(sourceFolder() / "client/desired_stdout.txt"));
  EXPECT_EQ(client.err, readFile(sourceFolder() / "client/desired_stderr.txt"));
  EXPECT_TRUE(says(onWork(referenceWork(), "run k7/8/8/8/8/8/8/7K b - -").out, "k . . . . . . ."));
}

TEST(StudentCommands, ResetAsksAndKeepsACopyThatIsNeverGraded) {
  const Folder work(referenceWork());
  shell("echo n | fenkit reset ChessGame.cpp --dir .", work.path());
  EXPECT_EQ(readFolder(work.path()), referenceWork());
  shell("echo y | fenkit reset ChessGame.cpp --dir .", work.path());
  EXPECT_EQ(readFile(work / "ChessGame.cpp.1.bak"), referenceWork().at("ChessGame.cpp"));
  EXPECT_EQ(findSubmission(readUpload(work.path()), chess()).files.at("ChessGame.cpp"),
            chess().file("ChessGame.cpp")->stub);
}

TEST(StudentCommands, PackWritesTheZipAndItsScore) {
  const Folder work(prefixed("mine/", referenceWork()));
  EXPECT_TRUE(says(shell("fenkit pack --dir mine", work.path()).out, "scores 100/100"));
  EXPECT_EQ(readUpload(work / "submission.zip").sources, referenceWork());
}

// In a real terminal, which `script` provides.
TEST(StudentCommands, WatchNoticesASaveByRenameAndLeavesACleanTerminal) {
  const TinyKit kit;
  const Ran ran = shell(R"sh(
    await() { for _ in {1..600}; do grep -qs "$1" screen && return; sleep 0.1; done; }
    { await '0 of 2 steps'; cp solutions/shout.cpp new; mv new exercises/shout.cpp
      await '2 of 2 steps'; printf '\003'; await 'speed'; } |
      SHELL=/bin/bash timeout 200 script -qfc 'trap : INT; fenkit watch; stty -a' screen)sh",
                        kit.path());
  EXPECT_TRUE(says(ran.out, "2 of 2 steps done"));
  EXPECT_TRUE(says(ran.out, " icanon iexten echo "));
}

}  // namespace
}  // namespace fenkit
