// The search for mends, with the real compiler and sandbox.
#include <fmt/format.h>

#include "mend/clues.hpp"
#include "report/mend_report.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"
#include "support/parallel.hpp"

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

// TinyKit, perhaps with hidden words that are longer than the visible ones.
struct MendingKit : TinyKit {
  explicit MendingKit(bool withHiddenCases) {
    if (withHiddenCases) {
      add({{"solutions/hidden.toml",
            "[grammar]\nlong = ['abcdefghijklmn', 'opqrstuvwxyzab']\n"
            "[[cases]]\nstep = 'words'\ntag = 'any'\ncount = 2\nvalue = '<long>'\n"}});
    }
    assignment = load();
    grader.emplace(assignment, GradeOptions());
  }

  Record recordOf(const Files& files, const MendGoal& goal = {}) {
    const Submission submission = submissionOf(files, assignment);
    Record record = grader->grade(submission);
    addMend(record, seekMend(*grader, submission, record, goal));
    return record;
  }

  // "SCORE in EDITS", and a line for each edit.
  std::string mendOf(const Files& files, const MendGoal& goal = {}) {
    const std::optional<Mend> mend = recordOf(files, goal).mend;
    if (!mend) {
      return "none";
    }
    std::string text =
        fmt::format("{} in {}{}", mend->score, mend->editCount, mend->proven ? "" : ", not proven");
    for (const Edit& edit : mend->edits) {
      text += fmt::format("\n{}:{} {}", edit.file, edit.line, trim(edit.after));
    }
    return text;
  }

  Assignment assignment;
  std::optional<Grader> grader;
};

// It throws Interrupted before it can build or run anything.
void asStoppedJob(const std::function<void()>& work) {
  Job job(1);
  job.stop();
  job.run(work);
}

Files shoutOf(const std::string& body) {
  return {{"shout.cpp",
           "#include <string>\n#include <stdio.h>\nstd::string shout(std::string text) {\n" + body +
               "\n}\n"}};
}

TEST(Mends, CoverErrorsCrashesEndlessLoopsAndHeaders) {
  MendingKit kit(true);
  const std::string loop = "10 in 1\nshout.cpp:8 for (size_t i = 0; i < text.size(); i++) {";
  EXPECT_EQ(kit.mendOf(loopingShout("string loud;", "string loud")),
            "10 in 1\nshout.cpp:7 std::string loud;");
  EXPECT_EQ(kit.mendOf(loopingShout("i < text", "i <= text")), loop);
  EXPECT_EQ(kit.mendOf(loopingShout("i++", "i + 1")), loop);
  EXPECT_EQ(kit.mendOf(withEdit(loopingShout(), "!", "?", "mark.hpp")),
            "10 in 1\nmark.hpp:2 return \"!\";");
  EXPECT_EQ(kit.mendOf(loopingShout("string shout", "string shuot")),
            "10 in 1\nshout.cpp:3 std::string shout(std::string text) {");
  EXPECT_EQ(kit.mendOf(loopingShout("'!');\n  }", "'!');")),
            "10 in 1\nshout.cpp:5 return std::string(1, '!');\n  }");
  EXPECT_EQ(kit.mendOf(shoutOf("  std::string loud;\n  size_t i = 0;\n  while (text.size() > i) {\n"
                               "    loud += text[i];\n  }\n  return loud + '!';")),
            "10 in 1\nshout.cpp:7 loud += text[i];\n    i++;");
}

TEST(Mends, MakeUpToSixEditsThatOnlyMakeItBuildAndCountAHabitOnce) {
  MendingKit kit(false);
  EXPECT_TRUE(kit.mendOf(shoutOf("  std::string loud\n  boolean done = false;\n  loud += txet;\n"
                                 "  int n = loud.size(;\n  loud.add('!');\n  return loud }//"
                                 "\nvoid other() {"))
                  .starts_with("10 in 6\n"));
  EXPECT_EQ(kit.mendOf(shoutOf("  String one = text;\n  String two = one;\n  return two + '!';")),
            "10 in 1\nshout.cpp:4 std::string one = text;\nshout.cpp:5 std::string two = one;");
  EXPECT_EQ(kit.mendOf(shoutOf("  if (text.empty() return \"!\";\n  return text + '!';")),
            "10 in 1\nshout.cpp:4 if (text.empty()) return \"!\";");
  EXPECT_EQ(
      kit.mendOf(shoutOf("  switch (text.size()) {\n    case 1:\n      char mark = '!';\n"
                         "      return text + mark;\n    default:\n      return text + '!';\n  }")),
      "10 in 1\nshout.cpp:6 char mark; mark = '!';");
  // The name was never declared, and no other makes the loop right.
  EXPECT_EQ(
      kit.mendOf(shoutOf(
          "  for (int j = 0; j < count; j++) {\n    text += '?';\n  }\n  return text + '!';")),
      "none");
}

