#include "intake/archive.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

TEST(GradeCommand, TheReferenceGets100AndTheStubs0) {
  const Json reference = shell("fenkit grade solutions --strict --json", sourceFolder()).json();
  EXPECT_EQ(reference["format"], 1);
  EXPECT_EQ(reference["status"], "graded");
  EXPECT_EQ(reference["repairs"], Json::array());
  EXPECT_EQ(reference["score"], 100);
  EXPECT_EQ(reference["extra_credit"], 25);
  const Ran stubs = shell("fenkit grade grader/assignment/stubs", sourceFolder());
  EXPECT_EQ(stubs.exitCode, 0);
  EXPECT_TRUE(says(stubs.out, "Score: 0/100"));
}

TEST(GradeCommand, TakesAnArchiveInAnyPathAndChangesNothing) {
  const TinyKit kit;
  const Files upload = {
      {"Zoé's work.zip", makeZip(TinyKit::work("if (text == \"a\") return {};"))}};
  const Folder folder(prefixed("a b/", upload));
  const Ran ran = shell("fenkit grade --no-mend a*/*.zip --junit out.xml", folder.path());
  EXPECT_TRUE(says(ran.out, "Score: 8/10"));
  EXPECT_TRUE(says(readFile(folder / "out.xml"), "tests=\"2\" failures=\"1\""));
  EXPECT_EQ(readFolder(folder / "a b"), upload);
}

TEST(GradeCommand, AWrongCallExitsWith2AndNamesTheCause) {
  for (const auto& [call, cause] : Files{{"grade nowhere", "nowhere"},
                                         {"grade . --seed -1", "--seed"},
                                         {"grade", "PATH"},
                                         {"grde .", "grde"},
                                         {"check castle", "castling"},
                                         {"grade-class . --out o --jobs 0", "--jobs"}}) {
    const Ran ran = shell("fenkit " + call, Folder().path());
    EXPECT_EQ(ran.exitCode, 2) << call;
    EXPECT_TRUE(says(ran.err, cause));
  }
  EXPECT_TRUE(says(shell("fenkit --version").out, "fenkit 1."));
  EXPECT_TRUE(says(shell("fenkit --help").out, "grade-class"));
}

TEST(GradeCommand, AnEmptyFolderIsAStatus) {
  const Ran ran = shell("fenkit grade . --json", Folder().path());
  EXPECT_EQ(ran.exitCode, 0);
  EXPECT_EQ(ran.json()["status"], "no_files");
  EXPECT_EQ(ran.json()["steps"].size(), 11U);
}

TEST(GradeCommand, OurFaultIsNeverAScore) {
  const TinyKit kit;
  for (const auto& [before, cause] :
       {std::pair{"CXX=no-such-compiler", "no-such-compiler"},
        std::pair{"echo '[' >> grader/assignment/assignment.toml;", "assignment.toml"}}) {
    const Ran ran = shell(before + std::string(" fenkit grade solutions --json"), kit.path());
    EXPECT_EQ(ran.exitCode, 2);
    EXPECT_EQ(ran.json()["status"], "grader_fault");
    EXPECT_TRUE(ran.json()["score"].is_null());
    EXPECT_TRUE(says(ran.err, cause));
  }
}

TEST(GradeCommand, VerifyFailsWhenAFaultGoesUncaught) {
  const TinyKit kit;
  kit.add({{"solutions/variants/a.toml",
            "[[faulty]]\nname = 'long'\nstep = 'words'\n"
            "edits = [['return text', 'return text.substr(0, 9)']]\n"}});
  const Ran ran = shell("fenkit verify --only long", kit.path());
  EXPECT_EQ(ran.exitCode, 1);
  EXPECT_TRUE(says(ran.out, "It loses nothing in words"));
}

}  // namespace
}  // namespace fenkit
