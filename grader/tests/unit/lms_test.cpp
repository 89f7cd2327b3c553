#include "instructor/lms/lms.hpp"

#include <fmt/format.h>

#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

// A line for the layout, for each student and for each stray. A file's text stands for it.
Strings describeRoster(const fs::path& path) {
  Download download({});
  const Roster roster = readRoster(path, download, chess());
  Strings lines = {roster.lms->name};
  for (const Handin& handin : roster.handins) {
    Strings words = {handin.student + "|" + handin.id +
                     (handin.timing.isLate == true ? "|late" : "")};
    append(words, handin.section.empty() ? Strings{} : Strings{"in " + handin.section});
    for (const auto& [name, text] : readUpload(handin.parts).sources) {
      words.push_back(name + "=" + text);
    }
    lines.push_back(join(words, " ") + handin.problem);
  }
  for (const std::string& stray : roster.strays) {
    lines.push_back("stray " + stray);
  }
  return lines;
}

// What an LMS reader makes of one student's items.
Handin handinOf(const Files& files) {
  const Folder folder(files);
  Download download({});
  return readRoster(folder.path(), download, chess()).handins.at(0);
}

std::string warningsOn(const Files& files) {
  const Folder folder(files);
  Download download({});
  return join(readRoster(folder.path(), download, chess()).warnings, "\n");
}

// Also checks that it makes no difference whether the download is zipped or wrapped.
Strings rosterOf(const Files& files) {
  Strings unpacked = describeRoster(Folder(files).path());
  const Folder zipped({{"download.zip", makeZip(files)}});
  EXPECT_EQ(describeRoster(zipped / "download.zip"), unpacked);
  EXPECT_EQ(describeRoster(zipped.path()), unpacked);
  EXPECT_EQ(describeRoster(Folder({{"a.zip", makeZip(prefixed("b/", files))}}) / "a.zip"),
            unpacked);
  return unpacked;
}

TEST(Lms, Folders) {
  EXPECT_EQ(rosterOf({{"ann/ChessGame.cpp", "1"},
                      {"ann/.git/HEAD", ""},
                      {"Bo Lee.zip", makeZip({{"ChessGame.cpp", "2"}})},
                      {"cy/.git/HEAD", ""},
                      {"notes.txt", ""},
                      {".DS_Store", ""}}),
            Strings({"folders", "ann|ann ChessGame.cpp=1",
                     "Bo Lee|Bo Lee Bo Lee.zip/ChessGame.cpp=2", "cy|cy", "stray notes.txt"}));
}

TEST(Lms, AClassOfOneIsNoWrapper) {
  const Folder one({{"ann/src/ChessGame.cpp", "1"}, {"ann/include/ChessGame.hpp", "2"}});
  EXPECT_EQ(describeRoster(one.path()).at(1),
            "ann|ann include/ChessGame.hpp=2 src/ChessGame.cpp=1");
}

TEST(Lms, NumbersInNamesDoNotMakeCanvas) {
  const std::string zip = makeZip({{"ChessGame.cpp", ""}});
  EXPECT_EQ(rosterOf({{"ann_2031_12_24.zip", zip}, {"bo_2031_12_25.zip", zip}})[0], "folders");
  EXPECT_EQ(rosterOf({{"lab_3_1001_ann.zip", zip}, {"lab_3_1002_bo.zip", zip}})[0], "folders");
}

TEST(Lms, Canvas) {
  EXPECT_EQ(rosterOf({{"okonkwomira_4417_99_ChessGame.cpp", "old"},
                      {"okonkwomira_4417_100_ChessGame-1.cpp", "new"},
                      {"okonkwomira_4417_101_part-2.hpp", "own"},
                      {"lindqvisttor_LATE_4420_880377_my_game.zip", makeZip({{"a.cpp", "1"}})},
                      {"LATE_anon_k7Qp2_880390_ChessGame.h", "2"},
                      {"abaraeze_4431_text.html", ""},
                      {"rubric.pdf", ""}}),
            Strings({"Canvas", "abaraeze|4431", "anon_k7Qp2|k7Qp2|late ChessGame.h=2",
                     "lindqvisttor|4420|late my_game.zip/a.cpp=1",
                     "okonkwomira|4417 ChessGame.cpp=new part-2.hpp=own", "stray rubric.pdf"}));
}

