#include "instructor/students/adjustments.hpp"

#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

const std::string kAdjustmentsHead = "id,student,set,add,days_late,same_as,comment\n";

// Three who handed in work, one who did not, and one who handed in Java.
struct AdjustedClass {
  explicit AdjustedClass(const Strings& texts = {}, const std::string& rules = "")
      : policy(readPolicy(rules, "", 100)) {
    static const Folder work({{"cpp/ChessGame.cpp", "int n;"}, {"java/ChessGame.java", ""}});
    for (const Strings& who : std::vector<Strings>{{"0040017", "Okonkwo, Mira", "cpp"},
                                                   {"zoé", "Zoé", "cpp"},
                                                   {"-cy", "=Cy", "cpp"},
                                                   {"9", "Di", ""},
                                                   {"10", "Ed", "java"}}) {
      Student& student = students.emplace_back();
      student.id = who[0];
      student.name = who[1];
      student.handin.parts.assign(who[2].empty() ? 0 : 1, {"", work / who[2]});
    }
    students[0].otherIds = {"mokonkwo"};
    std::vector<AdjustmentsFile> files;
    for (const std::string& text : texts) {
      files.push_back({static_cast<char>('a' + files.size()) + std::string(".csv"), text});
    }
    warnings = join(applyAdjustments(files, policy, chess(), students), "\n");
  }
  const Adjustment& operator[](size_t student) const { return students[student].adjustment; }

  Policy policy;
  std::vector<Student> students;
  std::string warnings;
};

const std::string kTwoCriteria = "[by_hand]\nstyle = 10\ndesign = 5";

std::string adjustmentsError(const Strings& texts, const std::string& rules = "") {
  return messageOf<UsageError>([&] { const AdjustedClass adjusted(texts, rules); });
}

TEST(Adjustments, TheNewFileHasAnIdleRowForEveryone) {
  const AdjustedClass before;
  const std::string blank = blankAdjustments(before.students, before.policy);
  EXPECT_EQ(blank, kAdjustmentsHead +
                       "0040017,\"Okonkwo, Mira\",,,,,\nzoé,Zoé,,,,,\n\"'-cy\",\"'=Cy\",,,,,\n"
                       "9,Di,,,,,\n10,Ed,,,,,\n");
  const AdjustedClass after({blank + "left,Gone,,,,,\nTotal,,,12,,,\n"});
  for (const Student& student : after.students) {
    EXPECT_TRUE(student.adjustmentRows.empty());
  }
  EXPECT_TRUE(says(blankAdjustments(before.students, readPolicy(kTwoCriteria, "", 100)),
                   "comment,design,style\n0040017,\"Okonkwo, Mira\",,,,,,,\n"));
}

TEST(Adjustments, PropertyTheyAreTheSameHoweverTheFileWasSaved) {
  std::mt19937 random(8);
  const auto pick = [&](const Strings& choices) { return choices[random() % choices.size()]; };
  for (int round = 0; round < 200; round++) {
    const std::string separator = pick({",", ";", "\t"});
    const std::string lineEnd = pick({"\n", "\r\n", "\r"});
    const std::string encoding = pick({"UTF-8", "UTF-16LE", "CP1252"});
    const std::string mark = pick({".", ","});
    std::vector<Strings> rows = {
        {pick({"id", "ID "}), "student", "set", "add", pick({"days_late", "Days late"}), "same_as",
         "comment", "my notes", pick({"style", "Style"})},
        {pick({"0040017", "40017", "40017.0", "40,017", "mokonkwo"}), "", "87" + mark + "5",
         "-2" + mark + "25", pick({"0", "0" + mark + "00"}), "", "Très; \"bien\",\nyes", "x",
         "7" + mark + pick({"5", "50E+00"})},
        {"", "", "", "", "", "", "", "", ""},
        {pick({"zoé", "ZoÃ©"}), "Zoé", "", pick({"+3", " 3\u00a0"}), "", "40017", "", "", ""}};
    const size_t shift = random() % 9;
    std::string text =
        (encoding == "CP1252" ? "" : pick({encoding == "UTF-8" ? "" : "\uFEFF", "\uFEFF"})) +
        pick({"", "Lab 3" + lineEnd, "sep=" + separator + lineEnd});
    for (Strings& row : rows) {
      std::rotate(row.begin(), row.begin() + static_cast<int>(shift), row.end());
      for (std::string& cell : row) {
        cell = csvCell(cell, separator[0]);
      }
      text += join(row, separator) + lineEnd;
    }
    const AdjustedClass read({*convertEncoding(text, "UTF-8", encoding.c_str())}, kTwoCriteria);
    ASSERT_TRUE(read[0].set == 8750 && read[0].add == -225 && read[0].daysLate == 0 &&
                join(read[0].comment, "\n") == "Très; \"bien\",\nyes" &&
                read[0].marks.at("style") == 750 && read[1].add == 300 &&
                read.students[1].partner == read.students.data() &&
                read.students[2].adjustmentRows.empty())
        << text;
  }
}

