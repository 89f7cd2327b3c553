// A score follows the size of its fault, and the feedback starts at that fault.
#include "report/text_report.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

Record gradeWith(const std::string& before, const std::string& after,
                 const std::string& file = "ChessGame.cpp") {
  return gradeChess(withEdit(referenceWork(), before, after, file));
}

Strings failedSteps(const Record& record) {
  Strings names;
  for (const StepResult& step : record.steps) {
    append(names, step.status == StepStatus::Failed ? Strings{step.name} : Strings{});
  }
  return names;
}

struct SmallFault {
  const char* name;
  const char* before;
  const char* after;
  int least;
  const char* steps;  // All that it may fail.
  const char* file = "ChessGame.cpp";
};

void PrintTo(const SmallFault& fault, std::ostream* out) {
  *out << fault.name;
}

const SmallFault kSmallFaults[] = {
    {"NoCastlingDash", "-|K?", "K?", 85, "castling client"},
    {"NoEnPassantDash", "-|[a-h]", "[a-h]", 85, "en-passant client"},
    {"NoFullStop", "passant is invalid.", "passant is invalid", 88, "en-passant client"},
    {"DebugLine", "  Scanner ranks(", "std::cout << pieces << '\\n'; Scanner ranks(", 85,
     "board client"},
    {"BlankLineAfter", "available.\\n", "available.\\n\\n", 85, "status client"},
    {"NoLastLineBreak", "available.\\n", "available.", 85, "status client"},
    {"NoBreakAfterTheBoard", "- 1) << '\\n';",
     "- 1); static int n; if (++n % 8) std::cout << '\\n';", 80, "board status client"},
    {"OnlyWhite", " && color != \"b\"", "", 75, "color client"},
    {"SixFieldsDemanded", "  enPassant = nextField(fields);",
     "enPassant = nextField(fields); nextField(fields);", 75, "fields client"},
    {"WrongGetMessage", "  return message;", "return \"\";", 75, "exception client",
     "InvalidFenException.cpp"},
    {"NoMessageKept", " : message(text)", "", 75, "exception client", "InvalidFenException.cpp"},
    {"MessageDangles", "std::string message;", "const std::string& message;", 70,
     "exception client", "InvalidFenException.hpp"},
    {"ThrowNew", "throw Inv", "throw new Inv", 60,
     "fields color castling en-passant client placement"},
    {"BarInClass", "[a-h]", "[a|b|c|d|e|f|g|h]", 90, "en-passant"},
    {"AnyFileOnRank3", "[a-h][36]", "[a-h]6|[i-j]3|[a-h]3", 90, "en-passant"},
    {"SeveralBs", "color != \"w\" && color != \"b\"",
     "!boost::regex_match(color, boost::regex(\"w|b+\"))", 90, "color"},
    {"Chess960", "k?q?", "k?q?|HA", 90, "castling"},
    {"ZeroForNone", "k?q?", "k?q?|0", 90, "castling"},
    {"OneSquareNotAvailable", "(enPassant == \"-\")", "(enPassant == \"-\" || enPassant == \"h6\")",
     90, "status"},
    {"EmptyFirstRankRefused", "!isValidPlacement(pieces)",
     "pieces[0] == '8' || !isValidPlacement(pieces)", 100, "placement"},
    {"PrintsAtExit", "static void printRank",
     "int late = std::atexit([] { std::puts(\"Bye\"); });\nstatic void printRank", 90, "client"},
};

class Proportion : public testing::TestWithParam<SmallFault> {};

TEST_P(Proportion, ASmallFaultIsChargedOnce) {
  const SmallFault& fault = GetParam();
  const Record record = gradeWith(fault.before, fault.after, fault.file);
  EXPECT_GE(record.score, fault.least);
  EXPECT_LT(record.score + record.extraCredit, 105);
  EXPECT_EQ(join(failedSteps(record), " "), fault.steps);
}

INSTANTIATE_TEST_SUITE_P(All, Proportion, testing::ValuesIn(kSmallFaults),
                         testing::PrintToStringParamName());

TEST_F(Proportion, TheUntouchedStubsEarnNothing) {
  const Record record = gradeChess(chess().stubs());
  EXPECT_EQ(record.status, Status::Graded);
  EXPECT_EQ(record.score + record.extraCredit, 0);
}

