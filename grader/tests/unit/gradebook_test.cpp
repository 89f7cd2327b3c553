#include "instructor/gradebook/gradebook.hpp"

#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

// Each {} is a cell of the graded column.
const std::string kCanvas =
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),FEN Lab (5512),Current Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\n"
    "\"Okonkwo, Mira\",4417,0040017,mokonkwo,A,4.50,{},90.00\n"
    "\"Dufresne, Zoé\",4420,0040020,zdufresne,A,,{},\n";
const std::string kMoodle =
    "\uFEFFIdentifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\","
    "\"Grade can be changed\",\"Online text\"\r\n"
    "\"Participant 4417\",\"Mira Okonkwo\",mira@example.edu,Submitted,{},20.00,Yes,\"a\nb\"\r\n"
    "\"Participant 4420\",\"Zoé Dufresne\",zoe@example.edu,Submitted,{},20.00,Yes,\r\n";
const std::string kMoodleGroups =
    "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
    "Participant 41,Ann Lee,Submitted,Lab 1: Blue,{},20.00\n"
    "Participant 42,Bo Kim,Submitted,Lab 1: Red,{},20.00\n"
    "Participant 43,Cy Roe,Submitted,Lab 1: Red,{},20.00\n";
const std::string kBlackboard =
    "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t"
    "\"Total [Total Pts: up to 1,499 Score] |7\"\t\"Lab [2] [Total Pts: 20 Score] |771204\"\r\n"
    "\"Okonkwo\"\t\"Mira\"\t\"mokonkwo\"\t\"0040017\"\t\"3.00\"\t\"{}\"\r\n"
    "\"Dufresne\"\t\"Zoé\"\t\"zdufresne\"\t\"\"\t\"\"\t\"{}\"\r\n";
const std::string kBrightspace =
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
  Mark mark;
};

FilledGradebook fill(const std::string& bytes, const std::string& layout,
                     const std::vector<Entry>& entries, const GradebookOptions& options = {}) {
  Roster roster{layout, {}, {}};
  std::vector<Mark> marks;
  for (const Entry& entry : entries) {
    Handin& handin = roster.handins.emplace_back();
    handin.student = entry.student;
    handin.id = entry.id;
    marks.push_back(entry.mark);
  }
  return Gradebook(bytes, "book.csv", options).filledWith(roster, marks);
}

GradebookOptions inColumn(const std::string& column) {
  return {column, std::nullopt, false};
}

Mark points(int score, const std::string& comment = "") {
  Record record;
  record.score = score;
  record.maxScore = 100;
  Mark mark{Status::Graded, finalGradeOf(record, {}, {}), ""};
  mark.grade.comment = comment;
  return mark;
}

std::string gradebookError(const std::string& bytes, const std::string& column) {
  return messageOf<UsageError>([&] { Gradebook(bytes, "book.csv", inColumn(column)); });
}

TEST(Gradebooks, ScoresAreScaledAndNothingElseChanges) {
  const std::vector<Entry> entries = {{"Mira Okonkwo", "4417", points(87)},
                                      {"Zoé Dufresne", "4420", points(0)}};
  const FilledGradebook canvas =
      fill(withCells(kCanvas, {"", ""}), "Canvas", entries, inColumn("fen lab"));
  EXPECT_EQ(canvas.bytes, withCells(kCanvas, {"17.40", "0.00"}));
  EXPECT_EQ(canvas.remarks, Strings());
  EXPECT_EQ(fill(withCells(kMoodle, {"", ""}), "Moodle", entries).bytes,
            withCells(kMoodle, {"17.40", "0.00"}));
}

TEST(Gradebooks, UngradedWorkLeavesItsCellAndIsListed) {
  const std::string before = withCells(kCanvas, {"12.00", "EX"});
  for (const Status status : {Status::Refused, Status::NoFiles, Status::GraderFault}) {
    const FilledGradebook filled =
        fill(before, "Canvas", {{"m", "4417", {status, {}, ""}}, {"z", "4420", points(50)}},
             inColumn("5512"));
    EXPECT_EQ(filled.bytes, before);
    EXPECT_TRUE(says(filled.remarks.at(0), nameOf(status)));
    EXPECT_TRUE(says(filled.remarks.at(1), "it says EX"));
  }
}

