// `debug` with the real gdb, and the review with the real sanitizer and clang-tidy.
#include <unistd.h>

#include "assignment/todos.hpp"
#include "inspect/debugger.hpp"
#include "inspect/review_rules.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

Ran debugged(const Files& work, const std::string& commands, const std::string& step = "") {
  return shell("printf '" + commands + "' | timeout 300 fenkit debug " + step + " --dir . 2>&1",
               Folder(work).path());
}

std::string checked(const Files& work) {
  return shell("fenkit check --dir .", Folder(work).path()).out;
}

// The names of the rules whose `code` is found.
std::string codeRemarks(const std::string& name, const std::string& source) {
  Strings names;
  for (const ReviewRule& rule :
       readReviewRules(readFile(sourceFolder() / "grader/cpp/review.toml"))) {
    if (const size_t line = firstLineWithCode(rule, name, source)) {
      names.push_back(rule.name + ":" + std::to_string(line));
    }
  }
  return join(names, " ");
}

TEST(Inspect, DebugStopsInTheStepsFunctionOnTheFailingCase) {
  if (!findProgram("gdb")) {
    GTEST_SKIP() << "gdb is not installed.";
  }
  const TinyKit kit;
  const Ran ran = debugged(
      TinyKit::work("if (text == \"bc\") {\nint* two = new int[2];\ntwo[text.size()] = 1;\n}"),
      R"(print text\ncontinue\nprint two != 0\nquit\n)");
  EXPECT_EQ(ran.exitCode, 0);
  for (const char* part : {"shout(\"bc\")", "shout.cpp:6", "print NAME", "$1 = \"bc\"",
                           "heap-buffer-overflow", "shout.cpp:8", "$2 = true"}) {
    EXPECT_TRUE(says(ran.out, part));
  }
  EXPECT_TRUE(says(debugged(TinyKit::work(), "").out, "Every step passes"));
  const Ran broken = debugged(TinyKit::work("oops"), "");
  EXPECT_EQ(broken.exitCode, 1);
  EXPECT_TRUE(says(broken.out, "no debugger was started"));
}

TEST(Inspect, StepGoesIntoTheStudentsFunctionAndNoSanitizers) {
  if (!findProgram("gdb")) {
    GTEST_SKIP() << "gdb is not installed.";
  }
  const TinyKit kit;
  const Ran ran =
      debugged(TinyKit::work("struct Mine {\nstatic void add(int* to) {\n*to += 1;\n}\n};\n"
                             "int sum[2] = {};\nMine::add(sum + text.size() % 2);\nreturn \"\";"),
               R"(step\nstep\nstep\nstep\nstep\nstep\nquit\n)");
  EXPECT_TRUE(says(ran.out, "*to += 1;"));
  EXPECT_FALSE(says(ran.out, "asan"));
}

TEST(Inspect, EachStepsFunctionIsFoundFromItsTodo) {
  const std::string& stub = chess().file("ChessGame.cpp")->stub;
  EXPECT_EQ(functionsWithTodo(stub, "castling"), Strings{"ChessGame::ChessGame"});
  EXPECT_EQ(functionsWithTodo(stub, "board"), Strings{"ChessGame::printBoard"});
  EXPECT_EQ(functionsWithTodo(chess().file("InvalidFenException.cpp")->stub, "exception").size(),
            3U);
}

TEST(Inspect, TheReviewNamesAtMostThreeHabitsOfWorkThatPasses) {
  const TinyKit kit;
  const std::string habits =
      "int* lost = new int(1);\nlost = nullptr;\n"
      "int spare = 1;\ntry {} catch (std::exception e) {}";
  const std::string out = checked(TinyKit::work(habits));
  EXPECT_TRUE(says(out, "shout.cpp:6:  int* lost = new int(1);\n    The memory"));
  EXPECT_EQ(Pattern(R"(\n  shout.cpp:\d+:)").findAll(out).size(), 3U) << out;
  const Files failing = TinyKit::work(habits + "\nif (text.empty()) return text;");
  EXPECT_FALSE(says(checked(failing), "better C++"));
  EXPECT_TRUE(says(shell("fenkit review --dir .", Folder(failing).path()).out, "The memory"));
}