TEST(Mends, FixAMisspeltMethodOfTheLibraryBesideAnotherFault) {
  EXPECT_EQ(MendingKit(false).mendOf(shoutOf("  return text.lenght() == 0 ? \"\" : text + '!';")),
            "6 in 1\nshout.cpp:4 return text.length() == 0 ? \"\" : text + '!';");
}

TEST(Mends, ReachBothADeclarationAndItsDefinition) {
  MendingKit kit(true);
  const auto withTop = [](const std::string& top, const std::string& body) {
    Files files = shoutOf(body);
    files["shout.cpp"].insert(0, "#include <string>\n" + top);
    return files;
  };
  EXPECT_EQ(kit.mendOf(withTop("struct Text { std::string all; };\nvoid mark(Text text);\n"
                               "void mark(Text text) {\n  text.all += '!';\n}\n",
                               "  Text loud{text};\n  mark(loud);\n  return loud.all;")),
            "10 in 1\nshout.cpp:3 void mark(Text& text);\nshout.cpp:4 void mark(Text& text) {");
  EXPECT_EQ(kit.mendOf(withTop("struct Loud {\n  static const std::string kMark;\n};\n"
                               "const std::string kMark = \"!\";\n",
                               "  return text + Loud::kMark;")),
            "10 in 1\nshout.cpp:5 const std::string Loud::kMark = \"!\";");
  EXPECT_TRUE(kit.mendOf({{"shout.cpp",
                           "#include <string>\nusing std::string;\n"
                           "string shout(string text) {\n  return text + mark();\n}\n"
                           "string mark() {\n  return \"!\";\n}\n"}})
                  .starts_with("10 in 1\n"));
}

TEST(Mends, CountBeforeAnErrorThatHasNone) {
  MendingKit kit(false);
  for (const std::string rest :
       {"void later() {\n  int n = 1 +", "void later() {\n  now do all the rest\n}"}) {
    Files files = shoutOf("  std::string loud = text + '!'\n  return loud;");
    files["shout.cpp"] += rest;
    const Mend mend = kit.recordOf(files).mend.value_or(Mend());
    EXPECT_EQ(mend.score, 10) << rest;
    EXPECT_EQ(mend.editCount, 1U);
    EXPECT_FALSE(mend.compiles);
  }
}

TEST(Mends, ChangeLogicForCreditOnlyIfHiddenCasesAgree) {
  const Files onlyFits = shoutOf("  return text.substr(0, 2) + '!';");
  {
    MendingKit kit(false);
    const Record record = kit.recordOf(onlyFits);
    EXPECT_FALSE(record.mend.value().proven);
    EXPECT_FALSE(says(gradeReport(record, {}), "The cause is at"));
    EXPECT_TRUE(says(mendReport(record, {}), "earns no credit"));
    EXPECT_EQ(kit.mendOf(shoutOf("  return text + \"?\";")),
              "10 in 1\nshout.cpp:4 return text + \"!\";");
  }
  MendingKit kit(true);
  EXPECT_EQ(kit.mendOf(onlyFits), "none");
  const Record record = kit.recordOf(loopingShout("i = 0", "i = 1"));
  EXPECT_LT(record.score, 10);
  EXPECT_TRUE(says(mendReport(record, {}),
                   "it scores 10/10:\n\nshout.cpp:8 (bound)\n-   for (size_t i = 1;"));
  EXPECT_TRUE(says(gradeReport(record, {}), "The cause is at shout.cpp:8."));
}

TEST(Mends, FindOneFaultAfterAnotherWhileThatCouldGain) {
  MendingKit kit(false);
  const Files work = withEdit(loopingShout("i = 0", "i = 1"), "(1,", "(2,", "shout.cpp");
  const std::string mend = kit.mendOf(work);
  EXPECT_TRUE(mend.starts_with("10 in 2")) << mend;
  EXPECT_TRUE(says(mend, "shout.cpp:5 return std::string(1, '!');"));
  EXPECT_TRUE(says(mend, "shout.cpp:8 for (size_t i = 0;"));

  const Submission submission = submissionOf(work, kit.assignment);
  const Record record = kit.grader->grade(submission);
  asStoppedJob([&] {
    EXPECT_FALSE(seekMend(*kit.grader, submission, record, {.scoreToBeat = 5, .costOfAnEdit = 5}));
  });
}

