#include <fmt/format.h>

#include "instructor/lms/lms.hpp"
#include "instructor/students/adjustments.hpp"
#include "instructor/upload/feedback_zip.hpp"
#include "instructor/upload/import_file.hpp"
#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

// Each {} is a cell of the graded column.
const std::string kCanvasExport =
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),FEN Lab (5512),Current Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\n"
    "\"Okonkwo, Mira\",4417,0040017,mokonkwo,A,4.50,{},90.00\n"
    "\"Dufresne, Zoé\",4420,0040020,zdufresne,A,,{},\n";
const std::string kMoodleExport =
    "\uFEFFIdentifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\","
    "\"Grade can be changed\",\"Online text\"\r\n"
    "\"Participant 4417\",\"Mira Okonkwo\",mira@example.edu,Submitted,{},20.00,Yes,\"a\nb\"\r\n"
    "\"Participant 4420\",\"Zoé Dufresne\",zoe@example.edu,Submitted,{},20.00,Yes,\r\n";
const std::string kMoodleGroups =
    "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
    "Participant 41,Ann Lee,Submitted,Lab 1: Blue,{},20.00\n"
    "Participant 42,Bo Kim,Submitted,Lab 1: Red,{},20.00\n"
    "Participant 43,Cy Roe,Submitted,Lab 1: Red,{},20.00\n";
const std::string kBlackboardExport =
    "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t"
    "\"Total [Total Pts: up to 1,499 Score] |7\"\t\"Lab [2] [Total Pts: 20 Score] |771204\"\r\n"
    "\"Okonkwo\"\t\"Mira\"\t\"mokonkwo\"\t\"0040017\"\t\"3.00\"\t\"{}\"\r\n"
    "\"Dufresne\"\t\"Zoé\"\t\"zdufresne\"\t\"\"\t\"\"\t\"{}\"\r\n";
const std::string kBrightspaceExport =
    "OrgDefinedId,Username,Last Name,First Name,"
    "Lab Points Grade <Numeric MaxPoints:12.5 Weight:10 Category:Labs CategoryWeight:15>,"
    "Labs Subtotal Numerator,End-of-Line Indicator\n"
    "#N0040017,#mokonkwo,Okonkwo,Mira,{},3,#\n"
    "#N0040020,#zdufresne,Dufresne,Zoé,{},,#\n";

std::string withCells(std::string sheet, const Strings& cells) {
  for (const std::string& cell : cells) {
    sheet.replace(sheet.find("{}"), 2, cell);
  }
  return sheet;
}

struct Entry {
  std::string student;
  std::string id;
  int score;
  Status status = Status::Graded;
};

// The runs into one folder, with scores in place of grading.
struct GradebookRuns {
  // Each row of the import file that has a student, as "ID=GRADE".
  std::string fill(const std::string& bytes, const Lms& lms, const std::vector<Entry>& entries) {
    book = readGradebook(bytes, "book.csv", column, maximum);
    Roster roster{&lms, {}, {}};
    for (const Entry& entry : entries) {
      Handin& handin = roster.handins.emplace_back();
      handin.student = entry.student;
      handin.feedbackPath = handin.id = entry.id;
    }
    students = matchStudents(roster, &book, policy);
    applyAdjustments({{"a.csv", adjustments}}, policy, chess(), students);
    Files feedback;
    for (size_t i = 0; i < students.size(); i++) {
      Student& student = students[i];
      student.record.maxScore = 100;
      student.record.status = i < entries.size() ? entries[i].status : Status::NoFiles;
      student.record.score = i < entries.size() ? entries[i].score : 0;
      student.grade = finalGradeOf(student.author().record, policy, student.author().lateness.days,
                                   student.adjustment);
      feedback[student.fileName] = gradeText(student.grade) + std::to_string(student.record.score);
    }
    file = makeImportFile(book, replace, students, history);
    changedFeedback = makeFeedbackZips(lms, students, feedback, history).changedCount;
    remarks = join(file.remarks, "\n");
    Strings cells;
    if (!contains(file.summary, "filled in 0")) {
      const Gradebook written = readGradebook(file.bytes, "", column, maximum);
      for (const GradebookRow& row : written.rows) {
        cells.push_back(row.id + "=" + written.gradeIn(row));
      }
    }
    return join(cells, " ");
  }