TEST(Lms, CanvasTakesTheNewerUploadWhateverItIsCalled) {
  const auto zip = [](const std::string& text) { return makeZip({{"ChessGame.cpp", text}}); };
  EXPECT_EQ(
      rosterOf({{"ann_101_10_ChessGame.cpp", "old"},
                {"ann_101_20_final.zip", zip("new")},
                {"bo_102_11_ChessGame.cpp", "old"},
                {"bo_102_21_chessgame (1).cpp", "new"},
                {"team_1_109_12_lab.zip", zip("old")},
                {"team_1_109_22_lab_fixed.zip", zip("new")}}),
      Strings({"Canvas", "ann|101 final.zip/ChessGame.cpp=new", "bo|102 chessgame (1).cpp=new",
               "team_1|109 lab_fixed.zip/ChessGame.cpp=new"}));
}

TEST(Lms, CanvasDoubtsAReplacementUnderAnotherName) {
  const Folder folder(
      {{"ann_101_10_ChessGame.cpp", ""}, {"ann_101_11_starter.zip", makeZip(chess().stubs())}});
  Download download({});
  EXPECT_EQ(readRoster(folder.path(), download, chess()).handins.at(0).doubts,
            Strings({"Took starter.zip, which was uploaded after ChessGame.cpp."}));
}

TEST(Lms, NeitherAStraySourceNorEarlierOutputHidesAClass) {
  const Folder folder({{"class/ann/a.cpp", ""},
                       {"class/bo/a.cpp", ""},
                       {"class/starter.cpp", ""},
                       {"results/first/.fenkit/journal", ""}});
  EXPECT_EQ(describeRoster(folder.path()),
            Strings({"folders", "ann|ann a.cpp=", "bo|bo a.cpp=", "stray starter.cpp"}));
}

TEST(Lms, Moodle) {
  EXPECT_EQ(rosterOf({{"Mira Okonkwo_70412_assignsubmission_file/ChessGame.cpp", "1"},
                      {"Mira Okonkwo_70412_assignsubmission_onlinetext/onlinetext.html", ""},
                      {"Tor Lindqvist_70413_assignsubmission_file_/src/ChessGame.cpp", "2"},
                      {"李明_70414_assignsubmission_file_1_2_ChessGame.cpp", "3"}}),
            Strings({"Moodle", "Mira Okonkwo|70412 ChessGame.cpp=1",
                     "Tor Lindqvist|70413 src/ChessGame.cpp=2", "李明|70414 1_2_ChessGame.cpp=3"}));
}

TEST(Lms, Blackboard) {
  const std::string mira = "Lab_1_2_m_okonkwo_attempt_2026-03-0";
  EXPECT_EQ(
      rosterOf({{mira + "1-09-00-00_ChessGame.cpp", "old"},
                {mira + "2-17-05-11_ChessGame.cpp", "new"},
                {mira + "2-17-05-11_notes.txt", ""},
                {"odd name.cpp", "mapped"},
                {mira + "2-17-05-11.txt",
                 "Naam: Mira (M.) Okonkwo (m_okonkwo)\r\n\r\nBestanden:\r\n"
                 "\tOorspronkelijke naam: own.cpp\r\n\tBestandsnaam: odd name.cpp\r\n\r\n"},
                {mira + "3-08-00-00.txt", "Name: Mira (M.) Okonkwo (m_okonkwo)\nFiles:\nNone"},
                {"Lab_1_2_t_lind_attempt_2026-03-02-10-00-00_ChessGame.cpp", "2"}}),
      Strings({"Blackboard", "Mira (M.) Okonkwo|m_okonkwo ChessGame.cpp=new own.cpp=mapped",
               "t_lind|t_lind ChessGame.cpp=2"}));
}

