#include "intake/archive.hpp"
#include "support/kits.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

class ClassCommand : public testing::Test {
 protected:
  ClassCommand() {
    const std::string wrong = TinyKit::work("if (text.empty()) return {};").at("shout.cpp");
    kit.add(
        {{"class.zip", makeZip({{"ann_1_11_shout.cpp", TinyKit::work().at("shout.cpp")},
                                {"bo_LATE_2_12_work.zip", makeZip({{"hw/Shout.cpp", wrong}})},
                                {"cy_3_13_shout.cpp", "broken"},
                                {"di_4_14_Shout.java", ""},
                                {"ed_5_15_work.zip", "damaged"},
                                {"fay_6_16_shout.cpp", TinyKit::work("sleep(20);").at("shout.cpp")},
                                {"readme.txt", ""}})},
         {"book.csv",
          "Student,ID,Section,Lab (9)\nPoints Possible,,,5\nAnn,1,,\nBo,2,,\nCy,3,,\nDi,4,,1\n"
          "Ed,5,,2\nGus,7,,3\n"}});
  }

  Ran gradeInto(const std::string& rest) const {
    return shell("fenkit grade-class class.zip --gradebook book.csv --no-mend --out " + rest,
                 kit.path());
  }

  TinyKit kit;
};

TEST_F(ClassCommand, EveryoneGetsARowWhateverHappensAndIsNotGradedAgain) {
  const Ran ran = gradeInto("out");
  EXPECT_EQ(ran.exitCode, 0) << ran.err;
  EXPECT_EQ(readFile(kit / "out/grades.csv"),
            "student,id,status,score,max_score,extra_credit,late,words,empty,submitted,name,"
            "section,final\n"
            "ann,1,graded,10,10,0,no,6,4,,Ann,,10\n"
            "bo,2,graded,6,10,0,yes,6,0,,Bo,,6\n"
            "cy,3,does_not_compile,0,10,0,no,0,0,,Cy,,0\n"
            "di,4,no_files,,10,,no,,,,Di,,\n"
            "ed,5,refused,,10,,no,,,,Ed,,\n"
            "fay,6,graded,0,10,0,no,0,0,,fay,,0\n");
  EXPECT_EQ(
      readFile(kit / "out/gradebook.csv"),
      "Student,ID,Section,Lab (9)\nPoints Possible,,,5\nAnn,1,,5.00\nBo,2,,3.00\nCy,3,,0.00\n");
  for (const char* part : {"Layout: Canvas", "readme.txt", "fay (6): handed in", "Gus (7)"}) {
    EXPECT_TRUE(says(ran.out, part));
  }
  EXPECT_TRUE(says(readFile(kit / "out/feedback/bo_2.txt"), "shout(\"\")"));
  EXPECT_TRUE(says(readFile(kit / "out/submissions/bo_2/Shout.cpp"), "text.empty()"));
  Json bo = Json::parse(readFile(kit / "out/results.json"))["submissions"][1];
  EXPECT_EQ(bo["score"], 6);
  EXPECT_TRUE(says(bo["repairs"].dump(), "Shout.cpp as shout.cpp"));

  const Setting timings("FENKIT_TIMINGS", "1");
  const Setting noCache("XDG_CACHE_HOME", kit / "empty-cache");
  const Ran again = gradeInto("out");
  EXPECT_TRUE(says(again.err, "timing intake"));
  EXPECT_FALSE(says(again.err, "timing compile"));
}

TEST_F(ClassCommand, GivesTheSameFilesAfterAKillAndAtAnyJobs) {
  for (const std::string signal : {"KILL", "TERM"}) {
    // A new manifest empties the cache of results, so that the run is still going when it is hit.
    shell("echo \"# $RANDOM $$\" >> grader/assignment/assignment.toml", kit.path());
    shell("TMPDIR=$PWD fenkit grade-class class.zip --gradebook book.csv --out " + signal +
              " & until [[ -d " + signal +
              "/submissions ]] || ! kill -0 $!; do sleep 0.01; done; kill -" + signal + " $!; wait",
          kit.path());
    EXPECT_FALSE(fs::exists(kit / signal / "grades.csv"));
    EXPECT_EQ(gradeInto(signal + " --jobs 4").exitCode, 0);
    EXPECT_EQ(gradeInto("whole --jobs 1").exitCode, 0);
    EXPECT_EQ(shell("diff -rq whole " + signal, kit.path()).out, "");
  }
}