  std::string column = {};
  std::optional<Hundredths> maximum = {};
  Replace replace = Replace::Ours;
  Policy policy = Policy(100);
  std::string adjustments = "id,add\n";
  History history = {};

  Gradebook book = {};
  std::vector<Student> students = {};
  ImportFile file = {};
  std::string remarks = {};
  size_t changedFeedback = 0;
};

std::string gradebookError(const std::string& bytes, const std::string& column) {
  return messageOf<UsageError>([&] { readGradebook(bytes, "book.csv", column); });
}

const std::string kEmptyCanvas = withCells(kCanvasExport, {"", ""});
const std::string kEmptyGroups = withCells(kMoodleGroups, {"", "", ""});

TEST(Gradebooks, TheImportHasScaledScoresAndOnlyThisAssignment) {
  const std::vector<Entry> entries = {{"Mira Okonkwo", "4417", 87}, {"Zoé Dufresne", "4420", 0}};
  GradebookRuns canvas{"fen lab"};
  canvas.fill(kEmptyCanvas, kCanvas, entries);
  EXPECT_EQ(
      canvas.file.bytes,
      "Student,ID,SIS User ID,SIS Login ID,Section,FEN Lab (5512)\nPoints Possible,,,,,20.00\n"
      "\"Okonkwo, Mira\",4417,0040017,mokonkwo,A,17.40\n"
      "\"Dufresne, Zoé\",4420,0040020,zdufresne,A,0.00\n");
  EXPECT_EQ(canvas.remarks, "");
  EXPECT_EQ(GradebookRuns().fill(withCells(kMoodleExport, {"", ""}), kMoodle, entries),
            "4417=17.40 4420=0.00");
}

TEST(Gradebooks, ARowWithoutAGradeOrWithAnExcuseIsLeftOutAndListed) {
  for (const Status status : {Status::Refused, Status::NoFiles, Status::GraderFault}) {
    GradebookRuns runs{"5512", {}, Replace::All};
    EXPECT_EQ(runs.fill(withCells(kCanvasExport, {"12.00", "EX"}), kCanvas,
                        {{"m", "4417", 0, status}, {"z", "4420", 50}}),
              "");
    EXPECT_TRUE(says(runs.remarks, nameOf(status)));
    EXPECT_TRUE(says(runs.remarks, "it says EX"));
  }
}

TEST(Gradebooks, OnlyOurOwnGradesAreReplaced) {
  const std::vector<Entry> entries = {{"m", "4417", 100}, {"z", "4420", 100}};
  GradebookRuns runs{"5512"};
  EXPECT_EQ(runs.fill(kEmptyCanvas, kCanvas, entries), "4417=20.00 4420=20.00");

  runs.adjustments = "id,add\n4420,-10\n";
  const std::string fresh = withCells(kCanvasExport, {"0.00", "20.00"});
  for (int again = 0; again < 2; again++) {
    EXPECT_EQ(runs.fill(fresh, kCanvas, entries), "4420=18.00");
    EXPECT_TRUE(says(runs.remarks, "Mira (4417): kept 0.00, where this run gives 20.00"));
    EXPECT_TRUE(says(runs.remarks, "18.00 replaces 20.00"));
    EXPECT_EQ(runs.students[0].enteredGrade, "0.00 of 20");
  }
  runs.replace = Replace::None;
  EXPECT_EQ(runs.fill(fresh, kCanvas, entries), "");
  EXPECT_EQ(runs.fill(withCells(kCanvasExport, {"", "20.00"}), kCanvas, entries), "4417=20.00");
  runs.replace = Replace::All;
  EXPECT_EQ(runs.fill(fresh, kCanvas, entries), "4417=20.00 4420=18.00");

  // Once 18 has been imported, a 20 is the instructor's. And another column is never ours.
  runs.replace = Replace::Ours;
  runs.fill(withCells(kCanvasExport, {"20.00", "18.00"}), kCanvas, entries);
  EXPECT_EQ(runs.fill(withCells(kCanvasExport, {"20.00", "20.00"}), kCanvas, entries),
            "4417=20.00");
  runs.adjustments = "id,add\n4417,-10\n4420,-20\n";
  runs.column = "FEN Lab";
  EXPECT_EQ(runs.fill(replaceAll(withCells(kCanvasExport, {"20.00", "18.00"}), "5512", "7"),
                      kCanvas, entries),
            "");
}