TEST(Lms, BrightspaceGoesByTheDateAndNotItsText) {
  const std::string mira = "30155-88120 - Mira - Jo Okonkwo - ";
  EXPECT_EQ(rosterOf({{mira + "Mar 9, 2026 905 PM - ChessGame.cpp", "1"},
                      {mira + "Apr 2, 2026 1205 AM - ChessGame.cpp", "2"},
                      {mira + "Apr 2, 2026 905 AM - ChessGame.cpp", "3"},
                      {mira + "Apr 2, 2026 1204 PM - a - b.cpp", "own"},
                      {mira + "Apr 2, 2026 1204 PM - ChessGame.cpp", "newest"},
                      {mira + "Apr 3, 2026 100 PM - report.pdf", ""},
                      {"30156-88120 - Tor L - Mar 2, 2026 5:05 PM/ChessGame.cpp", "4"},
                      {"index.html", ""}}),
            Strings({"Brightspace", "Mira - Jo Okonkwo|30155 ChessGame.cpp=newest a - b.cpp=own",
                     "Tor L|30156 ChessGame.cpp=4"}));
}

TEST(Lms, SaysWhenOnlyAnEarlierAttemptHasAFile) {
  const Folder folder({{"1-2 - Ann - Mar 2, 2026 505 PM - a.zip", makeZip({{"ChessGame.cpp", ""}})},
                       {"1-2 - Ann - Mar 2, 2026 506 PM - InvalidFenException.cpp", ""}});
  Download download({});
  EXPECT_TRUE(says(readRoster(folder.path(), download, chess()).handins.at(0).doubts.at(0),
                   "Only an earlier one has ChessGame.cpp"));
}

TEST(Lms, WorkDatesFromTheFirstAttemptWithTheSameFiles) {
  const std::string attempt = "Lab_ann_attempt_2026-03-0";
  const Handin handin =
      handinOf({{attempt + "1-09-00-00_ChessGame.cpp", "old"},
                {attempt + "2-09-00-00_work.zip", makeZip({{"ChessGame.cpp", "new"}})},
                {attempt + "4-09-00-00_ChessGame.cpp", "new"}});
  EXPECT_EQ(handin.timing.submitted->text(), "2026-03-02 09:00:00");
  EXPECT_TRUE(says(handin.repairs.at(0), "2026-03-04 09:00:00 repeats that of 2026-03-02"));
  ASSERT_EQ(handin.earlierAttempts.size(), 1U);
  EXPECT_EQ(handin.earlierAttempts.begin()->first.text(), "2026-03-01 09:00:00");
}

TEST(Lms, Gradescope) {
  const std::string metadata =
      "---\nsubmission_1:\n  :submitters:\n  - :name: Mira Okonkwo\n    :sid: '0040017'\n"
      "  - :name: \"Zo\\xE9 D\"\n    :sid:\n    :email: zoe@example.edu\n"
      "  :created_at: 2026-03-02 17:05:11.000000000 Z\n"
      "  :results:\n    output: \"\x1b never closed\n...\n"
      "submission_2:\n  :history:\n  - :submitters:\n    - :name: Not Him\n"
      "  :submitters:\n  - :name: Tor L\n    :sid: 7\n";
  EXPECT_EQ(
      rosterOf({{"submission_metadata.yml", metadata},
                {"submission_1/ChessGame.cpp", "1"},
                {"submission_2/ChessGame.cpp", "2"},
                {"submission_3/ChessGame.cpp", "3"}}),
      Strings({"Gradescope", "Mira Okonkwo|0040017 ChessGame.cpp=1", "Tor L|7 ChessGame.cpp=2",
               "Zoé D|zoe@example.edu ChessGame.cpp=1", "stray submission_3/"}));
}