TEST(Mends, MoveAStatementOrADeclarationInOneEdit) {
  MendingKit kit(true);
  EXPECT_EQ(kit.mendOf(shoutOf("  if (text.empty()) {\n    std::string loud = \"!\";\n  } else {\n"
                               "    std::string loud = text + '!';\n  }\n  return loud;")),
            "10 in 1\nshout.cpp:4 std::string loud;\n  if (text.empty()) {\n"
            "shout.cpp:5 loud = \"!\";\nshout.cpp:7 loud = text + '!';");
  EXPECT_EQ(kit.mendOf(shoutOf("  std::string loud;\n  for (char letter : text) {\n"
                               "    loud += letter;\n    loud += '!';\n  }\n  return loud;")),
            "10 in 1\nshout.cpp:7 \nshout.cpp:8 }\n  loud += '!';");
}

TEST(Mends, AreNotSoughtForStepsThatWereLeftOut) {
  Files files = referenceWork();
  std::string& code = files["ChessGame.cpp"];
  code = Pattern(R"(  if \(!boost::regex_match\((castling|enPassant).*\n.*\n  \}\n)")
             .replace(code, "");
  EXPECT_EQ(unwrittenSteps(gradeChess(files), chess(), files), (Strings{"castling", "en-passant"}));
  files = withEdit(referenceWork(), "throw InvalidFenException(\"Error, castling is invalid.\")",
                   "InvalidFenException(std::string(\"Error, \") + \"castling is invalid.\")");
  EXPECT_EQ(stepOf(gradeChess(files), "castling").score, 0);
  EXPECT_EQ(unwrittenSteps(gradeChess(files), chess(), files), Strings{});
}

TEST(Mends, CountThreeCorrectedTextsAsOneEdit) {
  Files files = referenceWork();
  for (const std::string text :
       {"fields", "color is invalid", "castling is invalid", "passant is invalid"}) {
    files = withEdit(files, text + ".\"", text + "!\"");
  }
  Grader grader(chess(), {});
  const Submission submission = submissionOf(files);
  const Mend mend = seekMend(grader, submission, grader.grade(submission)).value();
  EXPECT_EQ(mend.score, 100);
  EXPECT_EQ(mend.edits.size(), 4U);
  EXPECT_EQ(mend.editCount, 2U);
}

TEST(Mends, ReachALineInALargeFile) {
  MendingKit kit(true);
  Files work = loopingShout("i = 0", "i = 1");
  for (int i = 0; work["shout.cpp"].size() < 65'000; i++) {
    work["shout.cpp"] +=
        fmt::format("// {:-<300}\ninline int unused{}(int n) {{\n  return n + 1;\n}}\n", "", i);
  }
  EXPECT_EQ(kit.mendOf(work), "10 in 1\nshout.cpp:8 for (size_t i = 0; i < text.size(); i++) {");
}

TEST(Mends, DeclareAllOfAClassesHelpersInOneEdit) {
  MendingKit kit(false);
  EXPECT_TRUE(kit.mendOf({{"shout.cpp", R"(#include <string>
class Voice {
 public:
  std::string say(std::string text);
};
char Voice::mark() { return '!'; }
std::string Voice::same(std::string text) { return text; }
std::string Voice::say(std::string text) { return same(text) + mark(); }
std::string shout(std::string text) { return Voice().say(text); }
)"}}).starts_with("10 in 1\n"));
}

TEST(Mends, SupplyNoWorkThatWasLeftOut) {
  Grader grader(chess(), {});
  const Submission stubs = submissionOf(chess().stubs());
  EXPECT_FALSE(seekMend(grader, stubs, grader.grade(stubs)));
}

TEST(Mends, WhereGivesTheLineButNotTheAnswer) {
  const TinyKit kit;
  fs::remove_all(kit / "solutions");
  const Files work = loopingShout("i = 0", "i = 1");
  const Ran text = onTinyWork(work, "where --dir .");
  const Ran json = onTinyWork(work, "where --json --dir .");
  EXPECT_EQ(text.exitCode, 0);
  EXPECT_TRUE(says(text.out, "shout.cpp:8\n    for (size_t i = 1;"));
  EXPECT_EQ(json.json()["mend"]["edits"].at(0)["line"], 8);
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
  EXPECT_THROW(asStoppedJob([&] { whereToLook(grader, submission, record); }), Interrupted);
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
