// The week after the first run: rules, changes by hand, and feedback for the LMS.
#include "intake/archive.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

class GradingWeek : public testing::Test {
 protected:
  Ran run(const std::string& rest = "--gradebook book.csv") const {
    return shell("fenkit grade-class class --out out --no-mend " + rest, kit.path());
  }

  void addCanvasClass() const {
    kit.add({{"class/ann_1_11_shout.cpp", right},
             {"class/bo_LATE_2_12_work.zip", makeZip({{"shout.cpp", partly}})},
             {"class/cy_LATE_3_13_shout.cpp", right},
             {"book.csv",
              "Student,ID,Section,Lab (9)\nPoints Possible,,,20\n\"Lee, Ann\",1,A,\n"
              "\"Kim, Bo\",2,A,\n\"Roe, Cy\",3,B,18.00\n\"Fox, Di\",4,B,\n"}});
  }

  Ran runBothPasses(const std::string& before = "") const {
    kit.add({{"class/ann/shout.cpp", right},
             {"class/bo/shout.cpp", "#include \"shout.hpp\"\n" + replaceAll(right, "'!';", "'!'")},
             {"class/bo/shout.hpp", "#pragma once\n"},
             {"class/cy/shout.cpp", kit.load().files[0].stub}});
    return shell(before + "fenkit grade-class class --out out", kit.path());
  }

  void adjust(const std::string& rows) const {
    kit.add({{"out/adjustments.csv", "id,student,set,add,days_late,same_as,comment\n" + rows}});
  }

  // Each student's id and the value of one key, from results.json.
  std::string resultsOf(const std::string& key) const {
    const Value results = parseJson(readFile(kit / "out/results.json")).value();
    Strings values;
    for (const Value& student : results["submissions"].items()) {
      values.push_back(student["id"].text() + "=" + toJson(student[key]));
    }
    return join(values, " ");
  }

  static Files unzipped(const std::string& zip) {
    Files files;
    ArchiveReader reader{std::string_view(zip)};
    while (const std::optional<ArchiveEntry> entry = reader.next()) {
      files[entry->path] = reader.read(zip.size() * 100).value();
    }
    return files;
  }

  TinyKit kit;
  std::string right = TinyKit::work().at("shout.cpp");
  std::string partly = TinyKit::work("if (text.empty()) return {};").at("shout.cpp");
};

TEST_F(GradingWeek, FromTheFirstRunToFeedback) {
  addCanvasClass();
  ASSERT_EQ(run().exitCode, 0);
  EXPECT_EQ(resultsOf("final"), "1=10 2=6 3=10");
  EXPECT_TRUE(
      says(readFile(kit / "out/adjustments.csv"), "3,\"Roe, Cy\",,,,,\n4,\"Fox, Di\",,,,,\n"));

  kit.add({{"out/policy.toml", "late_percent_per_day = 10\n"}});
  adjust("1,,9,,,,\n2,,,0.5,,,Good names.\n3,,,,0,,\n4,,,,,2,\n");
  const Ran ran = run();
  EXPECT_EQ(resultsOf("score"), "1=10 2=6 3=10 4=6");
  EXPECT_EQ(resultsOf("final"), "1=9 2=5.9 3=10 4=5.4");
  EXPECT_TRUE(
      says(readFile(kit / "out/gradebook.csv"),
           "1,A,18.00\n\"Kim, Bo\",2,A,11.80\n\"Roe, Cy\",3,B,20.00\n\"Fox, Di\",4,B,10.80\n"));
  EXPECT_TRUE(says(readFile(kit / "out/grades.csv"), "\"Kim, Bo\",A,5.9\n"));
  EXPECT_TRUE(says(ran.out, "Canvas can take points off for lateness too"));
  EXPECT_TRUE(says(ran.out, "feedback.zip has nothing for Fox, Di"));

  const std::string feedback = readFile(kit / "out/feedback/bo_2.txt");
  EXPECT_TRUE(says(feedback, "feedback for Kim, Bo"));
  EXPECT_TRUE(
      says(feedback,
           "  Score                             6/10\n"
           "  1 day late, at 10% a day    -0.6  5.4\n"
           "  Added by the instructor     +0.5  5.9\n"
           "  Final grade                       5.9/10\n"
           "  In the gradebook                  11.8/20\n\nFrom the instructor:\n  Good names.\n"));
  const Files zip = unzipped(readFile(kit / "out/feedback.zip"));
  EXPECT_EQ(zip.size(), 3U);
  EXPECT_EQ(unzipped(zip.at("bo_LATE_2_12_work.zip")).at("feedback.txt"), feedback);
  EXPECT_TRUE(zip.at("ann_1_11_shout.cpp").starts_with("// Shout: feedback for Lee, Ann\n//\n"));

  run("--gradebook book.csv --keep-grades");
  EXPECT_TRUE(says(readFile(kit / "out/gradebook.csv"), "3,B,18.00"));
}

