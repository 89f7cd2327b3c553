#include "instructor/classroom/names.hpp"

#include "instructor/classroom/http.hpp"
#include "intake/file_names.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

Strings rosterOf(const std::string& bytes) {
  const Folder folder(Files{{"roster.csv", bytes}});
  return readNameList(folder / "roster.csv");
}

TEST(Names, ARosterIsReadAsPeopleSaveIt) {
  const std::string plain = "Inês Galvão\nO'Dea, Finn\n";
  const std::string canvas =
      "Student,ID\n  Points Possible,\nInês Galvão,1\n\"O'Dea, Finn\",2\n\"Student, "
      "Test\",3";
  for (const std::string& bytes : Strings{
           plain, "\xEF\xBB\xBFInês  Galvão \r\n\r\n\"O'Dea, Finn\"",
           "Ine\u0302s\u00a0Galva\u0303o\rO'Dea, Finn\r",
           *convertEncoding(plain, "UTF-8", "CP1252"),
           "\xFF\xFE" + *convertEncoding(plain, "UTF-8", "UTF-16LE"),
           "Name\nInês Galvão\nO'Dea, Finn\n", "id\tFull name\n1\tInês Galvão\n2\tO'Dea, Finn\n",
           "sep=;\nFirst name;Surname;Email\nInês;Galvão;i@example.edu\nO'Dea,;Finn;f@example.edu",
           canvas}) {
    EXPECT_EQ(rosterOf(bytes), (Strings{"Inês Galvão", "O'Dea, Finn"})) << printable(bytes);
  }
}

TEST(Names, ARosterThatIsUnclearIsRefusedWithTheCause) {
  const auto problem = [](const std::string& bytes) {
    return messageOf<UsageError>([&] { rosterOf(bytes); });
  };
  EXPECT_TRUE(says(problem("Ada\nBo,bo@example.edu\n"), "line 2: this is more than a name"));
  EXPECT_TRUE(says(problem("17,Ada\n"), "line 1: this is more than a name"));
  EXPECT_TRUE(says(problem("Ada Lin\nada lin\n"), "ada lin twice"));
  EXPECT_TRUE(says(problem("\n"), "0 names"));
  EXPECT_TRUE(says(problem("\xD0\xCF\x11\xE0"), "workbook"));
  EXPECT_TRUE(says(messageOf<UsageError>([] { readNameList("/no/such"); }), "No such file"));
}

TEST(Names, EveryNameThatIsTakenMakesAFolderThatGradingReads) {
  std::mt19937 random(14);
  size_t taken = 0;
  for (int i = 0; i < 2000; i++) {
    std::string folder;
    try {
      folder = folderNameFor(tidyName(hostileText(random, 5)));
    } catch (const HttpError&) {
      continue;
    }
    taken++;
    EXPECT_FALSE(folder.empty() || contains(folder, "/") || isClutter(folder)) << folder;
    EXPECT_EQ(printableName(folder), folder);
  }
  EXPECT_GT(taken, 100U);
  EXPECT_EQ(folderNameFor("Inês O'Dea"), "Inês O'Dea");
  EXPECT_EQ(folderNameFor("../../etc"), "etc");
  EXPECT_FALSE(isClutter(folderNameFor("CMakeFiles")));
}

TEST(Names, CodeForTheProjectorLosesItsSignature) {
  const std::string shown = withoutName(
      "// By M. Okoye, 4711\nint maxTotal = std::max(a, climax);\nputs(\"okoye\");", "Okoye, Max");
  EXPECT_EQ(trim(shown), "int ___Total = std::max(a, climax);\nputs(\"___\");");
}

}  // namespace
}  // namespace fenkit