TEST(Lms, NamesWhatIsWrongWithADownload) {
  const auto errorOf = [](const fs::path& path) {
    return messageOf<UsageError>([&] { describeRoster(path); });
  };
  EXPECT_TRUE(says(errorOf(Folder().path()), "It is empty"));
  EXPECT_TRUE(says(errorOf(Folder(referenceWork()).path()), "one submission"));
  const std::string zip = makeZip(prefixed("ann/", referenceWork()));
  EXPECT_TRUE(says(errorOf(Folder({{"cut.zip", zip.substr(0, zip.size() / 2)}}) / "cut.zip"),
                   "not a whole archive"));
}

TEST(Lms, ADownloadCutShortAfterAStoredZipSaysSo) {
  const std::string outer = makeZip({{"ann_1_11_work.zip", ""}});
  const Folder folder(
      {{"cut.zip", outer.substr(0, outer.find("PK\x01\x02")) + makeZip(referenceWork())}});
  EXPECT_TRUE(
      says(messageOf<UsageError>([&] { describeRoster(folder / "cut.zip"); }), "cut short"));
  EXPECT_TRUE(says(readUpload(folder / "cut.zip").unreadable.at(0), "cut short"));
}

TEST(Lms, Deflate64IsNamedWithAWayOn) {
  std::string zip = makeZip({{"ann/ChessGame.cpp", "1"}});
  zip[8] = zip[zip.find("PK\x01\x02") + 10] = 9;
  const Folder folder({{"large.zip", zip}});
  const std::string error = messageOf<UsageError>([&] { describeRoster(folder / "large.zip"); });
  EXPECT_TRUE(says(error, "Deflate64, which libarchive cannot read. Unpack it first"));
}

TEST(Lms, AHiddenFolderIsListed) {
  EXPECT_EQ(
      rosterOf({{"ann/a.cpp", ""}, {"bo/a.cpp", ""}, {".cy/src/a.cpp", ""}, {".git/HEAD", ""}}),
      Strings({"folders", "ann|ann a.cpp=", "bo|bo a.cpp=",
               "stray .cy (hidden, or a tool's: rename it if it is a student's)"}));
}

TEST(Lms, TwoSpellingsOfOneNameAreTwoStudents) {
  const Files files = {{"Jose\u0301/ChessGame.cpp", "apart"},
                       {"Jos\u00e9/ChessGame.cpp", "composed"}};
  EXPECT_EQ(describeRoster(Folder(files).path()),
            Strings({"folders", "José|José ChessGame.cpp=apart",
                     "José|José (2) ChessGame.cpp=composed"}));
  EXPECT_TRUE(says(warningsOn(files), "accents"));
  // libarchive gives both the same name.
  const Folder zipped({{"class.zip", makeZip(files)}});
  EXPECT_TRUE(says(messageOf<Refusal>([&] { readUpload(zipped / "class.zip"); }),
                   "two different files named José/ChessGame.cpp"));
}

TEST(Lms, SectionsHoldStudents) {
  EXPECT_EQ(
      rosterOf({{"A/ann/ChessGame.cpp", "1"},
                {"A/bo.zip", makeZip({{"ChessGame.cpp", "2"}})},
                {"A/list.txt", ""},
                {"B/ann/src/ChessGame.cpp", "3"}}),
      Strings({"folders", "ann|A/ann in A ChessGame.cpp=1", "ann|B/ann in B src/ChessGame.cpp=3",
               "bo|bo in A bo.zip/ChessGame.cpp=2", "stray A/list.txt"}));
  EXPECT_EQ(rosterOf({{"A.zip", makeZip({{"ann_101_11_a.cpp", "1"}})}, {"B/bo_102_12_a.cpp", "2"}}),
            Strings({"Canvas", "ann|101 in A a.cpp=1", "bo|102 in B a.cpp=2"}));
}

