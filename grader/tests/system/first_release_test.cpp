// What commit 72f5b6b promised. The lists here are that release's, and must never shrink.
#include "support/kits.hpp"

namespace fenkit {
namespace {

void expectKeys(const Json& table, const std::string& keys) {
  for (const std::string& key : split(keys, ' ')) {
    EXPECT_TRUE(table.contains(key)) << key;
  }
}

TEST(FirstRelease, ItsCommandsAndFlagsAreStillThere) {
  const std::string building = " --strict --plain --no-sandbox";
  const Files flagsByCommand = {
      {"check", "--dir --json --full" + building},
      {"watch", "--dir --full" + building},
      {"hint", "--dir"},
      {"run", "--dir --full"},
      {"reset", "--dir -y --yes"},
      {"pack", "--dir --out"},
      {"grade", "--json --junit --gradescope --full --seed" + building},
      {"grade-class", "--out --gradebook --column --extra-credit --jobs --seed" + building},
      {"verify", "--only --write-variants --seed" + building},
      {"export handout", "--force"},
      {"export gradescope", "--force"}};
  for (const auto& [command, flags] : flagsByCommand) {
    const Ran help = shell("fenkit " + command + " --help");
    EXPECT_EQ(help.exitCode, 0) << command;
    for (const std::string& flag : split(flags, ' ')) {
      EXPECT_TRUE(Pattern("[ ,]" + flag + "[ ,]").foundIn(help.out)) << command << " " << flag;
    }
  }
}

TEST(FirstRelease, ItsExitCodesMeanTheSame) {
  const TinyKit kit;
  const std::map<std::string, int> codes = {{"check --dir solutions", 0},
                                            {"check", 1},
                                            {"check nothing", 2},
                                            {"grade exercises", 0},
                                            {"grade nowhere", 2},
                                            {"run --dir solutions a", 0},
                                            {"--version", 0},
                                            {"nothing", 2},
                                            {"grade solutions --seed x", 2}};
  for (const auto& [call, code] : codes) {
    EXPECT_EQ(shell("fenkit " + call, kit.path()).exitCode, code) << call;
  }
}

TEST(FirstRelease, ARecordHasItsKeys) {
  const TinyKit kit;
  kit.add(prefixed("broken/", TinyKit::work("nonsense")));
  const Json record = shell("fenkit grade exercises --json", kit.path()).json();
  EXPECT_EQ(record["format"], 1);
  expectKeys(record,
             "status message score max_score extra_credit steps repairs notes instructor_notes "
             "seed strict");
  const Json& step = record["steps"].at(0);
  expectKeys(step,
             "name status score max_score extra_credit cases_passed cases_total summary mistakes "
             "explanations failures build_error source_bytes");
  const Json& failure = step["failures"].at(0);
  expectKeys(failure, "rule input mark_start mark_size hidden problem place difference mistake");
  expectKeys(failure["difference"],
             "channel line column cut_before cut_after before expected actual more_expected "
             "more_actual nothing_printed description");
  const Json error = shell("fenkit grade broken --json", kit.path()).json()["build_error"];
  expectKeys(error, "place message mistake explanation full_text");
  expectKeys(error["place"], "file line column text");
}

TEST(FirstRelease, ItsKitGradesAsItDidAndItsSolutionsStillPass) {
  const Folder kit;
  if (shell("git archive 72f5b6b | tar -x -C " + shellWord(kit.path()), sourceFolder()).exitCode !=
      0) {
    GTEST_SKIP() << "This copy lacks the project's history.";
  }
  const std::string scores = R"sh( --json | grep -E '^  "(score|extra_credit)"' | tr -dc '0-9,')sh";
  EXPECT_EQ(shell("FENKIT_HOME=. fenkit grade solutions" + scores, kit.path()).out, "100,25,");
  EXPECT_EQ(
      shell("mkdir work; cp solutions/{Chess,Inv}*pp work; fenkit grade work" + scores, kit.path())
          .out,
      "100,5,");
  // That release gave this 35: a kit of format 1 keeps its own rules.
  EXPECT_EQ(shell("sed -i 's/-|K/K/' work/ChessGame.cpp; FENKIT_HOME=. fenkit grade work" + scores,
                  kit.path())
                .out,
            "35,0,");
}

}  // namespace
}  // namespace fenkit