TEST(Gradebooks, ChangedFeedbackIsOfferedUntilAnExportShowsItsGrade) {
  GradebookRuns runs{"5512"};
  const auto changedBy = [&](const Strings& cells, int first, int second) {
    runs.fill(withCells(kCanvasExport, cells), kCanvas,
              {{"m", "4417", first}, {"z", "4420", second}});
    return runs.changedFeedback;
  };
  EXPECT_EQ(changedBy({"", ""}, 50, 50), 0U);
  EXPECT_EQ(changedBy({"", ""}, 60, 50), 1U);
  EXPECT_EQ(changedBy({"10.00", "10.00"}, 60, 50), 1U);
  EXPECT_EQ(changedBy({"10.00", "10.00"}, 60, 70), 2U);
  EXPECT_EQ(changedBy({"12.00", "14.00"}, 60, 70), 0U);
}

TEST(Gradebooks, ANamesakeWithAnotherIdIsNotMatched) {
  GradebookRuns runs{"5512"};
  EXPECT_EQ(runs.fill(kEmptyCanvas, kCanvas, {{"okonkwomira", "9", 1}}), "");
  EXPECT_TRUE(says(runs.remarks, "okonkwomira (9): handed in work, but has no row"));
  EXPECT_TRUE(says(runs.remarks, "Dufresne, Zoé (4420): left as it was"));
}

TEST(Gradebooks, OtherLayoutsMatchByLoginNumberOrName) {
  GradebookRuns runs{"5512"};
  EXPECT_EQ(runs.fill(kEmptyCanvas, kGradescope, {{"M", "40017", 50}, {"Z", "zdufresne", 5}}),
            "4417=10.00 4420=1.00");
  EXPECT_EQ(runs.fill(kEmptyCanvas, kFolders,
                      {{"a", "cs2-fen-mokonkwo", 50}, {"b", "cs2-fen-zdufresne", 5}}),
            "4417=10.00 4420=1.00");
  // Moodle's number is by chance Mira's in Canvas.
  EXPECT_EQ(runs.fill(kEmptyCanvas, kMoodle, {{"Zoe Dufresne", "4417", 5}}), "4420=1.00");
  EXPECT_TRUE(says(runs.remarks, "by name alone"));
}

TEST(Gradebooks, AnAmbiguousStudentListsTheCandidates) {
  const std::string twins = replaceAll(kEmptyCanvas, "Dufresne, Zoé", "Okonkwo, Mira");
  GradebookRuns runs{"5512"};
  EXPECT_EQ(runs.fill(twins, kFolders, {{"mira_okonkwo", "x", 5}}), "");
  EXPECT_TRUE(says(runs.remarks, "Okonkwo, Mira (4417) in row 4 or Okonkwo, Mira (4420)"));
  EXPECT_EQ(runs.fill(twins, kFolders, {{"a", "4417", 5}, {"b", "mokonkwo", 9}}), "");
  EXPECT_TRUE(says(runs.remarks, "a (4417) or b (mokonkwo)"));
  EXPECT_EQ(runs.fill(kEmptyCanvas, kGradescope, {{"Zoé Dufresne", "0040017", 50}}), "");
  EXPECT_TRUE(says(runs.remarks, "Mira (4417) in row 4 or Dufresne"));
}

TEST(Gradebooks, AMoodleGroupFillsEachMemberAndNeverTheRowWithItsNumber) {
  GradebookRuns runs;
  EXPECT_EQ(runs.fill(kEmptyGroups, kMoodle, {{"Lab 1 Red", "41", 115}, {"Lab 1 Blue", "7", 10}}),
            "41=2.00 42=20.00 43=20.00");
  EXPECT_EQ(runs.students[0].handin.feedbackPath, "") << "An older Moodle would give it to Ann.";
  EXPECT_NE(runs.students[1].handin.feedbackPath, "");
  EXPECT_EQ(runs.fill(kEmptyGroups, kMoodle, {{"Lee and co", "41", 50}}), "");
  EXPECT_TRUE(says(runs.remarks, "no group of that name"));
  EXPECT_EQ(
      runs.fill(replaceAll(kEmptyGroups, ": Blue", " Red"), kMoodle, {{"Lab 1 Red", "41", 50}}),
      "");
  EXPECT_TRUE(says(runs.remarks, "the group Lab 1 Red or Lab 1: Red"));
  // An older Moodle names each member.
  EXPECT_EQ(runs.fill(kEmptyGroups, kMoodle, {{"Lab 1 Red-Bo Kim", "42", 50}}), "42=10.00");
}