TEST(Gradebooks, ANamesakeWithAnotherIdIsNotMatched) {
  const std::string before = withCells(kCanvas, {"", ""});
  const FilledGradebook filled =
      fill(before, "Canvas", {{"okonkwomira", "9", points(1)}}, inColumn("5512"));
  EXPECT_EQ(filled.bytes, before);
  EXPECT_TRUE(says(filled.remarks.at(0), "okonkwomira (9): handed in work, but has no row"));
  EXPECT_TRUE(says(filled.remarks.at(2), "Dufresne, Zoé (4420): left as it was"));
}

TEST(Gradebooks, OtherLayoutsMatchByLoginNumberOrName) {
  const std::string before = withCells(kCanvas, {"", ""});
  EXPECT_EQ(fill(before, "Gradescope", {{"M", "40017", points(50)}, {"Z", "zdufresne", points(5)}},
                 inColumn("5512"))
                .bytes,
            withCells(kCanvas, {"10.00", "1.00"}));
  // Moodle's number is by chance Mira's in Canvas.
  const FilledGradebook byName =
      fill(before, "Moodle", {{"Zoe Dufresne", "4417", points(5)}}, inColumn("5512"));
  EXPECT_EQ(byName.bytes, withCells(kCanvas, {"", "1.00"}));
  EXPECT_TRUE(says(byName.remarks.back(), "by name alone"));
}

TEST(Gradebooks, AnAmbiguousStudentListsTheCandidates) {
  const std::string twins =
      replaceAll(withCells(kCanvas, {"", ""}), "Dufresne, Zoé", "Okonkwo, Mira");
  const FilledGradebook twoRows =
      fill(twins, "folders", {{"mira_okonkwo", "x", points(5)}}, inColumn("5512"));
  EXPECT_EQ(twoRows.bytes, twins);
  EXPECT_TRUE(says(twoRows.remarks.at(0), "Okonkwo, Mira (4417) in row 4 or Okonkwo, Mira (4420)"));
  const FilledGradebook twoFolders = fill(
      twins, "folders", {{"a", "4417", points(5)}, {"b", "mokonkwo", points(9)}}, inColumn("5512"));
  EXPECT_EQ(twoFolders.bytes, twins);
  EXPECT_TRUE(says(twoFolders.remarks.at(0), "a (4417) or b (mokonkwo)"));
}

TEST(Gradebooks, AMoodleGroupFillsEachMemberAndNeverTheRowWithItsNumber) {
  const std::string before = withCells(kMoodleGroups, {"", "", ""});
  EXPECT_EQ(
      fill(before, "Moodle", {{"Lab 1 Red", "41", points(115)}, {"Lab 1 Blue", "42", points(10)}})
          .bytes,
      withCells(kMoodleGroups, {"2.00", "20.00", "20.00"}));
  const FilledGradebook renamed = fill(before, "Moodle", {{"Lee and co", "41", points(50)}});
  EXPECT_EQ(renamed.bytes, before);
  EXPECT_TRUE(says(renamed.remarks.at(0), "no group of that name"));
}

TEST(Gradebooks, MoodleGroupsWithOneNameInTheZipAreLeft) {
  const std::string before = replaceAll(withCells(kMoodleGroups, {"", "", ""}), ": Blue", " Red");
  const FilledGradebook filled = fill(before, "Moodle", {{"Lab 1 Red", "41", points(50)}});
  EXPECT_EQ(filled.bytes, before);
  EXPECT_TRUE(says(filled.remarks.at(0), "the group Lab 1 Red or Lab 1: Red"));
}

TEST(Gradebooks, AnOlderMoodleNamesEachMemberOfAGroup) {
  EXPECT_EQ(fill(withCells(kMoodleGroups, {"", "", ""}), "Moodle",
                 {{"Lab 1 Red-Bo Kim", "42", points(50)}})
                .bytes,
            withCells(kMoodleGroups, {"", "10.00", ""}));
}

TEST(Gradebooks, AMoodleNumberUnderAnotherNameIsNotEntered) {
  const FilledGradebook filled =
      fill(withCells(kMoodle, {"", ""}), "Moodle",
           {{"Tor Lindqvist", "4417", points(50)}, {"Participant", "4420", points(5)}});
  EXPECT_EQ(filled.bytes, withCells(kMoodle, {"", "1.00"}));
  EXPECT_TRUE(says(filled.remarks.at(0), "has that number for Mira Okonkwo"));
}