TEST(Lms, StudentsWithSeveralCopiesAreNoSections) {
  const std::vector<Strings> classes = {{"ann/v1", "ann/v2", "bo/old", "bo/final"},
                                        {"ann/mine", "ann/ours", "bo/mine", "bo/ours"},
                                        {"ann/mine", "ann/ours", "bo"},
                                        {"ann/game", "bo/project"}};
  for (const Strings& folders : classes) {
    Files files;
    for (const std::string& folder : folders) {
      files[folder + "/ChessGame.cpp"] = "";
    }
    EXPECT_EQ(handinOf(files).id, "ann") << join(folders, " ");
  }
}

TEST(Lms, BrightspaceDatesOfOtherLocales) {
  const Files times = {{"Ann - 02 March 2026 1705", "2026-03-02 17:05:00"},
                       {"Ann - Mar 2, 2026 1705", "2026-03-02 17:05:00"},
                       {"Ann - 29 March, 2026 1205 PM", "2026-03-29 12:05:00"},
                       {"Ann - 2 août 2026 0905", "2026-08-02 09:05:00"},
                       {"N0040017 - Ann- 2 March, 2026 505 PM", "2026-03-02 17:05:00"}};
  for (const auto& [name, time] : times) {
    for (const char* file : {"/ChessGame.cpp", " - ChessGame.cpp"}) {
      const Handin handin = handinOf({{"1-2 - " + name + file, ""}});
      EXPECT_EQ(Strings({handin.student, handin.timing.submitted->text(), handin.feedbackPath}),
                Strings({"Ann", time, "1-2 - " + name + "/feedback.txt"}));
    }
  }
}

TEST(Lms, BrightspaceKeepsTwoNamesWithOneNumberApart) {
  const Files files = {{"1-2 - Ann - Mar 2, 2026 505 PM/a.cpp", "1"},
                       {"1-2 - Bo - Mar 3, 2026 505 PM/a.cpp", "2"}};
  EXPECT_EQ(rosterOf(files), Strings({"Brightspace", "Ann|1 a.cpp=1", "Bo|1 a.cpp=2"}));
  EXPECT_TRUE(says(warningsOn(files), "Ann and Bo have the same number"));
}

TEST(Lms, ADownloadThatNearlyFitsSaysSo) {
  EXPECT_TRUE(says(
      warningsOn({{"1-2 - Ann - 2026年3月2日/a.cpp", ""}, {"1-2 - Ann - 2026年3月3日/a.cpp", ""}}),
      "2 names nearly fit Brightspace's"));
  EXPECT_TRUE(
      says(warningsOn({{"submission_1/a.cpp", ""}, {"submission_2/a.cpp", ""}}), "Gradescope's"));
  EXPECT_EQ(warningsOn({{"ann/a.cpp", ""}, {"bo_2/a.cpp", ""}}), "");
}

TEST(Lms, GradescopeKeepsTheZoneAndComparesByIt) {
  const std::string ann = ":\n  :submitters:\n  - :name: Ann\n    section_name: B\n  :created_at: ";
  const Handin handin =
      handinOf({{"submission_metadata.yml", "s1" + ann + "2026-03-03 07:30:00.000000000 Z\ns2" +
                                                ann + "2026-03-03 08:00:00 +02:00\n"},
                {"s1/a.cpp", ""},
                {"s2/a.cpp", ""}});
  EXPECT_EQ(Strings({handin.timing.submitted->text(), handin.section}),
            Strings({"2026-03-03 07:30:00 Z", "B"}));
}

TEST(Lms, Classroom50SaysWhenAndWho) {
  const Handin handin = handinOf(
      {{"cs2-fen-mira-ok/a.cpp", ""},
       {"cs2-fen-ok/a.cpp", ""},
       {"scores.csv",
        "username,first_name,last_name,section,datetime,late\nok,O,K,A,2026-03-01T00:00:00Z,false\n"
        "mira-ok,Mira,Okonkwo,B,2026-03-04T10:00:00Z,true\nmira-ok,Mira,Okonkwo,B,2026-03-01T10:00:"
        "00Z,false\n"}});
  EXPECT_EQ(Strings({handin.realName, handin.section, handin.timing.submitted->text()}),
            Strings({"Mira Okonkwo", "B", "2026-03-04 10:00:00 Z"}));
  EXPECT_EQ(handin.timing.isLate, true);
}