TEST_F(GradingWeek, AWrongRowOrRuleChangesNothing) {
  addCanvasClass();
  run();
  adjust("1,,9,,,,\n8,,9,,,,\n");
  const Files before = readFolder(kit / "out");
  const Ran ran = run();
  EXPECT_EQ(ran.exitCode, 2);
  EXPECT_TRUE(says(ran.err, "adjustments.csv, row 3"));
  EXPECT_TRUE(says(run("--policy missing.toml").err, "Cannot read missing.toml"));
  EXPECT_EQ(readFolder(kit / "out"), before);
}

TEST_F(GradingWeek, AStudentOfALaterDownloadCanBeGivenARow) {
  addCanvasClass();
  run("");
  const std::string first = readFile(kit / "out/adjustments.csv");
  kit.add({{"class/di_4_14_shout.cpp", partly}});
  EXPECT_TRUE(says(run("").out, "no row for di (4)"));
  EXPECT_EQ(readFile(kit / "out/adjustments.csv"), first);
  kit.add({{"mine.csv", first + "4,,,1,,1,\n"}});
  run("--adjustments mine.csv");
  EXPECT_EQ(resultsOf("score"), "1=10 2=6 3=10 4=6");
  EXPECT_EQ(resultsOf("final"), "1=10 2=6 3=10 4=11");
}

TEST_F(GradingWeek, TimesCountAgainstTheDueDate) {
  kit.add({{"class/Lab_ann_attempt_2026-03-03-00-05-00_shout.cpp", right},
           {"class/Lab_bo_attempt_2026-03-04-09-00-00_shout.cpp", right},
           {"out/policy.toml", "late_percent_per_day = 10\n"}});
  EXPECT_TRUE(says(replaceAll(run("").out, "\n   ", ""), "The policy needs a `due`"));
  kit.add({{"out/policy.toml",
            "late_percent_per_day = 10\ngrace_minutes = 10\ndue = 2026-03-02T23:59:00-08:00"}});
  run("");
  EXPECT_EQ(resultsOf("late"), "ann=false bo=true");
  EXPECT_EQ(resultsOf("final"), "ann=10 bo=8");
  EXPECT_FALSE(fs::exists(kit / "out/feedback.zip"));
}

TEST_F(GradingWeek, MoodleGroupsWithLatenessADraftAndOneMembersOwnRow) {
  kit.add({{"class/Lab 1 Red_41_assignsubmission_file/shout.cpp", right},
           {"class/Lab 1 Blue_42_assignsubmission_file/shout.cpp", right},
           {"out/policy.toml", "late_percent_per_day = 10\n"},
           {"book.csv",
            "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
            "Participant 41,Ann,Draft (not submitted),Lab 1: Blue,,10\n"
            "Participant 42,Bo,Submitted for grading - 2 days 3 hours late,Lab 1: Red,,10\n"
            "Participant 43,Cy,Submitted for grading - 2 days 3 hours late,Lab 1: Red,,10\n"}});
  adjust("gradebook-42,Bo,,-2,,,\n");
  const Ran ran = run();
  EXPECT_TRUE(says(ran.out, "Lab 1 Blue (42): 10/10. Moodle has this as a draft"));
  EXPECT_EQ(resultsOf("late"), "42=false 41=true gradebook-42=null");
  for (const char* cell : {"Blue,10.00,10\n", "Red,5.00,10\nParticipant 43", "Red,7.00,10\n"}) {
    EXPECT_TRUE(says(readFile(kit / "out/gradebook.csv"), cell));
  }
  EXPECT_TRUE(unzipped(readFile(kit / "out/feedback.zip"))
                  .contains("Lab 1 Red_41_assignsubmission_file/feedback.txt"));
}

TEST_F(GradingWeek, TheInstructorTellsNamesakesApart) {
  kit.add({{"class/7-1 - Ann Lee - Mar 2, 2026 505 PM/shout.cpp", partly},
           {"book.csv",
            "Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:10>,End-of-Line "
            "Indicator\n"
            "#alee,Lee,Ann,,#\n#alee2,Lee,Ann,,#\n"}});
  run();
  EXPECT_EQ(readFile(kit / "out/gradebook.csv"), readFile(kit / "book.csv"));
  adjust("alee2,,,,,7,\n");
  run();
  EXPECT_TRUE(
      says(readFile(kit / "out/gradebook.csv"), "#alee,Lee,Ann,,#\n#alee2,Lee,Ann,6.00,#\n"));
}

