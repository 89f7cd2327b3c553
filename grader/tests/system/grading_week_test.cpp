// The week after the first run: rules, changes by hand, and feedback for the LMS.
#include "intake/archive.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

class GradingWeek : public testing::Test {
 protected:
  // Its output comes on one line.
  Ran run(const std::string& rest = "--gradebook book.csv") const {
    Ran ran = shell("fenkit grade-class class --out out --no-mend " + rest, kit.path());
    ran.out = Pattern(R"(\s+)").replace(ran.out, " ");
    return ran;
  }

  void addCanvasClass() const {
    kit.add({{"class/ann_1_11_shout.cpp", right},
             {"class/bo_LATE_2_12_work.zip", makeZip({{"shout.cpp", partly}})},
             {"class/cy_LATE_3_13_shout.cpp", right},
             {"book.csv",
              "Student,ID,Section,Lab (9)\nPoints Possible,,,20\n\"Lee, Ann\",1,A,\n"
              "\"Kim, Bo\",2,A,\n\"Roe, Cy\",3,B,\n\"Fox, Di\",4,B,\n"}});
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
    const Json results = Json::parse(readFile(kit / "out/results.json"));
    Strings values;
    for (const Json& student : results.at("submissions")) {
      values.push_back(student.at("id").get<std::string>() + "=" + student.at(key).dump());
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

  EXPECT_FALSE(fs::exists(kit / "out/feedback-changed.zip"));

  // Canvas does not say how late.
  kit.add({{"out/policy.toml", "format = 2\nlate_percent_per_day = 10\n"}});
  const std::string waiting = run().out;
  EXPECT_TRUE(says(waiting, "Kim, Bo (2): the number of days late."));
  EXPECT_TRUE(says(waiting, "what you upload leaves out 2 students. 2. Import"));
  EXPECT_EQ(resultsOf("final"), "1=10 2=null 3=null");
  EXPECT_FALSE(says(readFile(kit / "out/gradebook.csv"), "Kim"));
  EXPECT_EQ(unzipped(readFile(kit / "out/feedback.zip")).size(), 1U);

  adjust("1,,9,,,,\n2,,,0.5,1,,Good names.\n3,,,,0,,\n4,,,,,2,\n");
  const Ran ran = run();
  EXPECT_EQ(resultsOf("score"), "1=10 2=6 3=10 4=6");
  EXPECT_EQ(resultsOf("final"), "1=9 2=5.9 3=10 4=5.4");
  EXPECT_TRUE(
      says(readFile(kit / "out/gradebook.csv"),
           "1,A,18.00\n\"Kim, Bo\",2,A,11.80\n\"Roe, Cy\",3,B,20.00\n\"Fox, Di\",4,B,10.80\n"));
  EXPECT_TRUE(says(readFile(kit / "out/grades.csv"), "\"Kim, Bo\",A,5.9\n"));
  EXPECT_TRUE(Pattern("in this order: 1. Import out/gradebook.csv.*Each Student Individually.*"
                      "off for lateness too.* 2. Upload out/feedback.zip")
                  .foundIn(ran.out))
      << ran.out;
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

  // All is uploaded. Then the instructor enters a 0 for Ann, and takes a point from Cy.
  fs::remove(kit / "out/feedback-changed.zip");
  kit.add({{"fresh.csv", replaceAll(readFile(kit / "out/gradebook.csv"), "18.00", "0.00")}});
  adjust("1,,9,,,,\n2,,,0.5,1,,Good names.\n3,,,-1,0,,\n4,,,,,2,\n");
  EXPECT_TRUE(says(run("--gradebook fresh.csv").out,
                   "Lee, Ann (1): kept 0.00, where this run gives 18.00"));
  EXPECT_FALSE(says(readFile(kit / "out/gradebook.csv"), "Ann"));
  EXPECT_TRUE(says(readFile(kit / "out/gradebook.csv"), "3,B,18.00"));
  EXPECT_TRUE(says(readFile(kit / "out/feedback/ann_1.txt"), "in the gradebook: 0.00 of 20"));
  EXPECT_FALSE(says(readFile(kit / "out/feedback/ann_1.txt"), "Final grade"));
  const Files changed = unzipped(readFile(kit / "out/feedback-changed.zip"));
  EXPECT_TRUE(changed.size() == 2 && !changed.contains("bo_LATE_2_12_work.zip"));
  run("--gradebook fresh.csv --replace-grades");
  EXPECT_TRUE(says(readFile(kit / "out/gradebook.csv"), "1,A,18.00"));
}

TEST_F(GradingWeek, MarksByHandFromTwoMarkers) {
  addCanvasClass();
  kit.add({{"out/policy.toml", "format = 2\n[by_hand]\nstyle = 2\ndesign = 3\n"},
           {"style.csv", "id,style,comment\n1,1.5,\"Good.\nshout.cpp:7: Name the mark.\"\n2,2,\n"},
           {"design.csv", "id,design\n1,3\n"}});
  run();
  shell("sed -i '/^1,/s/,,,,,,,/,,-1,,,,,/' out/adjustments.csv", kit.path());
  const std::string flags = "--gradebook book.csv --adjustments style.csv --adjustments design.csv";
  EXPECT_TRUE(says(run(flags).out, "Kim, Bo (2): a mark for design."));
  EXPECT_EQ(resultsOf("final"), "1=8.5 2=null 3=null");
  const std::string feedback = readFile(kit / "out/feedback/ann_1.txt");
  for (const char* part : {"design, 3 of 3", "style, 1.5 of 2", "  Good.\n",
                           "shout.cpp:7:  return text + '!';\n    ^ Name the mark.\n"}) {
    EXPECT_TRUE(says(feedback, part));
  }
  // A marker's command names only their own file.
  run("--adjustments design.csv");
  EXPECT_EQ(resultsOf("final"), "1=8.5 2=null 3=null");

  kit.add({{"class/ann_1_11_shout.cpp", partly}});
  EXPECT_TRUE(says(run().out, "Lee, Ann (1): 6/10. The files have changed since"));
  const std::string files =
      Pattern(R"re("fingerprint":"(\w+))re").search(readFile(kit / "out/report.html")).value()[1];
  kit.add({{"again.csv", "id,style,design,marked_files\n1,\"1,5\",3," + files}});
  EXPECT_FALSE(says(run("--adjustments again.csv").out, "have changed"));
  EXPECT_EQ(resultsOf("final"), "1=6.5 2=null 3=null");
  fs::remove(kit / "again.csv");
  fs::remove(kit / "style.csv");
  EXPECT_TRUE(says(run().out, "style.csv is gone"));
  EXPECT_EQ(resultsOf("final"), "1=null 2=null 3=null");
}

TEST_F(GradingWeek, APolicyThatWasNamedHoldsUntilAnotherIs) {
  addCanvasClass();
  run();
  kit.add({{"marked.toml", "format = 2\n[by_hand]\nstyle = 2\n"}});
  run("--policy marked.toml");
  EXPECT_TRUE(says(run().out, "marked.toml is the policy, as in the last run."));
  EXPECT_EQ(resultsOf("final"), "1=null 2=null 3=null");
  fs::remove(kit / "marked.toml");
  EXPECT_TRUE(says(run().err, "marked.toml, is gone"));
  run("--policy out/policy.toml");
  EXPECT_FALSE(says(run().out, "as in the last run"));
  EXPECT_EQ(resultsOf("final"), "1=10 2=6 3=10");

  kit.add({{"out/.fenkit/history.json", ""}});
  EXPECT_TRUE(says(run().err, "history.json is damaged"));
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
           {"class/Lab_bo_attempt_2026-03-02-09-00-00_shout.cpp", partly},
           {"class/Lab_cy_attempt_2026-03-02-09-00-00_shout.cpp", right},
           {"class/Lab_cy_attempt_2026-03-04-09-00-00_shout.cpp", right},
           {"out/policy.toml", "late_percent_per_day = 10\n"}});
  EXPECT_TRUE(says(run("").out, "The policy needs a `due`"));
  EXPECT_EQ(resultsOf("final"), "ann=null bo=null cy=null");
  kit.add({{"out/policy.toml",
            "late_percent_per_day = 10\ngrace_minutes = 10\ndue = 2026-03-02T23:59:00-08:00"}});
  EXPECT_TRUE(says(run("").out,
                   "bo: 10/10. The attempt of 2026-03-02 09:00:00 was on time, and scores 6/10"));
  EXPECT_EQ(resultsOf("late"), "ann=false bo=true cy=false");
  EXPECT_EQ(resultsOf("final"), "ann=10 bo=8 cy=10");
  EXPECT_FALSE(fs::exists(kit / "out/feedback.zip"));
}