TEST(Lms, CanvasSaysThatItHasOnlyTheLastAttempt) {
  const std::string doubt = handinOf({{"ann_101_20_ChessGame-1.cpp", ""}}).doubts.at(0);
  EXPECT_TRUE(says(doubt, "only the last attempt"));
  EXPECT_TRUE(says(doubt, "InvalidFenException.cpp"));
  EXPECT_EQ(handinOf({{"ann_101_20_a.zip", makeZip(referenceWork())}}).doubts, Strings());
}

TEST(Lms, FeedbackGoesWhereEachLmsLooksForIt) {
  const Files paths = {
      {"ann_LATE_101_20_ChessGame.cpp", "ann_LATE_101_20_ChessGame.cpp"},
      {"team_7_101_20_work.zip", "x_101_20_feedback.zip"},
      {"ann_101_20_my_linked.cpp", "x_101_20_feedback.cpp"},
      {"ann_101_20_report.pdf", ""},
      {"ann_101_text.html", ""},
      {"Ann Lee_7_assignsubmission_file_a.cpp", "Ann Lee_7_assignsubmission_file/feedback.txt"},
      {"Ann Lee_7_assignsubmission_file_/a.cpp", "Ann Lee_7_assignsubmission_file_/feedback.txt"},
      {"Default group_assignsubmission_file/a.cpp", ""}};
  for (const auto& [name, path] : paths) {
    EXPECT_EQ(handinOf({{name, ""}}).feedbackPath, path) << name;
  }
}

TEST(Lms, ReportsAPathThatLeavesTheDownload) {
  const Folder folder({{"all.zip", makeZip({{"ann/a.cpp", ""}, {"bo/../../b.cpp", ""}})}});
  EXPECT_TRUE(says(describeRoster(folder / "all.zip").back(), "stray bo/../../b.cpp"));
}

TEST(Lms, PropertyEachParserGivesBackWhatWasWritten) {
  std::mt19937 random(5);
  const auto pick = [&](const Strings& pieces) {
    std::string text = "x";
    for (size_t left = random() % 4; left > 0; left--) {
      text += pieces[random() % pieces.size()];
    }
    return text + "z";
  };
  for (int round = 0; round < 300; round++) {
    const std::string id = std::to_string(1 + random() % 99999);
    const std::string word = pick({"é", "李", "_a", "late"});
    const std::string name = pick({" ", " - ", "O'", "é", "李", "(", "."});
    const std::string file = pick({"_", "_12_", " - ", " ", "é", "_LATE_", "(1)"}) + ".cpp";
    const auto expectRead = [&](auto read, const std::string& stored, const std::string& student,
                                const std::string& studentId) {
      const Items items = {{stored, Item::Kind::File, "/nowhere", {}, ""}};
      const Roster reading = read(items, chess());
      ASSERT_EQ(reading.handins.size(), 1U) << stored;
      const Handin& handin = reading.handins[0];
      EXPECT_EQ(Strings({handin.student, handin.id, handin.parts.at(0).name}),
                Strings({student, studentId, file}))
          << stored;
    };
    expectRead(readCanvas, fmt::format("{}_LATE_{}_77_{}", word, id, file), word, id);
    expectRead(readMoodle, fmt::format("{}_{}_assignsubmission_file_{}", name, id, file), name, id);
    expectRead(readBrightspace, fmt::format("{}-8 - {} - May 1, 2026 614 PM - {}", id, name, file),
               name, id);
    expectRead(readBlackboard, fmt::format("{}_u{}_attempt_2026-03-02-17-05-11_{}", word, id, file),
               "u" + id, "u" + id);
  }
}

}  // namespace
}  // namespace fenkit