TEST_F(GradingWeek, AnotherVersionIsNamedWithItsScore) {
  kit.add({{"class/ann/shout.cpp", partly}, {"class/ann/shout_fixed.cpp", right}});
  const std::string note = "Did not grade shout_fixed.cpp. As shout.cpp, it would get";
  EXPECT_TRUE(says(run("").out, "worth a check:\n  - ann: 6/10. " + note));
  EXPECT_TRUE(says(shell("fenkit grade class/ann", kit.path()).out, note + " 10/10."));
}

TEST_F(GradingWeek, MendsAreSoughtOnceAndCountOnlyByThePolicy) {
  const Ran first = runBothPasses();
  EXPECT_TRUE(says(first.err, "seeking slips in 2 submissions"));
  EXPECT_TRUE(says(first.out, "bo: 0, and 1 line from 10 (shout.cpp:8)"));
  EXPECT_TRUE(says(readFile(kit / "out/feedback/bo.txt"), "+ return text + '!';"));
  EXPECT_EQ(resultsOf("final"), "ann=10 bo=0 cy=0");

  kit.add({{"out/policy.toml", "slip_cost = 1.5"}});
  EXPECT_TRUE(says(run("").out, "with --no-mend no one gets that credit"));
  EXPECT_EQ(resultsOf("mend"), "ann=null bo=null cy=null");
  EXPECT_FALSE(says(runBothPasses().err, "seeking"));
  EXPECT_EQ(resultsOf("score"), "ann=10 bo=0 cy=0");
  EXPECT_EQ(resultsOf("final"), "ann=10 bo=8.5 cy=0");

  shell("fenkit grade class/bo --gradescope bo.json --policy out/policy.toml", kit.path());
  const std::string forGradescope = readFile(kit / "bo.json");
  EXPECT_EQ(parseJson(forGradescope).value()["score"].real(), 8.5);
  EXPECT_FALSE(says(forGradescope, "'!';"));  // They could hand it in again.
}

TEST_F(GradingWeek, AFaultInTheSearchLosesNoGradeAndIsNotKept) {
  // A copy of the program, whose list of slips is broken.
  for (const std::string folder : {"grader/cpp/", "grader/web/"}) {
    kit.add(prefixed("copy/" + folder, readFolder(sourceFolder() / folder)));
  }
  kit.add({{"copy/grader/cpp/slips.toml", "broken"}, {"copy/bin/fenkit-home", kit / "copy"}});
  const std::string useCopy = "cp -p \"$(command -v fenkit)\" copy/bin; copy/bin/";
  for (int round = 0; round < 2; round++) {
    const Ran ran = runBothPasses(useCopy);
    EXPECT_EQ(ran.exitCode, 0) << ran.err;
    EXPECT_TRUE(says(ran.out, "bo: 0/10. The search for a slip failed"));
    EXPECT_EQ(resultsOf("status"), R"(ann="graded" bo="does_not_compile" cy="graded")");
  }
}

TEST_F(GradingWeek, GradesAreWrittenBeforeTheSearchWhichGoesOnAfterAKill) {
  kit.add({{"class/ann/shout.cpp", TinyKit::work("if (text.empty()) sleep(20);").at("shout.cpp")}});
  shell(
      "TMPDIR=$PWD fenkit grade-class class --out out 2> log & "
      "until grep -q seeking log || ! kill -0 $!; do sleep 0.01; done; kill -KILL $!; wait",
      kit.path());
  EXPECT_EQ(resultsOf("final"), "ann=6");
  EXPECT_TRUE(says(readFile(kit / "out/results.json"), "has not finished"));
  EXPECT_EQ(shell("fenkit grade-class class --out out", kit.path()).exitCode, 0);
  EXPECT_FALSE(says(readFile(kit / "out/results.json"), "has not finished"));
}

// The fixture has a download, a gradebook, and the folder `out` that 72f5b6b made of them.
TEST_F(GradingWeek, AFolderOfTheFirstReleaseGoesOn) {
  const fs::path fixture = sourceFolder() / "grader/tests/fixtures/class-of-72f5b6b.zip";
  const Files old = unzipped(readFile(fixture));
  kit.add(old);
  const Ran ran = run();
  ASSERT_EQ(ran.exitCode, 0) << ran.err;
  EXPECT_EQ(readFile(kit / "out/gradebook.csv"), old.at("out/gradebook.csv"));
  const Strings before = splitLines(old.at("out/grades.csv"));
  const Strings after = splitLines(readFile(kit / "out/grades.csv"));
  ASSERT_EQ(after.size(), 4U);
  for (size_t row = 0; row < after.size(); row++) {
    EXPECT_TRUE(after[row].starts_with(before.at(row) + ",")) << after[row];
  }
  adjust("2,,9,,,,\n");
  run();
  EXPECT_EQ(resultsOf("final"), "1=10 2=9 3=0");
}

}  // namespace
}  // namespace fenkit