TEST(Adjustments, AChainLeadsToTheWorkWithItsMarksAndLineComments) {
  const AdjustedClass read(
      {"id,same_as,style,comment\n9,zoé,,\nzoé,-cy,3,\n-cy,,8,\"See me.\na.cpp:2: Why?\"\n"},
      kTwoCriteria);
  EXPECT_EQ(read.students[3].partner, &read.students[2]);
  EXPECT_EQ(read[3].marks.at("style"), 800);
  EXPECT_EQ(read[1].marks.at("style"), 300);
  EXPECT_EQ(read[3].comment, Strings{"a.cpp:2: Why?"});
}

TEST(Adjustments, AnErrorNamesItsRow) {
  const Files errors = {
      {"\r\n\nbo,,5,,,,\n",
       "a.csv, row 4: no student in the download or the gradebook has the id \"bo\""},
      {"4.00E+04,,5,,,,\n", "format the column as text"},
      {",Zoé,5,,,,\n", "row 2: it has no id"},
      {"9,Zoé,5,,,,\n", "9 is the id of Di, not of Zoé"},
      {"9,,ten,,,,\n", "row 2: set is \"ten\""},
      {"9,,-1,,,,\n", "from 0 up"},
      {"9,,90%,,,,\n", "set is"},
      {"9,,nan,,,,\n", "set is"},
      {"9,,,\"1,250\",,,\n", "add is \"1,250\""},
      {"9,,,,1.5,,\n", "a whole number"},
      {"9,,,,,,Good, but late\n", "more cells than there are headings"},
      {"9,,1,,,,\n9,,,2,,,\n", "row 3: Di has a row already: a.csv, row 2"},
      {"9,,,,,bo,\n", "for same_as, no student"},
      {"zoé,,,,,9,\n", "Di, who has handed in nothing"},
      {"zoé,,,,,10,\n", "row 2: same_as leads to Ed, who has handed in nothing that can be graded"},
      {"zoé,,,,,zoé,\n", "circle: zoé -> zoé"},
      {"zoé,,,,,-cy,\n-cy,,,,,zoé,\n", "row 3: same_as goes round in a circle: -cy -> zoé -> -cy"},
      {"9,,,,,,\"open\n", "row 2: a quote is never closed"}};
  for (const auto& [rows, part] : errors) {
    EXPECT_TRUE(says(adjustmentsError({kAdjustmentsHead + rows}), part));
  }
}

TEST(Adjustments, EachMarkerHasAFile) {
  const AdjustedClass read(
      {"id,add,style,comment\n9,1,10,'=Good\n", "id,add,design,comment\n9,1,0,Plain\n"},
      kTwoCriteria);
  EXPECT_EQ(read[3].marks, (std::map<std::string, Hundredths>{{"design", 0}, {"style", 1000}}));
  EXPECT_EQ(read[3].comment, Strings({"=Good", "Plain"}));

  for (const auto& [second, error] :
       Files{{"id,style\n9,8\n", "b.csv, row 2: style of Di is 8 here, and 7 in a.csv, row 2"},
             {"id,style\n9,7\n", "style of Di is 7 here, and 7 in"},
             {"id,add\n9,2\n", "add of Di is 2 here, and 1 in"},
             {"id,design\n\n9,5.5\n", "b.csv, row 3: design is \"5.5\", but must be from 0 to 5"},
             {"id,design\n9,-1\n", "from 0 to 5"}}) {
    EXPECT_TRUE(says(adjustmentsError({"id,style,add\n9,7,1\n", second}, kTwoCriteria), error));
  }
}

TEST(Adjustments, NoHeadingIsPassedOverInSilence) {
  EXPECT_TRUE(says(adjustmentsError({replaceAll(kAdjustmentsHead, "days_late", "late")}),
                   "does not read late, and misses days_late"));
  EXPECT_TRUE(says(adjustmentsError({"id,styel\n"}, kTwoCriteria), "misses style"));
  EXPECT_TRUE(says(adjustmentsError({"id,add,Add\n"}), "two columns are called Add"));
  EXPECT_TRUE(says(adjustmentsError({"9,Di,5\n"}), "must start with the headings"));
  EXPECT_TRUE(says(AdjustedClass({"id,style,design\n9,5,5\n"}).warnings,
                   "Not counted in a.csv: style and design"));
  EXPECT_EQ(AdjustedClass({"id,set\n9,5\n"}).warnings, "");
}

}  // namespace
}  // namespace fenkit
