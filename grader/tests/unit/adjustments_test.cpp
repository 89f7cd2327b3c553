#include "instructor/policy/adjustments.hpp"

#include "instructor/sheet/sheet.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

const std::string kAdjustmentsHead = "id,student,set,add,days_late,same_as,comment\n";

const std::vector<Person> kPeople = {{"0040017", {"mokonkwo"}, {"Okonkwo, Mira"}, true},
                                     {"zoé", {}, {"Zoé"}, true},
                                     {"-cy", {}, {"=Cy"}, true},
                                     {"9", {}, {"Di"}, false}};

std::vector<Adjustment> adjustmentsIn(const std::string& rows) {
  return readAdjustments(kAdjustmentsHead + rows, "a.csv", kPeople);
}

std::string adjustmentsError(const std::string& rows) {
  return messageOf<UsageError>([&] { adjustmentsIn(rows); });
}

TEST(Adjustments, TheNewFileHasAnIdleRowForEveryone) {
  const std::string blank = blankAdjustments(kPeople);
  EXPECT_EQ(
      blank,
      kAdjustmentsHead +
          "0040017,\"Okonkwo, Mira\",,,,,\nzoé,Zoé,,,,,\n\"'-cy\",\"'=Cy\",,,,,\n9,Di,,,,,\n");
  for (const Adjustment& adjustment : readAdjustments(blank + "left,Gone,,,,,\n", "", kPeople)) {
    EXPECT_TRUE(adjustment.hasRow && adjustment.isBlank());
  }
}

TEST(Adjustments, PropertyTheyAreTheSameHoweverTheFileWasSaved) {
  std::mt19937 random(8);
  const auto pick = [&](const Strings& choices) { return choices[random() % choices.size()]; };
  for (int round = 0; round < 300; round++) {
    const std::string separator = pick({",", ";", "\t"});
    const std::string lineEnd = pick({"\n", "\r\n", "\r"});
    const std::string encoding = pick({"UTF-8", "UTF-16LE", "CP1252"});
    const std::string mark = pick({".", ","});
    std::vector<Strings> rows = {
        {pick({"id", "ID "}), "student", "set", "add", pick({"days_late", "Days late"}), "same_as",
         "comment", "my notes"},
        {pick({"0040017", "40017", "40017.0", "40,017", "mokonkwo"}), "", "87" + mark + "5",
         "-2" + mark + "25", pick({"0", "0" + mark + "00"}), "", "Très; \"bien\",\nyes", "x"},
        {"", "", "", "", "", "", "", ""},
        {pick({"zoé", "ZoÃ©"}), "Zoé", "", pick({"+3", " 3\u00a0"}), "", "40017", "", ""}};
    const size_t shift = random() % 8;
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
    const std::vector<Adjustment> read =
        readAdjustments(*convertEncoding(text, "UTF-8", encoding.c_str()), "", kPeople);
    ASSERT_TRUE(read[0].set == 8750 && read[0].add == -225 && read[0].daysLate == 0 &&
                read[0].comment == "Très; \"bien\",\nyes" && read[1].add == 300 &&
                read[1].sameAs == 0U && read[2].isBlank())
        << text;
  }
}

TEST(Adjustments, AChainLeadsToTheWork) {
  EXPECT_EQ(adjustmentsIn("9,,,,,zoé,\nzoé,,,,,-cy,\n").at(3).sameAs, 2U);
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
      {"9,,1,,,,\n9,,,2,,,\n", "row 3: Di has row 2 too"},
      {"9,,,,,bo,\n", "for same_as, no student"},
      {"zoé,,,,,9,\n", "Di, who has handed in nothing"},
      {"zoé,,,,,zoé,\n", "circle: zoé -> zoé"},
      {"zoé,,,,,-cy,\n-cy,,,,,zoé,\n", "row 3: same_as goes round in a circle: -cy -> zoé -> -cy"},
      {"9,,,,,,\"open\n", "line 2: a quote is never closed"}};
  for (const auto& [rows, part] : errors) {
    EXPECT_TRUE(says(adjustmentsError(rows), part));
  }
}

TEST(Adjustments, AMisspeltHeadingIsNotPassedOver) {
  const auto errorOf = [](const std::string& text) {
    return messageOf<UsageError>([&] { readAdjustments(text, "a.csv", kPeople); });
  };
  EXPECT_TRUE(says(errorOf(replaceAll(kAdjustmentsHead, "days_late", "late")),
                   "does not read late, and misses days_late"));
  EXPECT_TRUE(says(errorOf("9,Di,5\n"), "must start with the headings"));
  EXPECT_EQ(errorOf("id,set\n9,5\n"), "nothing was thrown");
}

}  // namespace
}  // namespace fenkit