TEST(Inspect, AnUnusedVariableAndACopyAreNamedButAChangedCopyIsNot) {
  const TinyKit kit;
  const std::string out = checked(TinyKit::work("int spare = 1;"));
  EXPECT_TRUE(says(out, "int spare = 1;\n    Nothing reads"));
  EXPECT_EQ(contains(out, "copies the whole object"), findProgram("clang-tidy").has_value()) << out;
  EXPECT_FALSE(says(
      checked({{"shout.cpp", readFile(sourceFolder() / "grader/tests/shout/solutions/shout.cpp")}}),
      "better C++"));
}

TEST(Inspect, TheReferenceGetsNoRemarkAndAFailingCheckNoReview) {
  EXPECT_FALSE(says(checked(referenceWork()), "better C++"));
  const TinyKit kit;
  const auto timings = [](const Files& work) {
    return shell("FENKIT_TIMINGS=1 fenkit check --dir .", Folder(work).path()).err;
  };
  EXPECT_FALSE(says(timings(TinyKit::work("return {};")), "review"));
  const Files leaking = TinyKit::work("(void)new int(" + std::to_string(getpid()) + ");");
  EXPECT_TRUE(says(timings(leaking), "leaks"));
  EXPECT_FALSE(says(timings(leaking), "leaks"));
}

TEST(Inspect, ALeakIsFoundInTheLineThatMadeItAndFreedMemoryIsNone) {
  const auto reviewed = [](const std::string& code) {
    const Files work = withEdit(referenceWork(), "Scanner ranks(pieces);", code);
    return shell("fenkit review --dir .", Folder(work).path()).out;
  };
  EXPECT_TRUE(says(reviewed("Scanner& ranks = *new Scanner(pieces);"),
                   "*new Scanner(pieces);\n    The memory"));
  EXPECT_FALSE(says(reviewed("Scanner ranks(pieces); delete new int;"), "The memory"));
}

TEST(Inspect, PatternsTellAHabitFromItsLookAlikes) {
  EXPECT_EQ(codeRemarks("a.cpp", "void f() {\n  g();\n  const boost::regex p(\"a;b\");\n}"),
            "regex-built-each-call:3");
  EXPECT_EQ(
      codeRemarks("a.cpp", "A::A(int x) : y(x) {\n  if (!regex_match(s,\n regex(\"a\"))) {}\n}"),
      "regex-built-each-call:3");
  EXPECT_EQ(
      codeRemarks(
          "a.cpp",
          "namespace {\nconst regex A(\"a\");\nregex b = regex(\"b\");\n}\nvoid f(string s) {\n"
          "  static const regex p(\"a\");\n  static auto q = regex(\"a\");\n  regex r(s);\n}\n"
          "int main() { regex once(\"a\"); }"),
      "");
  EXPECT_EQ(codeRemarks("a.cpp", "void f() {\n  A* a = new A;\n  delete a;\n}"), "needless-new:2");
  EXPECT_EQ(codeRemarks("a.hpp", "#pragma once\nusing namespace std;"),
            "using-namespace-in-header:2");
  EXPECT_EQ(codeRemarks("a.hpp", "inline void f() { using namespace std; }\n// using namespace"),
            "");
  EXPECT_EQ(codeRemarks("a.cpp",
                        "using namespace std;\nauto s = \"new\";  // new\nunique_ptr<A> a(new A);"),
            "");
  EXPECT_EQ(codeRemarks("a.cpp",
                        "struct A {\n  string field;\n};\nvoid f() {\n  string used;\n  string "
                        "idle = \"x\";\n  g(used);\n}"),
            "unused-variable:6");
}

}  // namespace
}  // namespace fenkit
