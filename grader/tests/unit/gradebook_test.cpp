#include "instructor/gradebook/gradebook.hpp"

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
    "\uFEFFIdentifier,\"Full name\",\"Email address\",Status,Group,Grade,\"Maximum Grade\","
    "\"Grade can be changed\",\"Feedback comments\"\r\n"
    "\"Participant 4417\",\"Mira Okonkwo\",mira@example.edu,Submitted,Red,{},20.00,Yes,\"a\nb\"\r\n"
    "\"Participant 4420\",\"Zoé Dufresne\",zoe@example.edu,Submitted,Red,{},20.00,Yes,\r\n";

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
                     const std::vector<Entry>& entries, const std::string& column = "") {
  Roster roster{layout, {}, {}};
  std::vector<Mark> marks;
  for (const Entry& entry : entries) {
    Handin& handin = roster.handins.emplace_back();
    handin.student = entry.student;
    handin.id = entry.id;
    marks.push_back(entry.mark);
  }
  return Gradebook(bytes, "book.csv", column).filledWith(roster, marks);
}

Mark points(int score) {
  return {Status::Graded, score, 100};
}

std::string gradebookError(const std::string& bytes, const std::string& column) {
  return messageOf<UsageError>([&] { Gradebook(bytes, "book.csv", column); });
}

TEST(Gradebooks, ScoresAreScaledAndNothingElseChanges) {
  const std::vector<Entry> entries = {{"m", "4417", points(87)}, {"z", "4420", points(0)}};
  const FilledGradebook canvas = fill(withCells(kCanvas, {"", ""}), "Canvas", entries, "fen lab");
  EXPECT_EQ(canvas.bytes, withCells(kCanvas, {"17.40", "0.00"}));
  EXPECT_EQ(canvas.remarks, Strings());
  EXPECT_EQ(fill(withCells(kMoodle, {"", ""}), "Moodle", entries).bytes,
            withCells(kMoodle, {"17.40", "0.00"}));
}

TEST(Gradebooks, UngradedWorkLeavesItsCellAndIsListed) {
  const std::string before = withCells(kCanvas, {"12.00", "EX"});
  for (const Status status : {Status::Refused, Status::NoFiles, Status::GraderFault}) {
    const FilledGradebook filled = fill(
        before, "Canvas", {{"m", "4417", {status, 0, 100}}, {"z", "4420", points(50)}}, "5512");
    EXPECT_EQ(filled.bytes, before);
    EXPECT_TRUE(says(filled.remarks.at(0), nameOf(status)));
    EXPECT_TRUE(says(filled.remarks.at(1), "it says EX"));
  }
}

TEST(Gradebooks, ANamesakeWithAnotherIdIsNotMatched) {
  const std::string before = withCells(kCanvas, {"", ""});
  const FilledGradebook filled = fill(before, "Canvas", {{"okonkwomira", "9", points(1)}}, "5512");
  EXPECT_EQ(filled.bytes, before);
  EXPECT_TRUE(says(filled.remarks.at(0), "okonkwomira (9): handed in work, but has no row"));
  EXPECT_TRUE(says(filled.remarks.at(2), "Dufresne, Zoé (4420): left as it was"));
}

TEST(Gradebooks, OtherLayoutsMatchByLoginNumberOrName) {
  const std::string before = withCells(kCanvas, {"", ""});
  EXPECT_EQ(fill(before, "Gradescope", {{"M", "40017", points(50)}, {"Z", "zdufresne", points(5)}},
                 "5512")
                .bytes,
            withCells(kCanvas, {"10.00", "1.00"}));
  // Moodle's number is by chance Mira's in Canvas.
  const FilledGradebook byName =
      fill(before, "Moodle", {{"Zoe Dufresne", "4417", points(5)}}, "5512");
  EXPECT_EQ(byName.bytes, withCells(kCanvas, {"", "1.00"}));
  EXPECT_TRUE(says(byName.remarks.back(), "by name alone"));
}