TEST(Gradebooks, AMembersOwnRowBuildsOnTheGroups) {
  for (const auto& [rows, cells] : Files{{"7,90,\n43,,5\n", "42=18.00 43=19.00"},
                                         {"7,,4\n43,50,\n", "42=4.00 43=10.00"},
                                         {"7,90,4\n", "42=18.00 43=18.00"}}) {
    GradebookRuns runs;
    runs.adjustments = "id,set,add\n" + rows;
    EXPECT_EQ(runs.fill(kEmptyGroups, kMoodle, {{"Lab 1 Red", "7", 16}}), cells);
  }
}

TEST(Gradebooks, AMoodleNumberUnderAnotherNameIsNotEntered) {
  GradebookRuns runs;
  EXPECT_EQ(runs.fill(withCells(kMoodleExport, {"", ""}), kMoodle,
                      {{"Tor Lindqvist", "4417", 50}, {"Participant", "4420", 5}}),
            "4420=1.00");
  EXPECT_TRUE(says(runs.remarks, "has that number for Mira Okonkwo"));
}

TEST(Gradebooks, BlackboardGoesByUsernameAndKeepsItsEncoding) {
  const auto saved = [](const std::string& text) {
    return *convertEncoding("\uFEFF" + text, "UTF-8", "UTF-16LE");
  };
  GradebookRuns runs;
  runs.fill(saved(withCells(kBlackboardExport, {"Needs Grading", ""})), kBlackboard,
            {{"M", "MOkonkwo", 87}, {"Zoé Dufresne", "zdufresne2", 5}});
  EXPECT_EQ(runs.file.bytes,
            saved("\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Lab [2] [Total "
                  "Pts: 20 Score] |771204\"\r\n"
                  "\"Okonkwo\"\t\"Mira\"\t\"mokonkwo\"\t\"0040017\"\t\"17.40\"\r\n"));
  EXPECT_EQ(importFileName(runs.book), "gradebook.xls");
  EXPECT_EQ(runs.file.remarks,
            Strings({"Zoé Dufresne (zdufresne2): handed in work, but has no row.",
                     "Dufresne, Zoé (zdufresne): left as it was, since there is no submission."}));
  EXPECT_TRUE(says(gradebookError(replaceAll(kBlackboardExport, "20 Score", "20 Percentage"), ""),
                   "--max-points"));
}

TEST(Gradebooks, BrightspaceGoesByNameAndNeverByTheDownloadsNumber) {
  const std::string before = replaceAll(withCells(kBrightspaceExport, {"", ""}), "N00400", "400");
  GradebookRuns runs;
  runs.fill(before, kBrightspace,
            {{"Mira Okonkwo", "40020", 110}, {"zdufresne Zoé Dufresne", "40017", 50}});
  EXPECT_TRUE(
      says(runs.file.bytes,
           ">,End-of-Line Indicator\n#40017,#mokonkwo,13.75,#\n#40020,#zdufresne,6.25,#\n"));
  EXPECT_EQ(runs.file.remarks.size(), 1U);
  EXPECT_TRUE(says(runs.remarks, "Can Exceed"));

  EXPECT_EQ(runs.fill(replaceAll(before, "Dufresne,Zoé", "Okonkwo,Mira"), kBrightspace,
                      {{"Mira Okonkwo", "1", 50}}),
            "");
  EXPECT_EQ(runs.fill(before, kBrightspace, {{"Mira Okonkwo", "1", 5}, {"Mira Okonkwo", "2", 9}}),
            "");
  EXPECT_EQ(readGradebook(before + "Total,,,,19,,\n", "").rows.size(), 2U);
}

