// The search for mends, with the real compiler and sandbox.
#include "mend/where.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

// It passes TinyKit's steps, with a line for each of them.
const char* const kLoopingShout = R"(#include <string>
#include "mark.hpp"
std::string shout(std::string text) {
  if (text.empty()) {
    return std::string(1, '!');
  }
  std::string loud;
  for (size_t i = 0; i < text.size(); i++) {
    loud += text.at(i);
  }
  return loud + mark();
}
)";

Files loopingShout(const std::string& before = "loud", const std::string& after = "loud") {
  return withEdit({{"shout.cpp", kLoopingShout},
                   {"mark.hpp", "inline std::string mark() {\n  return \"!\";\n}\n"}},
                  before, after, "shout.cpp");
}

Ran onTinyWork(const Files& files, const std::string& command) {
  return shell("fenkit " + command, Folder(files).path());
}

// "SCORE FILE:LINE AFTER", with a line for each edit.
std::string mendOf(const Files& files) {
  const Value mend = onTinyWork(files, "grade --mend --json .").json()["mend"];
  Strings edits;
  for (const Value& edit : mend["edits"].items()) {
    edits.push_back(edit["file"].text() + ":" + std::to_string(edit["line"].integer()) + " " +
                    trim(edit["after"].text()));
  }
  return mend.isNull() ? "none" : std::to_string(mend["score"].integer()) + " " + join(edits, "\n");
}

TEST(Mends, CoverErrorsCrashesEndlessLoopsAndHeaders) {
  const TinyKit kit;
  const std::string loop = "10 shout.cpp:8 for (size_t i = 0; i < text.size(); i++) {";
  EXPECT_EQ(mendOf(loopingShout("string loud;", "string loud")),
            "10 shout.cpp:7 std::string loud;");
  EXPECT_EQ(mendOf(loopingShout("i < text", "i <= text")), loop);
  EXPECT_EQ(mendOf(loopingShout("i++", "i + 1")), loop);
  EXPECT_EQ(mendOf(withEdit(loopingShout(), "!", "?", "mark.hpp")), "10 mark.hpp:2 return \"!\";");
  EXPECT_EQ(mendOf(loopingShout("string shout", "string shuot")),
            "10 shout.cpp:3 std::string shout(std::string text) {");
}

TEST(Mends, FindTwoFaultsOneAfterTheOther) {
  const TinyKit kit;
  const std::string mend =
      mendOf(withEdit(loopingShout("i = 0", "i = 1"), "(1,", "(2,", "shout.cpp"));
  EXPECT_TRUE(mend.starts_with("10 "));
  EXPECT_TRUE(says(mend, "shout.cpp:5 return std::string(1, '!');"));
  EXPECT_TRUE(says(mend, "shout.cpp:8 for (size_t i = 0;"));
}

TEST(Mends, ChangeNoScoreAndAreSoughtOnlyIfAsked) {
  const TinyKit kit;
  const Files work = loopingShout("i = 0", "i = 1");
  const Value plain = onTinyWork(work, "grade --json .").json();
  EXPECT_TRUE(plain["mend"].isNull());
  const Ran mended = onTinyWork(work, "grade --mend .");
  EXPECT_TRUE(says(mended.out, "Score: " + std::to_string(plain["score"].integer()) + "/10\n"));
  EXPECT_TRUE(says(mended.out, "it scores 10/10:\n\nshout.cpp:8 (bound)\n-   for (size_t i = 1;"));
  EXPECT_TRUE(says(mended.out, "The cause is at shout.cpp:8."));
}

TEST(Mends, SupplyNoWorkThatWasLeftOut) {
  EXPECT_EQ(mendOf(chess().stubs()), "none");
}

TEST(Mends, WhereGivesTheLineButNotTheAnswer) {
  const TinyKit kit;
  fs::remove_all(kit / "solutions");
  const Files work = loopingShout("i = 0", "i = 1");
  const Ran text = onTinyWork(work, "where --dir .");
  const Ran json = onTinyWork(work, "where --json --dir .");
  EXPECT_EQ(text.exitCode, 0);
  EXPECT_TRUE(says(text.out, "shout.cpp:8\n    for (size_t i = 1;"));
  EXPECT_EQ(json.json()["mend"]["edits"].items().at(0)["line"].integer(), 8);
  EXPECT_FALSE(says(text.out + json.out, "i = 0"));
  EXPECT_FALSE(says(json.out, "\"after\""));
  EXPECT_TRUE(says(onTinyWork(work, "check --dir .").out, "where --dir ."));
  EXPECT_TRUE(says(onTinyWork(loopingShout(), "where --dir .").out, "nothing to look for"));
}

TEST(Mends, WhereFallsBackOnTheLinesThatOnlyFailuresRun) {
  const TinyKit kit;
  const Files work = loopingShout("loud += text.at(i);", "text.assign(\"to be done\");");
  const Ran ran = onTinyWork(work, "where --dir .");
  EXPECT_TRUE(says(ran.out, "No small change"));
  EXPECT_TRUE(says(ran.out, "shout.cpp:9  text.assign"));
  EXPECT_FALSE(says(ran.out, "shout.cpp:4"));
  EXPECT_FALSE(says(ran.out, "shout.cpp:5"));
}

TEST(Mends, WatchHasAKeyForWhere) {
  const TinyKit kit;
  kit.add(prefixed("exercises/", loopingShout("i = 0", "i = 1")));
  EXPECT_TRUE(says(shell("printf wq | fenkit watch", kit.path()).out, "exercises/shout.cpp:8\n"));
}

TEST(Mends, TheSearchCanBeStoppedBetweenTries) {
  const TinyKit kit;
  const Assignment assignment = kit.load();
  Grader grader(assignment, {});
  const Submission submission = submissionOf(loopingShout("i = 0", "i = 1"), assignment);
  const Record record = grader.grade(submission);
  std::atomic<int> asked = 0;
  EXPECT_THROW(whereToLook(grader, submission, record, [&] { return ++asked < 3; }), Interrupted);
  EXPECT_EQ(whereToLook(grader, submission, record).score, 10);
}

TEST(Mends, VerifyFailsOnASmallEditThatKeepsEveryPoint) {
  const TinyKit kit;
  kit.add({{"solutions/shout.cpp",
            "#include <string>\nstd::string shout(std::string text) {\n"
            "  return text.size() != 7 ? text + \"!\" : text;\n}\n"}});
  const auto verify = [&] { return shell("fenkit verify --only small-edits", kit.path()); };
  const Ran open = verify();
  EXPECT_EQ(open.exitCode, 1);
  EXPECT_TRUE(says(open.out, "shout.cpp:3 keeps every point."));
  EXPECT_TRUE(says(open.out, "+ return text.size() != 8"));
  EXPECT_FALSE(says(open.out, "== 7"));

  const std::string listed =
      "[[harmless]]\nreason = 'No word is so long.'\n"
      "edits = [['7', '6'], ['7', '8'], ['!=', '<'], ['!=', '<=']";
  kit.add({{"solutions/harmless.toml", listed + "]"}});
  EXPECT_EQ(verify().exitCode, 0) << verify().out;
  kit.add({{"solutions/harmless.toml", listed + ", ['!=', '==']]"}});
  EXPECT_TRUE(says(verify().out, "No such edit keeps every point: `!=` to `==`"));
}

}  // namespace
}  // namespace fenkit
