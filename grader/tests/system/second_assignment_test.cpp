// The commands on a kit that holds nothing but another assignment's own files.
#include "intake/archive.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

TEST(SecondAssignment, IsVerifiedRewordedAndGraded) {
  const ShoutKit kit;
  const Ran reworded =
      shell(R"(fenkit reword 'That is too loud.' 'Trop "fort", l’ami \o/')", kit.path());
  EXPECT_TRUE(says(reworded.out, "1 in solutions/chant.cpp"));
  EXPECT_TRUE(says(reworded.out, "Changed 5 files"));
  const Ran verified = shell("fenkit verify", kit.path());
  EXPECT_EQ(verified.exitCode, 0) << verified.out << verified.err;

  const Folder old(readFolder(sourceFolder() / "grader/tests/shout/solutions"));
  const Json record = shell("fenkit grade . --json", old.path()).json();
  EXPECT_EQ(record["score"], 10);
  EXPECT_EQ(record["extra_credit"], 2);
  EXPECT_EQ(record["steps"][2]["failures"][0]["input"], R"(chant("go", " ", 6))");
}

TEST(SecondAssignment, ItsExportsHaveFenkitsOwnFilesAndItsTitle) {
  const ShoutKit kit;
  const Folder out;
  const Ran ran = shell(
      "fenkit export handout kit && fenkit export gradescope a.zip && "
      "env -u FENKIT_HOME kit/grader/fenkit check --dir kit/exercises",
      out.path());
  EXPECT_TRUE(says(ran.out + ran.err, "0 of 2 steps done"));
  EXPECT_TRUE(readFile(out / "kit/README.md").starts_with("# Shout\n"));
  EXPECT_TRUE(says(readFile(out / "kit/docs/assignment.md"), "| `words` | 6 |"));
  EXPECT_FALSE(fs::exists(out / "kit/solutions"));
  const Ran graded = shell(
      "mkdir zip && cd zip && cmake -E tar xf ../a.zip && test -f kit/grader/cpp/review.toml && "
      "FENKIT_HOME=kit fenkit grade kit/solutions",
      out.path());
  EXPECT_TRUE(says(graded.out, "Score: 10/10"));
}

TEST(SecondAssignment, AFailingKitIsRefusedWithAllOfItsFaults) {
  const ShoutKit kit;
  kit.add(prefixed("solutions/", TinyKit::work("if (text.empty()) return text;")));
  kit.add({{"docs/assignment.md",
            replaceAll(readFile(kit / "docs/assignment.md"), "too loud", "too noisy")}});
  for (const std::string command : {"export handout out", "export gradescope out.zip"}) {
    const Ran ran = shell("fenkit " + command, kit.path());
    EXPECT_EQ(ran.exitCode, 1);
    for (const char* part : {"empty earns 0/4", "never states", "--no-verify"}) {
      EXPECT_TRUE(says(ran.out + ran.err, part));
    }
    EXPECT_FALSE(fs::exists(kit / split(command, ' ').back()));
    EXPECT_EQ(shell("fenkit " + command + " --no-verify", kit.path()).exitCode, 0);
  }
}

}  // namespace
}  // namespace fenkit