TEST(Gradebooks, BlackboardGoesByUsernameAndKeepsItsEncoding) {
  const auto saved = [](const Strings& cells) {
    return *convertEncoding("\uFEFF" + withCells(kBlackboard, cells), "UTF-8", "UTF-16LE");
  };
  const FilledGradebook filled =
      fill(saved({"Needs Grading", ""}), "Blackboard",
           {{"M", "MOkonkwo", points(87)}, {"Zoé Dufresne", "zdufresne2", points(5)}});
  EXPECT_EQ(filled.bytes, saved({"17.40", ""}));
  EXPECT_EQ(filled.remarks,
            Strings({"Zoé Dufresne (zdufresne2): handed in work, but has no row.",
                     "Dufresne, Zoé (zdufresne): left as it was, since there is no submission."}));
  EXPECT_TRUE(says(gradebookError(replaceAll(kBlackboard, "20 Score", "20 Percentage"), ""),
                   "--max-points"));
}

TEST(Gradebooks, BrightspaceGoesByNameAndNeverByTheDownloadsNumber) {
  const std::string before = replaceAll(withCells(kBrightspace, {"", ""}), "N00400", "400");
  const FilledGradebook filled = fill(
      before, "Brightspace",
      {{"Mira Okonkwo", "40020", points(110)}, {"zdufresne Zoé Dufresne", "40017", points(50)}});
  EXPECT_EQ(filled.bytes, replaceAll(withCells(kBrightspace, {"13.75", "6.25"}), "N00400", "400"));
  EXPECT_EQ(filled.remarks.size(), 1U);
  EXPECT_TRUE(says(filled.remarks.at(0), "Can Exceed"));

  const std::string twins = replaceAll(before, "Dufresne,Zoé", "Okonkwo,Mira");
  EXPECT_EQ(fill(twins, "Brightspace", {{"Mira Okonkwo", "1", points(50)}}).bytes, twins);
  EXPECT_EQ(fill(before, "Brightspace",
                 {{"Mira Okonkwo", "1", points(5)}, {"Mira Okonkwo", "2", points(9)}})
                .bytes,
            before);
}

TEST(Gradebooks, KeepGradesFillsOnlyEmptyCells) {
  const FilledGradebook filled =
      fill(withCells(kCanvas, {"18.00", ""}), "Canvas",
           {{"m", "4417", points(10)}, {"z", "4420", points(50)}}, {"5512", std::nullopt, true});
  EXPECT_EQ(filled.bytes, withCells(kCanvas, {"18.00", "10.00"}));
  EXPECT_EQ(filled.remarks,
            Strings({"Okonkwo, Mira (4417): kept 18.00, where this run gives 2.00."}));
  EXPECT_EQ(filled.sumLines.at(0).value().total, 1800);
}

TEST(Gradebooks, CanvasNeedsNeitherTheMaximumsRowNorAnId) {
  const std::string sheet = "Student,ID,Section,Notes,Lab,Current Score\nAnn,1,A,,{},\n";
  EXPECT_TRUE(says(gradebookError(sheet, ""), "--max-points 20"));
  EXPECT_EQ(
      fill(withCells(sheet, {""}), "Canvas", {{"a", "1", points(50)}}, {"", 3000, false}).bytes,
      withCells(sheet, {"15.00"}));
  const std::string typedIn = replaceAll(withCells(kCanvas, {"", ""}), " (5512)", "");
  EXPECT_TRUE(says(gradebookError(typedIn, ""), "\n  Quiz (11)\n  FEN Lab"));
  EXPECT_TRUE(says(messageOf<UsageError>([&] {
                     Gradebook(typedIn, "", {"FEN Lab", 500, false});
                   }),
                   "own maximum is 20.00"));
}

TEST(Gradebooks, FeedbackGoesAfterWhatIsThereAndOnlyOnce) {
  const std::string head = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n";
  const std::string before =
      head +
      "Participant 1,Ann,,20,<p>See me.</p>\nParticipant 2,Bo,,20,Stays\nParticipant 3,Cy,,20\n";
  const std::vector<Entry> entries = {{"Ann", "1", points(50, "Use <vector>.")},
                                      {"Cy", "3", points(100)}};
  const std::string once = fill(before, "Moodle", entries).bytes;
  EXPECT_EQ(once, head +
                      "Participant 1,Ann,10.00,20,\"<p>See me.</p> From the grader: Score: 50/100. "
                      "Final grade: 50/100. "
                      "In the gradebook: 10/20. From the instructor: Use "
                      "&#60;vector&#62;.\"\nParticipant 2,Bo,,20,Stays\n"
                      "Participant 3,Cy,20.00,20,From the grader: Score: 100/100. Final grade: "
                      "100/100. In the gradebook: 20/20.\n");
  EXPECT_EQ(fill(once, "Moodle", entries).bytes, once);
  EXPECT_TRUE(says(fill(once, "Moodle", {{"Cy", "3", points(90)}}).bytes,
                   "20/20. Update. From the grader: Score: 90/100."));
}