TEST(Gradebooks, CanvasNeedsNeitherTheMaximumsRowNorAnId) {
  const std::string sheet = "Student,ID,Section,Notes,Lab,Current Score\nAnn,1\n";
  EXPECT_TRUE(says(gradebookError(sheet, ""), "--max-points 20"));
  EXPECT_EQ((GradebookRuns{"", 3000}.fill(sheet, kCanvas, {{"a", "1", 50}})), "1=15.00");
  const std::string typedIn = replaceAll(kEmptyCanvas, " (5512)", "");
  EXPECT_TRUE(says(gradebookError(typedIn, ""), "\n  Quiz (11)\n  FEN Lab"));
  EXPECT_TRUE(says(messageOf<UsageError>([&] { readGradebook(typedIn, "", "FEN Lab", 500); }),
                   "own maximum is 20.00"));
  EXPECT_EQ(
      readGradebook(replaceAll(kEmptyCanvas, "20.00", "1.250E+01"), "", "5512").rows[0].maximum,
      1250);
}

TEST(Gradebooks, FeedbackReplacesOurEarlierTextAndNothingElse) {
  const std::string head =
      "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 1,Ann,";
  GradebookRuns runs;
  const auto filled = [&](const std::string& sheet, const std::string& row) {
    runs.adjustments = "id,set,comment\n1," + row + "\n";
    runs.fill(sheet, kMoodle, {{"Ann", "1", 0, Status::NoFiles}});
    return runs.file.bytes;
  };
  const auto sheetWith = [&](const std::string& grade, const std::string& comment,
                             const std::string& after) {
    return head + fmt::format(
                      "{0}.00,100,\"<p>See me.</p> From the grader: Set by the instructor: "
                      "{0}/100. Final grade: {0}/100. "
                      "In the gradebook: {0}/100. From the instructor: &lt;{1}&gt; (End of the "
                      "text from the grader.){2}\"\n",
                      grade, comment, after);
  };
  EXPECT_EQ(filled(head + ",100,<p>See me.</p>\n", "8,<Хорошо>"), sheetWith("8", "Хорошо", ""));
  EXPECT_EQ(filled(sheetWith("8", "Хорошо", " Mine."), "85,<Плохо>"),
            sheetWith("85", "Плохо", " Mine."));
  // As a2ee3e0 wrote it.
  EXPECT_EQ(
      filled(
          head +
              "85,100,<p>See me.</p> From the grader: 1. Update. From the grader: 2.<p>Mine.</p>\n",
          "85,<a>"),
      sheetWith("85", "a", "<p>Mine.</p>"));
}

TEST(Gradebooks, BlackboardsFeedbackFitsAShortRowAndAnOldEncoding) {
  GradebookRuns runs;
  runs.adjustments = "id,comment\nzoe,好\n";
  runs.fill(
      "Last Name,Username,Lab [Total Pts: 10] |5,Grading Notes,Notes Format,Feedback to "
      "Learner,Feedback Format\nZo\xE9,zoe\n",
      kBlackboard, {{"Z", "zoe", 50}});
  EXPECT_TRUE(says(runs.file.bytes,
                   "\n\"Zoé\",\"zoe\",\"5.00\",\"\",\"\",\"From the grader: Score: 50/100."));
  EXPECT_TRUE(says(runs.file.bytes, "好 (End of the text from the grader.)\",\"SMART_TEXT\""));
}