TEST_F(GradingWeek, MoodleGroupsWithLatenessADraftAndOneMembersOwnRow) {
  kit.add({{"class/Lab 1 Red_43_assignsubmission_file/shout.cpp", right},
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
  EXPECT_TRUE(Pattern("1. Import.*modified more recently.*2. Upload.*only after the worksheet")
                  .foundIn(ran.out));
  EXPECT_EQ(resultsOf("late"), "42=false 43=true gradebook-42=null");
  for (const char* cell : {"Blue,10.00,10\n", "Red,5.00,10\nParticipant 43", "Red,7.00,10\n"}) {
    EXPECT_TRUE(says(readFile(kit / "out/gradebook.csv"), cell));
  }
  EXPECT_TRUE(says(unzipped(readFile(kit / "out/feedback.zip"))
                       .at("Lab 1 Red_43_assignsubmission_file/feedback.txt"),
                   "Your own grade is the one in the gradebook."));
}

TEST_F(GradingWeek, TheInstructorTellsNamesakesApart) {
  kit.add({{"class/7-1 - Ann Lee - Mar 2, 2026 505 PM/shout.cpp", partly},
           {"book.csv",
            "Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:10>,End-of-Line "
            "Indicator\n"
            "#alee,Lee,Ann,,#\n#alee2,Lee,Ann,,#\n"}});
  run();
  EXPECT_FALSE(says(readFile(kit / "out/gradebook.csv"), "alee"));
  adjust("alee2,,,,,7,\n");
  run();
  EXPECT_TRUE(says(readFile(kit / "out/gradebook.csv"), "Indicator\n#alee2,6.00,#\n"));
}

TEST_F(GradingWeek, AnotherVersionIsNamedWithItsScore) {
  kit.add({{"class/ann/shout.cpp", partly}, {"class/ann/shout_fixed.cpp", right}});
  const std::string note = "Did not grade shout_fixed.cpp. As shout.cpp, it would get";
  EXPECT_TRUE(says(run("").out, "worth a check: - ann: 6/10. " + note));
  EXPECT_TRUE(says(shell("fenkit grade class/ann --no-mend", kit.path()).out, note + " 10/10."));
}

TEST_F(GradingWeek, AMendIsSoughtOnceAndGivesOneGradeEverywhere) {
  EXPECT_TRUE(says(runBothPasses().err, "Looking for small fixes in 1 submission."));
  EXPECT_EQ(resultsOf("score"), "ann=10 bo=0 cy=0");
  EXPECT_EQ(resultsOf("final"), "ann=10 bo=9 cy=0");
  for (const char* part : {"+ return text + '!';", "After 1 small fix, at shout.cpp:8"}) {
    EXPECT_TRUE(says(readFile(kit / "out/feedback/bo.txt"), part));
  }
  EXPECT_FALSE(says(runBothPasses().err, "Looking"));

  Json inClass = Json::parse(readFile(kit / "out/results.json"))["submissions"][1];
  Json alone =
      Json::parse(shell("fenkit grade class/bo --json --gradescope bo.json", kit.path()).out);
  Json onGradescope = Json::parse(readFile(kit / "bo.json"));
  EXPECT_EQ(Json({alone["final"], onGradescope["score"]}), Json({9, 9}));
  EXPECT_EQ(alone["sum"], inClass["sum"]);
  EXPECT_EQ(onGradescope["extra_data"]["sum"], inClass["sum"]);
  EXPECT_FALSE(says(onGradescope.dump(), "'!';"));  // They could hand it in again.

  for (const char* flags : {"", "--seed 2"}) {  // --no-mend takes no credit away.
    run(flags);
    EXPECT_EQ(resultsOf("final"), "ann=10 bo=9 cy=0");
  }
  kit.add({{"out/policy.toml", "format = 2\ncredit_mends = false"}});
  run("");
  EXPECT_EQ(resultsOf("final"), "ann=10 bo=0 cy=0");
}

TEST_F(GradingWeek, AFaultInTheSearchHoldsTheGradeBackAndIsNotKept) {
  // A copy of the program, whose list of slips is broken.
  for (const std::string folder : {"grader/cpp/", "grader/web/"}) {
    kit.add(prefixed("copy/" + folder, readFolder(sourceFolder() / folder)));
  }
  kit.add({{"copy/grader/cpp/slips.toml", "broken"}, {"copy/bin/fenkit-home", kit / "copy"}});
  const std::string useCopy = "cp -p \"$(command -v fenkit)\" copy/bin; copy/bin/";
  for (int round = 0; round < 2; round++) {
    const Ran ran = runBothPasses(useCopy);
    EXPECT_EQ(ran.exitCode, 2) << ran.err;
    EXPECT_TRUE(says(ran.out, "bo: 0/10. The search for a small fix failed"));
    EXPECT_EQ(resultsOf("final"), "ann=10 bo=null cy=0");
    EXPECT_EQ(resultsOf("status"), R"(ann="graded" bo="does_not_compile" cy="graded")");
  }
}

TEST_F(GradingWeek, ScoresAreWrittenBeforeTheSearchWhichGoesOnAfterAKill) {
  kit.add({{"class/ann/shout.cpp", TinyKit::work("if (text.empty()) sleep(20);").at("shout.cpp")}});
  shell(
      "TMPDIR=$PWD fenkit grade-class class --out out 2> log & "
      "until grep -q Looking log || ! kill -0 $!; do sleep 0.01; done; kill -KILL $!; wait",
      kit.path());
  EXPECT_EQ(resultsOf("score") + " " + resultsOf("final"), "ann=6 ann=null");
  EXPECT_EQ(shell("fenkit grade-class class --out out", kit.path()).exitCode, 0);
  EXPECT_EQ(resultsOf("waits_for"), "ann=[]");
}

// Each fixture has a download, a gradebook, and the folder `out` that a release made of them.
TEST_F(GradingWeek, AFolderOfTheFirstReleaseGoesOn) {
  const fs::path fixture = sourceFolder() / "grader/tests/fixtures/class-of-72f5b6b.zip";
  const Files old = unzipped(readFile(fixture));
  kit.add(old);
  kit.add({{"book.csv", old.at("out/gradebook.csv")}});
  adjust("2,,9,,,,\n");
  const Ran ran = run();
  ASSERT_EQ(ran.exitCode, 0) << ran.err;
  EXPECT_EQ(readFile(kit / "out/gradebook.csv"),
            replaceAll(old.at("out/gradebook.csv"), "12.00", "18.00"));
  const Strings before = splitLines(old.at("out/grades.csv"));
  const Strings after = splitLines(readFile(kit / "out/grades.csv"));
  ASSERT_EQ(after.size(), 4U);
  for (size_t row = 0; row < after.size(); row++) {
    EXPECT_TRUE(after[row].starts_with(before.at(row) + ",")) << after[row];
  }
}

TEST_F(GradingWeek, AFolderOfTheSecondReleaseGoesOn) {
  const Files old =
      unzipped(readFile(sourceFolder() / "grader/tests/fixtures/class-of-a2ee3e0.zip"));
  kit.add(old);
  kit.add({{"book.csv", old.at("out/gradebook.csv")}});
  const Ran ran = run();
  ASSERT_EQ(ran.exitCode, 0) << ran.err;
  EXPECT_EQ(resultsOf("final"), "1=9 2=null 3=8.5 4=10");
  EXPECT_TRUE(says(ran.out, "That changes: - Bo (2): 9 -> no grade yet. Canvas gradebook"));
  EXPECT_EQ(readFile(kit / "out/policy.toml"), old.at("out/policy.toml"));

  adjust("1,,,,,,\n2,,,,2,,\n");
  run();  // Di's 7 was the instructor's.
  EXPECT_TRUE(
      readFile(kit / "out/gradebook.csv").ends_with("Ann,1,A,20.00\nBo,2,A,16.00\nCy,3,B,17.00\n"));
}

}  // namespace
}  // namespace fenkit