TEST(Gradebooks, BlackboardsFeedbackFitsAShortRowAndAnOldEncoding) {
  const std::string head =
      "Last Name,Username,Lab [Total Pts: 10] |5,Grading Notes,Notes Format,Feedback to "
      "Learner,Feedback Format\n";
  EXPECT_EQ(fill(head + "Zo\xE9,zoe\n", "Blackboard", {{"Z", "zoe", points(50, "好")}}).bytes,
            head +
                "Zo\xE9,zoe,5.00,,,\"From the grader: Score: 50/100. Final grade: 50/100. In the "
                "gradebook: 5/10. "
                "From the instructor: &#22909;\",SMART_TEXT\n");
}

TEST(Gradebooks, MoodlesStatusTellsLatenessAndDrafts) {
  const auto read = [](const std::string& status) {
    return Gradebook("Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 1,Ann," +
                         status + ",,10\n",
                     "", {})
        .layout()
        .students.at(0);
  };
  constexpr int64_t kLate = 2 * kSecondsPerDay + int64_t{3} * 3600;
  EXPECT_EQ(read("Submitted for grading - 2 days 3 hours late - Graded").secondsLate, kLate);
  EXPECT_EQ(read("Zur Bewertung abgegeben - 2 Tage 3 Stunden später").secondsLate, kLate);
  EXPECT_EQ(read("Remis pour évaluation - En retard de 2 jours 3 heures").secondsLate, kLate);
  EXPECT_EQ(read("Enviado para calificar - 2 días 3 horas después").secondsLate, kLate);
  EXPECT_EQ(read("Submitted for grading - 5 mins 1 sec late").secondsLate, 301);
  EXPECT_EQ(read("Submitted for grading - Extension granted until: 9 March 2026").secondsLate, 0);
  EXPECT_EQ(read("No submission - Assignment is overdue by: 3 days").secondsLate, std::nullopt);
  EXPECT_TRUE(read("Draft (not submitted)").draft);
  EXPECT_FALSE(read("Submitted for grading").draft);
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
  EXPECT_EQ(Gradebook(makeZip(parts), "a.xlsx", {}).extension(), ".csv");
  EXPECT_EQ(fill(makeZip(parts), "Canvas", {{"z", "12345678901", points(100)}}).bytes,
            "Student,ID,,,Lab (1)\nPoints Possible,,,,2.3\n"
            "\"Lee, Zoé\",12345678901,2026-03-02 00:00:00,5%,2.30\n");
  parts["xl/s.xml"] = R"(<w><sheetData><row r="4000000000"><c><v>1</v></c></row></sheetData></w>)";
  EXPECT_TRUE(says(gradebookError(makeZip(parts), ""), "more than 16 MB"));
}

TEST(Gradebooks, AnIdThatTheNameContradictsIsAmbiguous) {
  const std::string before = withCells(kCanvas, {"", ""});
  const FilledGradebook filled =
      fill(before, "Gradescope", {{"Zoé Dufresne", "0040017", points(50)}}, inColumn("5512"));
  EXPECT_EQ(filled.bytes, before);
  EXPECT_TRUE(says(filled.remarks.at(0), "Mira (4417) in row 4 or Dufresne"));
}

TEST(Gradebooks, NamesThatDifferInAVowelSignAreDifferent) {
  EXPECT_NE(folded("राम"), folded("रमा"));
  EXPECT_EQ(folded("O'Neill, ZOÉ"), "oneillzoe");
}

TEST(Gradebooks, ClonedRepositoriesMatchByTheLoginAfterTheirPrefix) {
  EXPECT_EQ(fill(withCells(kCanvas, {"", ""}), "folders",
                 {{"a", "cs2-fen-mokonkwo", points(50)}, {"b", "cs2-fen-zdufresne", points(5)}},
                 inColumn("5512"))
                .bytes,
            withCells(kCanvas, {"10.00", "1.00"}));
}