TEST(Lateness, ByMoodlesStatusAndTime) {
  std::string classmate = "No submission - Assignment is overdue by: 9 days";
  // The days, or "?", and then a "!" if there is a note.
  const auto days = [&](const std::string& status, const std::string& time = "-",
                        const std::string& due = "03-02") {
    const Gradebook book = readGradebook(
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\nParticipant "
        "1,Ann," +
            status + ",,10," + time + "\nParticipant 2,Bo," + classmate + ",,10,-\n",
        "");
    const Lateness lateness = latenessOf(
        *book.rows[0].timing, readPolicy("zone = 'UTC'\ndue = 2026-" + due + "T23:59:00", "", 100));
    return (lateness.days ? std::to_string(*lateness.days) : "?") +
           (lateness.note.empty() ? "" : "!");
  };
  for (const char* status : {"Submitted for grading - 2 days 3 hours late - Graded",
                             "Zur Bewertung abgegeben - 2 Tage 3 Stunden später",
                             "Zur Bewertung abgegeben - 2 Tage 3 Stunden zu spät",
                             "Remis pour évaluation - En retard de 2 jours 3 heures",
                             "Enviado para calificar - 2 días 3 horas después"}) {
    EXPECT_EQ(days(status), "3") << status;
  }
  const std::string submitted = "Submitted for grading";
  EXPECT_EQ(days(submitted + " - 5 mins 1 sec late"), "1");
  EXPECT_EQ(days(submitted + " - 20 secs late"), "0");
  EXPECT_EQ(days(submitted + " - Extension granted until: 9 March 2026"), "0");
  EXPECT_EQ(days(submitted + " - 1 day late"), "?!");
  EXPECT_EQ(days(submitted + " - 1 day late", "4 March 2026 00:49"), "2");
  EXPECT_EQ(days(submitted + " - 1 day 10 hours late", "4 March 2026 10:00", "03-05"), "0");
  EXPECT_EQ(days(submitted + " - 2 hours late", "6 March 2026 01:59"), "1!");
  EXPECT_EQ(days(submitted, "6 March 2026 01:59"), "0!");
  for (const char* unknown :
       {"Ingestuurd om te beoordelen", "Zur Bewertung abgegeben - 2 Tage überzogen", ""}) {
    EXPECT_EQ(days(unknown), "?!") << unknown;
    EXPECT_EQ(days(unknown, "4 March 2026 10:00"), "2!") << unknown;
  }
  // Has this student an extension, or has Moodle no due date?
  classmate = submitted;
  EXPECT_EQ(days(submitted, "6 March 2026 01:59"), "?!");
  EXPECT_EQ(days(submitted, "2 March 2026 01:59"), "0");
}