TEST(Gradebooks, AnAmbiguousStudentListsTheCandidates) {
  const std::string twins =
      replaceAll(withCells(kCanvas, {"", ""}), "Dufresne, Zoé", "Okonkwo, Mira");
  const FilledGradebook twoRows =
      fill(twins, "folders", {{"mira_okonkwo", "x", points(5)}}, "5512");
  EXPECT_EQ(twoRows.bytes, twins);
  EXPECT_TRUE(says(twoRows.remarks.at(0), "Okonkwo, Mira (4417) in row 4 or Okonkwo, Mira (4420)"));
  const FilledGradebook twoFolders =
      fill(twins, "folders", {{"a", "4417", points(5)}, {"b", "mokonkwo", points(9)}}, "5512");
  EXPECT_EQ(twoFolders.bytes, twins);
  EXPECT_TRUE(says(twoFolders.remarks.at(0), "a (4417) or b (mokonkwo)"));
}

TEST(Gradebooks, AMoodleGroupFillsEachMemberUpToTheMaximum) {
  EXPECT_EQ(fill(withCells(kMoodle, {"", ""}), "Moodle", {{"Red", "4417", points(115)}}).bytes,
            withCells(kMoodle, {"20.00", "20.00"}));
}

TEST(Gradebooks, AnIdThatTheNameContradictsIsAmbiguous) {
  const std::string before = withCells(kCanvas, {"", ""});
  const FilledGradebook filled =
      fill(before, "Gradescope", {{"Zoé Dufresne", "0040017", points(50)}}, "5512");
  EXPECT_EQ(filled.bytes, before);
  EXPECT_TRUE(says(filled.remarks.at(0), "Mira (4417) in row 4 or Dufresne"));
}

TEST(Gradebooks, NamesThatDifferInAVowelSignAreDifferent) {
  EXPECT_NE(folded("राम"), folded("रमा"));
  EXPECT_EQ(folded("O'Neill, ZOÉ"), "oneillzoe");
}

TEST(Gradebooks, ClonedRepositoriesMatchByTheLoginAfterTheirPrefix) {
  EXPECT_EQ(
      fill(withCells(kCanvas, {"", ""}), "folders",
           {{"a", "cs2-fen-mokonkwo", points(50)}, {"b", "cs2-fen-zdufresne", points(5)}}, "5512")
          .bytes,
      withCells(kCanvas, {"10.00", "1.00"}));
}

TEST(Gradebooks, GroupsAreFoundInAnyLanguageAndByTheirExactNames) {
  const std::string sheet =
      "Nr,Naam,Groep,Cijfer,Maximum,Wijzigbaar\nDeelnemer 11,Ann,C#,{},10,Ja\n"
      "Deelnemer 12,Bo,C++,{},10,Ja\nDeelnemer 13,Cy,C++,{},10,Nein\n";
  EXPECT_EQ(
      fill(withCells(sheet, {"", "", ""}), "Moodle", {{"C++", "11", points(50)}}, "Cijfer").bytes,
      withCells(sheet, {"", "5.00", ""}));
}

TEST(Gradebooks, AGermanWorksheetKeepsItsDecimalComma) {
  const std::string sheet =
      "ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in7,Ilka "
      "Brandt,Abgegeben,{},\"1.000,00\"\n";
  EXPECT_EQ(fill(withCells(sheet, {""}), "Moodle", {{"I", "7", points(87)}}).bytes,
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
  EXPECT_TRUE(says(gradebookError("", ""), "neither"));
  EXPECT_TRUE(
      says(gradebookError("OrgDefinedId,Lab Points Grade,End\n#0040017,,#\n", ""), "neither"));
}

TEST(Gradebooks, PropertyOnlyTheGradeChangesHoweverTheFileWasSaved) {
  std::mt19937 random(7);
  const auto pick = [&](const Strings& choices) { return choices[random() % choices.size()]; };
  for (int round = 0; round < 400; round++) {
    const char separator = pick({",", ";", "\t"})[0];
    const std::string mark = pick({".", ","});
    const std::string lineEnd = pick({"\n", "\r\n", "\r"});
    const std::string encoding = pick({"UTF-8", "UTF-16LE", "UTF-16BE", "CP1252"});
    const std::string start = (encoding != "CP1252" ? pick({"\uFEFF", ""}) : "") +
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