TEST(Gradebooks, GroupsAreFoundInAnyLanguageAndByTheirExactNames) {
  const std::string sheet =
      "Nr,Naam,Groep,Cijfer,Maximum,Wijzigbaar\nDeelnemer 11,Ann,C#,{},10,Ja\n"
      "Deelnemer 12,Bo,C++,{},10,Ja\nDeelnemer 13,Cy,C++,{},10,Nein\n";
  EXPECT_EQ(fill(withCells(sheet, {"", "", ""}), "Moodle", {{"C++", "11", points(50)}},
                 inColumn("Cijfer"))
                .bytes,
            withCells(sheet, {"", "5.00", ""}));
}

TEST(Gradebooks, AGermanWorksheetKeepsItsDecimalComma) {
  const std::string sheet =
      "ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in7,Ilka "
      "Brandt,Abgegeben,{},\"1.000,00\"\n";
  EXPECT_EQ(fill(withCells(sheet, {""}), "Moodle", {{"Ilka Brandt", "7", points(87)}}).bytes,
            withCells(sheet, {"\"870,00\""}));
}

TEST(Gradebooks, ErrorsNameTheCause) {
  const std::string canvas = withCells(kCanvas, {"", ""});
  EXPECT_TRUE(says(gradebookError(canvas, ""), "--column:\n  Quiz (11)\n  FEN Lab (5512)"));
  EXPECT_TRUE(says(gradebookError(canvas, "Lab 9"), "no assignment \"Lab 9\""));
  EXPECT_TRUE(says(gradebookError(replaceAll(canvas, "20.00", "0"), "5512"), "above 0"));
  EXPECT_TRUE(says(gradebookError(replaceAll(canvas, "Points", "x"), "5512"), "Points Possible"));
  EXPECT_TRUE(says(gradebookError(canvas + "\"open,1\n", "5512"), "line 6: a quote is never"));
  EXPECT_TRUE(says(gradebookError("PK\x03\x04", ""), "workbook"));
  EXPECT_TRUE(says(gradebookError("", ""), "not a gradebook that fenkit knows"));
  EXPECT_TRUE(
      says(gradebookError("OrgDefinedId,Lab Points Grade\n#0040017,\n", ""), "--max-points"));
}

TEST(Gradebooks, PropertyOnlyTheGradeChangesHoweverTheFileWasSaved) {
  std::mt19937 random(7);
  const auto pick = [&](const Strings& choices) { return choices[random() % choices.size()]; };
  for (int round = 0; round < 400; round++) {
    const char separator = pick({",", ";", "\t"})[0];
    const std::string mark = pick({".", ","});
    const std::string lineEnd = pick({"\n", "\r\n", "\r"});
    const std::string encoding = pick({"UTF-8", "UTF-16LE", "UTF-16BE", "CP1252"});
    const std::string start =
        (encoding == "CP1252" ? "" : pick({"\uFEFF", encoding == "UTF-8" ? "" : "\uFEFF"})) +
        pick({"", std::string("sep=") + separator + lineEnd});
    const bool quoteAll = random() % 2 == 0;
    const std::string name = "é" + pick({", ", "\"", ";", "\n", "\t", " ,\"\" "}) + pick({"", "x"});
    const std::string id = pick({"4417", "4417.0", "04417", " 4417"});
    const std::string end = pick({"", lineEnd, lineEnd + lineEnd});
    const auto saved = [&](const std::string& grade) {
      Strings lines;
      for (Strings row : std::vector<Strings>{{"Student", "ID", "Section", "Lab (1)"},
                                              {"Points Possible", "", "", "8" + mark + "0"},
                                              {name, "9", name, ""},
                                              {name, id, "", grade}}) {
        for (std::string& cell : row) {
          cell = quoteAll ? '"' + replaceAll(cell, "\"", "\"\"") + '"' : csvCell(cell, separator);
        }
        lines.push_back(join(row, {&separator, 1}));
      }
      return *convertEncoding(start + join(lines, lineEnd) + end, "UTF-8", encoding.c_str());
    };
    const std::string before = saved(pick({"", "3"}));
    ASSERT_EQ(fill(before, "Canvas", {{"m", "4417", points(33)}}).bytes, saved("2" + mark + "64"));
  }
}

TEST(Gradebooks, ARowThatWasCutShortIsFilled) {
  const std::string head = "Student,ID,Section,Lab (1)\nPoints Possible,,,10\n";
  EXPECT_EQ(fill(head + "Ann,1\n", "Canvas", {{"a", "1", points(50)}}).bytes,
            head + "Ann,1,,5.00\n");
}

}  // namespace
}  // namespace fenkit