TEST_F(ClassCommand, StopsBeforeGradingIfTheCallIsWrong) {
  kit.add({{"mine/grades.csv", "by hand"}});
  const Ran occupied = gradeInto("mine");
  EXPECT_EQ(occupied.exitCode, 2);
  EXPECT_TRUE(says(occupied.err, "grades.csv"));
  EXPECT_EQ(readFile(kit / "mine/grades.csv"), "by hand");
  EXPECT_TRUE(says(gradeInto("out --column Quiz").err, "Lab (9)"));
  EXPECT_FALSE(fs::exists(kit / "out"));
}

TEST_F(ClassCommand, ABrokenReferenceStopsItBeforeAnyGrade) {
  kit.add({{"solutions/shout.cpp", "broken"},
           {"solutions/hidden.toml",
            "[[cases]]\nstep = 'words'\ntag = 'any'\ncount = 1\nfrom_reference = true"}});
  const Ran ran = gradeInto("out");
  EXPECT_EQ(ran.exitCode, 2);
  EXPECT_TRUE(says(ran.err, "The reference in solutions/ does not compile"));
  EXPECT_FALSE(fs::exists(kit / "out/gradebook.csv"));
}

TEST_F(ClassCommand, AGraderFaultChangesNoGrade) {
  kit.add({{"dying-g++", "#!/bin/sh\ncase $* in *shout.cpp*) kill $$;; esac\nexec g++ \"$@\"\n"}});
  fs::permissions(kit / "dying-g++", fs::perms::all);
  const Setting compiler("CXX", kit / "dying-g++");
  EXPECT_EQ(gradeInto("out").exitCode, 2);
  EXPECT_TRUE(says(readFile(kit / "out/grades.csv"), "ann,1,grader_fault,,10,,"));
  EXPECT_FALSE(says(readFile(kit / "out/gradebook.csv"), "Ann"));
}

TEST_F(ClassCommand, ExtraCreditCountsUnlessThePolicySaysNo) {
  shell("sed -i 's/^points = 4/&\\nextra_credit = true/' grader/assignment/assignment.toml",
        kit.path());
  kit.add({{"class.zip", makeZip({{"ann_1_11_shout.cpp", TinyKit::work().at("shout.cpp")}})}});
  gradeInto("out");
  EXPECT_TRUE(says(readFile(kit / "out/gradebook.csv"), "Ann,1,,8.33"));
  shell("sed -i 's/^extra_credit = true/extra_credit = false/' out/policy.toml", kit.path());
  gradeInto("out");
  EXPECT_TRUE(says(readFile(kit / "out/gradebook.csv"), "Ann,1,,5.00"));
  gradeInto("out --extra-credit");
  EXPECT_TRUE(says(readFile(kit / "out/gradebook.csv"), "Ann,1,,8.33"));
}

TEST_F(ClassCommand, KeepsEachStudentsOwnFilesWhichScoreTheSame) {
  const std::string right = TinyKit::work().at("shout.cpp");
  const std::map<std::string, Files> layouts = {
      {"renamed", {{"Shout (1).cpp.txt", right}}},
      {"utf16",
       {{"shout.cpp",
         *convertEncoding("\uFEFF" + replaceAll(right, "\n", "\r\n"), "UTF-8", "UTF-16LE")}}},
      {"folders",
       {{"src/shout.cpp", "#include \"../inc/Mark.H\"\n" + replaceAll(right, "'!'", "kMark")},
        {"inc/mark.h", "const char kMark = '!';\n"}}}};
  for (const auto& [name, files] : layouts) {
    kit.add({{"own/" + name + ".zip", makeZip(prefixed("hw/", files))}});
  }
  shell("fenkit grade-class own --out first; fenkit grade-class first/submissions --out second",
        kit.path());
  for (const auto& [name, files] : layouts) {
    EXPECT_EQ(readFolder(kit / "first/submissions" / name), files);
    EXPECT_TRUE(says(readFile(kit / "first/grades.csv"), name + ",graded,10,"));
  }
  EXPECT_EQ(readFile(kit / "second/grades.csv"), readFile(kit / "first/grades.csv"));
}

}  // namespace
}  // namespace fenkit
