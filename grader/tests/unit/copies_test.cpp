#include "instructor/class/class_grader.hpp"
#include "instructor/class/graded_class.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

// Students 0, 1, 2 and so on, who handed these in.
struct CopyingClass {
  explicit CopyingClass(const std::vector<Files>& works) {
    for (size_t i = 0; i < works.size(); i++) {
      Student& student = result.students.emplace_back();
      student.name = student.fileName = std::to_string(i);
      student.comparedFiles = comparedFilesOf(works[i], chess());
      student.isUntouched = isUntouched(works[i], chess());
    }
  }

  Strings sets() const { return copyTexts(result); }

  GradedClass result{chess(), Policy(100), kFolders, {}};
};

const char* const kCopiedOriginal = R"(#include "ChessGame.hpp"
#include <iostream>
enum Side { WHITE, BLACK };
static bool isRun(char c) { return c >= '1' && c <= '8'; }
static std::string unfold(const std::string& rank) {
  std::string line;
  int length = rank.length(), seen = 0;
  for (int i = 0; i < length; i++) {
    if (isRun(rank[i])) { for (int j = 0; j < rank[i] - '0'; j++) { line += ". "; seen++; } }
    else { line += rank[i]; line += " "; }
  }
  return line;
}
void ChessGame::printBoard() const {
  Scanner ranks(this->pieces);
  ranks.useDelimiter("/");
  while (ranks.hasNext()) { std::cout << unfold(ranks.next()) << std::endl; }
  const Side side = activeColor == 'w' ? WHITE : BLACK;
  std::cout << (side == WHITE ? "white" : "black") << " to move" << std::endl;
}
)";

const char* const kCopiedDisguise = R"(// All my own work.
#include <string>
#include <iostream>
#include "ChessGame.hpp"
using namespace std;
enum Player { Light, Dark };

void ChessGame::printBoard() const
{
    Scanner rows(placement);  /* split */
    rows.useDelimiter("/");
    while (rows.hasNext())
        cout << expand(rows.next()) << endl;
    const Player p = turn == 'w' ? Light : Dark;
    cout << (p == Light ? "white" : "black") << " to move" << endl;
}
static string expand(const string &row)
{
    string text;
    int n=row.length(), total=0;
    for (int k=0; k<n; k++)
        if (digit(row[k]))
            for (int i=0; i<row[k]-'0'; i++) { text += ". "; total++; }
        else { text += row[k]; text += " "; }
    return text;
}
static bool digit(char symbol) { return symbol>='1' && symbol<='8'; }
)";

Files copiedWork(const std::string& source = kCopiedOriginal) {
  Files files = chess().stubs();
  files["ChessGame.cpp"] = source;
  return files;
}

TEST(Copies, NamesCommentsLayoutAndOrderHideNothing) {
  Files disguised = copiedWork(kCopiedDisguise);
  disguised["ChessGame.hpp"] =
      "class ChessGame { void printBoard() const; string placement; char turn; };";
  const CopyingClass three({copiedWork(), referenceWork(), disguised});
  EXPECT_EQ(three.sets(), Strings{"0 and 2: ChessGame.cpp"});
  EXPECT_EQ(
      Json::parse(resultsJson(three.result))["copies"].dump(),
      R"([{"students":["0","2"],"earlier":[],"files":["ChessGame.cpp"],"same_names":false}])");

  const CopyingClass two({copiedWork(), copiedWork(std::string("// Mine.\n\n") + kCopiedOriginal)});
  EXPECT_TRUE(findCopies(two.result).at(0).hasSameNames);
}

TEST(Copies, ADigitSeparatorHidesNone) {
  const std::string source = std::string("int limit = 1'000;\n") + kCopiedOriginal;
  EXPECT_EQ(CopyingClass({copiedWork(source), copiedWork(source)}).sets(),
            Strings{"0 and 1: ChessGame.cpp"});
}

TEST(Copies, AnyOtherChangeMakesAnotherFile) {
  for (const auto& [before, after] : {std::pair{"<= '8'", "< '8'"},
                                      {"\". \"", "\".\""},
                                      {"rank.length()", "rank.size()"},
                                      {"int j", "long j"}}) {
    EXPECT_EQ(CopyingClass({copiedWork(), withEdit(copiedWork(), before, after)}).sets(), Strings{})
        << after;
  }
}

TEST(Copies, WhatEveryoneIsGivenOrMustWriteIsNoCopy) {
  Files begun = referenceWork();  // The exception class, which has one natural solution.
  begun["ChessGame.cpp"] = "// A start.\n" + chess().file("ChessGame.cpp")->stub;
  begun["Scanner.hpp"] = chess().given.at("Scanner.hpp");
  const CopyingClass alike({chess().stubs(), chess().stubs(), begun, begun});
  EXPECT_EQ(alike.sets(), Strings{});
  EXPECT_TRUE(alike.result.students[0].isUntouched);
  EXPECT_FALSE(alike.result.students[2].isUntouched);
}

TEST(Copies, PartnersCountOnce) {
  CopyingClass three({copiedWork(), copiedWork(), copiedWork()});
  three.result.students[0].handin.team = three.result.students[1].handin.team = "red";
  EXPECT_EQ(three.sets(), Strings{"0, 1 and 2: ChessGame.cpp"});
  three.result.students[2].partner = three.result.students.data();
  EXPECT_EQ(three.sets(), Strings{});
}

TEST(Copies, AnEarlierTermIsADownloadOrAGradedFolder) {
  for (const std::string below : {"", "submissions/"}) {
    const Folder term({{"results.json", "{}"}, {below + "di/notes.txt", ""}});
    term.add(prefixed(below + "ann/", copiedWork()));
    term.add(prefixed(below + "bo/", referenceWork()));
    term.add(prefixed(below + "cy/", referenceWork()));
    CopyingClass one({copiedWork()});
    one.result.earlier = readEarlierTerms({term.path()}, chess());
    EXPECT_EQ(one.sets(), Strings{"0 and ann in " + term.path().string() + ": ChessGame.cpp"});
  }
  const Folder other(Files{{"ann/notes.txt", ""}});
  EXPECT_THROW(readEarlierTerms({other.path()}, chess()), UsageError);
}

TEST(Copies, PropertyAnySourceHasAShape) {
  std::mt19937 random(5);
  for (int round = 0; round < 100; round++) {
    const std::string source = kCopiedOriginal + hostileText(random, 20);
    ASSERT_EQ(comparedFilesOf(copiedWork(source), chess()).size(), 1U) << source;
  }
}

}  // namespace
}  // namespace fenkit
