#include "instructor/classroom/names.hpp"

#include "instructor/classroom/http.hpp"
#include "instructor/classroom/projected_code.hpp"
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
           plain + "Total\n", canvas + "\nTotal,6\n", canvas}) {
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

TEST(Names, AnExcerptHasOnlyTheCodeOfItsLines) {
  const std::string source = "/* By M.\nOkoye */\n  if (a) {  // 4711\n\n    b();\n  }\nc();";
  EXPECT_EQ(excerptOf(source, 2, 6), "if (a) {\n  b();\n}");
  EXPECT_EQ(excerptOf(source, 0, 2), "");
  EXPECT_EQ(excerptOf(source, 7, 99), "c();");
}

TEST(Names, CodeForTheProjectorHasNoNameAndNoTell) {
  const Strings names = {"Li Wu",     "Maria Okoye", "José Núñez", "Tom White",
                         "Long, Max", "王小明",      "Иван Б"};
  const std::set<std::string> common = commonWordsOf(chess());
  for (const auto& [code, shown] :
       Files{{R"(puts("Li Wu"); int liwu, LI_WU;)", R"(puts("Name Name"); int name, Name_Name;)"},
             {"debugMaria(maria2, mokoye, OKOYE)", "debugName(name2, name, Name)"},
             {R"("Jose Nunez\njosé\tJOSÉ")", R"("Name Name\nname\tName")"},
             {R"("Tom White", "White, Tom", tomwhite)", R"("Name Name", "Name, Name", name)"},
             {R"("作者王小明", "иван")", R"("Name", "Name")"}}) {
    EXPECT_EQ(withoutNames(code, names, common), shown);
  }
  for (const std::string code : {R"(cout << "It is White's move.";)",
                                 "long line = std::max(list, climax), atom, isWhite;"}) {
    EXPECT_EQ(withoutNames(code, names, common), code);
  }
}

}  // namespace
}  // namespace fenkit