TEST_F(Proportion, AListOfTheVisibleInvalidValuesEarnsUnderHalf) {
  Files files = referenceWork();
  for (const auto& [step, check, field] :
       {std::tuple("color", "color != \"w\" && color != \"b\"", "color"),
        std::tuple("castling", "!boost::regex_match(castlingOptions, CASTLING)", "castlingOptions"),
        std::tuple("en-passant", "!boost::regex_match(enPassant, EN_PASSANT)", "enPassant")}) {
    std::string list = " ";
    for (const CaseGroup& group : chess().step(step).groups) {
      list += group.invalid ? join(group.values, " ") + " " : "";
    }
    files = withEdit(files, check,
                     "std::string(R\"list(" + list + ")list\").find(' ' + " + field +
                         " + ' ') != std::string::npos");
  }
  const Record record = gradeChess(files);
  ASSERT_EQ(record.status, Status::Graded) << record.message;
  EXPECT_EQ(stepOf(record, "client").score, 18);
  EXPECT_LT(record.score - (100 - 36), 18);
}

TEST_F(Proportion, TheExceptionMayBeWrittenInTheOtherHeader) {
  Files files = withEdit(referenceWork(), "#include \"InvalidFenException.hpp\"", "");
  files = withEdit(files, "class ChessGame",
                   "#include <stdexcept>\nclass InvalidFenException : public std::runtime_error {\n"
                   " public:\n  using std::runtime_error::runtime_error;\n"
                   "  std::string getMessage() const { return what(); }\n};\nclass ChessGame",
                   "ChessGame.hpp");
  files.erase("InvalidFenException.hpp");
  files.erase("InvalidFenException.cpp");
  const Record record = gradeChess(files);
  EXPECT_EQ(record.score, 100);
  EXPECT_TRUE(says(join(record.repairs, " "), "ChessGame.hpp to hold the class"));
}

TEST_F(Proportion, SleepsAndTrailingSpacesCostNothing) {
  Files files = withEdit(referenceWork(), "  activeColor = color[0];",
                         "activeColor = color[0]; if (enPassant != \"-\") { usleep(250000); }");
  files["ChessGame.cpp"] =
      "#include <unistd.h>\n" + files["ChessGame.cpp"] + std::string(1'000'000, ' ');
  const Record record = gradeChess(files);
  EXPECT_EQ(record.score, 100);
  EXPECT_EQ(record.instructorNotes, Strings());
}

TEST_F(Proportion, ACheckThatWasNeverTriedIsSkippedEvenIfItCrashes) {
  const Record record = gradeWith("!isValidPlacement(pieces)",
                                  "std::string(71, ' ').at(countSquares(pieces) - 1) != ' '");
  EXPECT_EQ(record.score, 100);
  EXPECT_EQ(stepOf(record, "placement").status, StepStatus::Skipped);
}

TEST_F(Proportion, FeedbackSaysACauseOnceAndShowsTheCheck) {
  const Record record = gradeWith("-|K?", "K?");
  EXPECT_EQ(record.firstToMend, "castling");
  EXPECT_TRUE(says(stepOf(record, "castling").failures.at(0).place.text, "CASTLING"));
  const std::string report = gradeReport(record, {});
  EXPECT_EQ(split(replaceAll(report, "Likely cause", "\1"), '\1').size(), 2U) << report;
  EXPECT_FALSE(says(report, "points x"));
  EXPECT_TRUE(says(gradeReport(record, {.full = true}), "14 points x 4/5 kinds of valid input"));
}

TEST_F(Proportion, AWarningNamesAStraySemicolon) {
  const Record record = gradeWith("EN_PASSANT)) {", "EN_PASSANT)); {");
  EXPECT_EQ(record.firstToMend, "en-passant");
  const Failure& failure = stepOf(record, "en-passant").failures.at(0);
  EXPECT_EQ(failure.mistake, "empty-if");
  EXPECT_TRUE(says(failure.place.text, "EN_PASSANT));"));
}

TEST_F(Proportion, ACauseIsAlsoNamedInTheStepsBeforeItsOwn) {
  const Record record = gradeWith("color != \"w\" &&", "color != \"w\" ||");
  EXPECT_EQ(stepOf(record, "fields").failures.at(0).mistake, "color-always-refused");
}

TEST_F(Proportion, OneMoreLineBreakIsShownAsThat) {
  const Record record = gradeWith("available.\\n", "available.\\n\\n");
  const Difference& difference = *stepOf(record, "status").failures.at(0).difference;
  EXPECT_EQ(difference.description, "Found 1 extra blank line.");
  EXPECT_EQ(difference.line, 12U);
  EXPECT_EQ(difference.expected, Strings());
}

}  // namespace
}  // namespace fenkit