TEST(Gradebooks, AWorkbookComesOutAsCsv) {
  Files parts = {
      {"xl/workbook.xml",
       R"(<workbook><sheets><sheet r:id="a" state="hidden"/><sheet r:id="b"/></sheets></workbook>)"},
      {"xl/_rels/workbook.xml.rels",
       R"(<R><R Id="a" Target="none.xml"/><R Id="b" Target="/xl/s.xml"/></R>)"},
      {"xl/sharedStrings.xml",
       "<sst><si><t>Student</t></si><si><r><t>Lee, </t></r><r><t>Zoé</t></r></si></sst>"},
      {"xl/styles.xml",
       R"(<s><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="9"/></cellXfs></s>)"},
      {"xl/s.xml", R"xml(<x:worksheet><x:sheetData>
        <x:row><x:c t="s"><x:v>0</x:v></x:c><x:c t="str"><x:v>ID</x:v></x:c>
          <x:c r="E1" t="inlineStr"><x:is><x:t>Lab (1)</x:t></x:is></x:c></x:row>
        <x:row><x:c t="str"><x:v>Points Possible</x:v></x:c>
          <x:c r="E2"><x:f>2+0.3</x:f><x:v>2.2999999999999998</x:v></x:c></x:row>
        <x:row><x:c t="s"><x:v>1</x:v></x:c><x:c><x:v>1.2345678901E10</x:v></x:c>
          <x:c s="1"><x:v>46083</x:v></x:c><x:c s="2"><x:v>0.05</x:v></x:c></x:row>
        </x:sheetData></x:worksheet>)xml"}};
  GradebookRuns runs;
  runs.fill(makeZip(parts), kCanvas, {{"z", "12345678901", 100}});
  EXPECT_EQ(runs.file.bytes,
            "Student,ID,Lab (1)\nPoints Possible,,2.3\n\"Lee, Zoé\",12345678901,2.30\n");
  EXPECT_EQ(runs.book.sheet.cell(2, 2) + " " + runs.book.sheet.cell(2, 3),
            "2026-03-02 00:00:00 5%");
  parts["xl/s.xml"] = R"(<w><sheetData><row r="4000000000"><c><v>1</v></c></row></sheetData></w>)";
  EXPECT_TRUE(says(gradebookError(makeZip(parts), ""), "more than 16 MB"));
}

TEST(Gradebooks, NamesThatDifferInAVowelSignAreDifferent) {
  EXPECT_NE(folded("राम"), folded("रमा"));
  EXPECT_EQ(folded("O'Neill, ZOÉ"), "oneillzoe");
}

TEST(Gradebooks, GroupsAreFoundInAnyLanguageAndByTheirExactNames) {
  const std::string sheet =
      "Nr,Naam,Groep,Cijfer,Maximum,Wijzigbaar\nDeelnemer 11,Ann,C#,,10,Ja\n"
      "Deelnemer 12,Bo,C++,,10,Ja\nDeelnemer 13,Cy,C++,,10,Nein\n";
  EXPECT_EQ(GradebookRuns{"Cijfer"}.fill(sheet, kMoodle, {{"C++", "11", 50}}), "12=5.00");
}

TEST(Gradebooks, AGermanWorksheetKeepsItsDecimalComma) {
  const std::string sheet =
      "ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in7,Ilka Brandt,Abgegeben,,\"1.000,00\"\n";
  EXPECT_EQ(GradebookRuns().fill(sheet, kMoodle, {{"Ilka Brandt", "7", 87}}), "7=870,00");
}

TEST(Gradebooks, ASectionIsNoSignOfADecimalComma) {
  const std::string sheet =
      "Student,ID,Section,Lab (9)\nPoints Possible,,,20\n\"Lee, Ann\",1,\"1,2\",\n";
  EXPECT_EQ(GradebookRuns().fill(sheet, kCanvas, {{"Ann Lee", "1", 87}}), "1=17.40");
}

TEST(Gradebooks, ErrorsNameTheCause) {
  const std::string canvas = withCells(kCanvasExport, {"", ""});
  EXPECT_TRUE(says(gradebookError(canvas, ""), "--column:\n  Quiz (11)\n  FEN Lab (5512)"));
  EXPECT_TRUE(says(gradebookError(canvas, "Lab 9"), "no assignment \"Lab 9\""));
  EXPECT_TRUE(says(gradebookError(replaceAll(canvas, "20.00", "0"), "5512"), "above 0"));
  EXPECT_TRUE(says(gradebookError(replaceAll(canvas, "Points", "x"), "5512"), "Points Possible"));
  EXPECT_TRUE(says(gradebookError(canvas + "\"open,1\n", "5512"), "row 6: a quote is never"));
  EXPECT_TRUE(says(gradebookError("PK\x03\x04", ""), "workbook"));
  EXPECT_TRUE(says(gradebookError("", ""), "not a gradebook that fenkit knows"));
  EXPECT_TRUE(
      says(gradebookError("OrgDefinedId,Lab Points Grade\n#0040017,\n", ""), "--max-points"));
}

TEST(Gradebooks, PropertyCanvasGetsUtf8HoweverTheExportWasSaved) {
  std::mt19937 random(7);
  const auto pick = [&](const Strings& choices) { return choices[random() % choices.size()]; };
  for (int round = 0; round < 200; round++) {
    const char separator = pick({",", ";", "\t"})[0];
    const std::string mark = pick({".", ","});
    const std::string lineEnd = pick({"\n", "\r\n", "\r"});
    const std::string encoding = pick({"UTF-8", "UTF-16LE", "UTF-16BE", "CP1252"});
    std::string text =
        (encoding == "CP1252" ? "" : pick({"\uFEFF", encoding == "UTF-8" ? "" : "\uFEFF"})) +
        pick({"", std::string("sep=") + separator + lineEnd});
    const bool quoteAll = random() % 2 == 0;
    const std::string name = "Müller" + pick({", ", "\"", ";", "\n", "\t", " ,\"\" "}) + "x";
    const std::string id = pick({"4417", "4417.0", "04417"});
    for (Strings row : std::vector<Strings>{{"Student", "ID", "Section", "Lab (1)"},
                                            {"Points Possible", "", "", "8" + mark + "0"},
                                            {name, "9", name, ""},
                                            {name, id, "", ""}}) {
      for (std::string& cell : row) {
        cell = quoteAll ? quotedCell(cell) : csvCell(cell, separator);
      }
      text += join(row, {&separator, 1}) + lineEnd;
    }
    GradebookRuns runs;
    ASSERT_EQ(
        runs.fill(*convertEncoding(text, "UTF-8", encoding.c_str()), kCanvas, {{"m", "4417", 33}}),
        id + "=2" + mark + "64");
    ASSERT_TRUE(isUtf8(runs.file.bytes) &&
                contains(runs.file.bytes, csvCell(name, separator == ';' ? ';' : ',')))
        << text;
    ASSERT_TRUE(Pattern("^(\uFEFF)?Student[,;]ID").foundIn(runs.file.bytes)) << text;
  }
}

}  // namespace
}  // namespace fenkit
