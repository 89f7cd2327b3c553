// What compiles, and what a built program finds when it runs.
#include "build/prelude_choice.hpp"
#include "grade/program_runner.hpp"
#include "judge/build_errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

class Building : public testing::Test {
 protected:
  // The assignment can be changed until this is first called.
  Grader& grader() { return grader_ ? *grader_ : grader_.emplace(assignment, studentOptions()); }

  static GradeOptions studentOptions() {
    GradeOptions options;
    options.audience = Audience::Student;
    options.untrusted = true;
    return options;
  }

  // As "FILE:LINE SYMBOL".
  Strings errorsOf(const Files& files, const Strings& sources) {
    const Program program{"whole", "", sources, {}};
    Strings errors;
    const Programs built = grader().builder().build({&program}, {files, {}, {}});
    for (const Diagnostic& each : errorsIn(built.at("whole")->errors, files, files)) {
      addOnce(errors, trim(each.file + ":" + std::to_string(each.line) + " " + each.symbol));
    }
    return errors;
  }

  // Runs a whole program once for each argument.
  std::vector<Outcome> run(const std::string& name, const std::string& source,
                           const Strings& arguments) {
    const Program program{"whole", "", {name}, {}};
    const Programs programs = grader().builder().build({&program}, {{{name, source}}, {}, {}});
    EXPECT_EQ(programs.at("whole")->errors, "");
    built_ = programs.at("whole")->runnable;
    Batch batch;
    batch.mode.wholeProgram = true;
    for (const std::string& argument : arguments) {
      batch.requests.push_back({{"./whole", argument}});
    }
    return ProgramRunner(programs, grader().builder(), grader().sandbox(), assignment.limits)
        .run("whole", batch);
  }

  // Where the last program that was run has crashed in a.cpp.
  size_t lineOf(const Outcome& outcome) {
    const auto lines = findLines(grader().sandbox(), built_, outcome.stack, {{"a.cpp", ""}});
    for (const std::string& address : outcome.stack) {
      if (lines.contains(address)) {
        return lines.at(address).line;
      }
    }
    return 0;
  }

  const TinyKit kit;
  Assignment assignment = kit.load();

 private:
  std::optional<Grader> grader_;
  Runnable built_;
};

TEST_F(Building, NoSourceNeedsTheHeadersThatALibraryMayBringIn) {
  EXPECT_EQ(errorsOf({{"a.cpp",
                       "std::stringstream a; std::optional<int> b; std::deque<int> c;\n"
                       "std::bitset<8> d; std::uint8_t e; int main() { return std::sqrt(0.0); }"}},
                     {"a.cpp"}),
            Strings{});
}

TEST_F(Building, ASourceMayUseTheNamesOfHeadersThatItLeavesOut) {
  for (const std::string code :
       {"int y1;", "namespace std {} using namespace std; int count; int f() { return count; }",
        "struct index {}; index one;", "int f() { const double M_PI = 3; return M_PI; }",
        "struct A { enum { NAN } a; };", "#ifdef INT_MAX\n#error\n#endif"}) {
    EXPECT_EQ(errorsOf({{"a.cpp", code + "\nint main() {}"}}, {"a.cpp"}), Strings{}) << code;
  }
  EXPECT_EQ(errorsOf({{"a.cpp", "int y1;\nint main() { return nothing; }"}}, {"a.cpp"}),
            Strings{"a.cpp:2"});
}

TEST_F(Building, TheReferenceHasNoNameThatWouldSlowItsErrorsDown) {
  const Prelude& prelude = chess().preludes.front();
  EXPECT_EQ(nameClashTest(referenceWork(), prelude, "a.cpp:1:2: error: expected ';'"), "");
  const std::string test = nameClashTest(referenceWork(), prelude, "/usr/include/a.h:1:2: note: b");
  EXPECT_TRUE(says(test, "FenkitOwn printRank;"));
  EXPECT_TRUE(says(test, "#ifdef rank\n"));
  for (const char* name : {"rank", "string", "regex", "exception"}) {
    EXPECT_FALSE(says(test, std::string("FenkitOwn ") + name + ";"));
  }
}

TEST_F(Building, AllErrorsComeWithTheirLines) {
  EXPECT_EQ(errorsOf({{"a.cpp",
                       "int main() { return one; }\nstruct A {};\n"
                       "void f(A* a) { std::sort(a, a + 1); }"}},
                     {"a.cpp"}),
            (Strings{"a.cpp:1", "a.cpp:3"}));
  EXPECT_EQ(errorsOf({{"a.cpp", "void f(int);\nvoid g() {}\nint main() { f(1); }"},
                      {"b.cpp", "void g() {}"}},
                     {"a.cpp", "b.cpp"}),
            (Strings{"b.cpp:1 g()", "a.cpp:3 f(int)"}));
}

TEST_F(Building, TheCompilersLimitsFollowTheReference) {
  EXPECT_EQ(compileLimitsFor({3, size_t{300} << 20}).cpuSeconds, kToolLimits.cpuSeconds);
  EXPECT_EQ(compileLimitsFor({3, size_t{300} << 20}).memoryBytes, kToolLimits.memoryBytes);
  EXPECT_EQ(compileLimitsFor({17, size_t{600} << 20}).cpuSeconds, 102);
  EXPECT_EQ(compileLimitsFor({17, size_t{600} << 20}).memoryBytes, size_t{1200} << 20);
}

TEST_F(Building, CHasItsStandardItsFlagsAndFreshDataForEachCase) {
  assignment.standard = "c99";
  assignment.flags = {"-DMARK=\"!\""};
  assignment.fingerprint += "C";
  assignment.data = {{"in/word.txt", "old"}};
  for (const Outcome& outcome : run("a.c", R"(#include <stdio.h>
    int main(void) {
      char new[9] = "";
      FILE* file = fopen("in/word.txt", "r+");
      printf("%ld %s" MARK, __STDC_VERSION__, fgets(new, 9, file));
      rewind(file);
      fputs("new", file);
    })",
                                    {"1", "2"})) {
    EXPECT_EQ(outcome.out, "199901 old!") << outcome.detail;
  }
}

TEST_F(Building, OnlyBlocksThatNothingPointsToAreLeaks) {
  assignment.leaksFail = true;
  const std::vector<Outcome> outcomes = run("a.cpp", R"(#include <iostream>
    struct Node { Node* next; };
    Node* kept = new Node{new Node{}};
    thread_local std::string own(40, 'x');
    void lose(std::string what) {
      if (what == "list") new Node{new Node{}};
      if (what == "ring") { Node* node = new Node; node->next = node; }
    }
    int main(int, char** words) {
      std::vector<std::string> local(9, own);
      for (int i = 0; i < 70000; i++) delete new int;
      try { local.at(9); } catch (...) { std::cout << "ran" << std::endl; }
      lose(words[1]);
      if (words[1][0] == 'e') exit(0);
    })",
                                            {"none", "exit", "list", "ring"});
  for (size_t i = 0; i < outcomes.size(); i++) {
    EXPECT_EQ(outcomes[i].out, "ran\n");
    EXPECT_EQ(outcomes[i].finished() && outcomes[i].err.empty(), i < 2) << i << outcomes[i].err;
  }
}

// Each line of `cases` is run alone, and names the variable that it reads too early, or nothing.
TEST_F(Building, ReadingWhatHasNoValueStopsAtItsLineAndNothingElseDoes) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"(bool there; if (n < 0) { there = true; } if (there) { puts(""); })", "`there`"},
      {"int count; int parts[4] = {}; parts[count] = 1;", "`count`"},
      {"for (int i; i < 0; i++) {}", "`i`"},
      {"double a = 1, sum, b; sum += a;", "`sum`"},
      {"char letter; putchar(letter);", "`letter`"},
      {"const char* text; puts(text);", "`text`"},
      {"Color color; return color == kRed;", "`color`"},
      {"int seen[8][8]; seen[0][0] = 1; return seen[0][1];", "a part of `seen`"},
      {"Point p; p.x = 1; return p.y;", "`p"},
      {R"(int x; std::istringstream("") >> x; return x;)", "`x`"},
      {"return [] { long inner; return inner > 0; }();", "`inner`"},
      {"Game game; return game.total > 0;", "`game.total`"},
      {"Game* game = new Game; if (game->over) { return 1; }", "`game->over`"},
      {"int x; if (n > 0) { x = 1; } else { x = 2; } return x;", ""},
      {R"(int x; char c; std::istringstream("7 \xf7") >> x >> c; return x + c;)", ""},
      {"unsigned char c; c = 0xf7; int x; x = 0xf7f7f7f7; return c + x;", ""},
      {R"(char text[9]; strcpy(text, "\xf7"); return text[0];)", ""},
      {"Point p; Point q = p; p.x = 1; q = p; return q.x;", ""},
      {"int x; set(x); Game game; Game copy = game; set(game.total); return x + game.total;", ""},
      {"static int x; static Game game; struct L { int y; }; L l{}; return x + game.total + l.y;",
       ""},
      {"int a = 2, b = 3; int both[] = {a * b, a}; return both[0];", ""}};
  std::string source =
      "#include <stdio.h>\nenum Color { kRed }; struct Point { int x, y; };\n"
      "class Game { public: int total; bool over; std::string name; Game() {} };\n"
      "void set(int& x) { x = 1; } int main(int n, char** words) { int which = atoi(words[1]);\n";
  Strings arguments;
  for (const auto& [code, name] : cases) {
    arguments.push_back(std::to_string(arguments.size()));
    source += "if (which == " + arguments.back() + ") { " + code + " }\n";
  }
  const std::vector<Outcome> outcomes = run("a.cpp", source + "}\n", arguments);
  for (size_t i = 0; i < cases.size(); i++) {
    EXPECT_EQ(outcomes[i].finished(), cases[i].second.empty())
        << cases[i].first << outcomes[i].detail;
    if (!cases[i].second.empty()) {
      EXPECT_TRUE(says(outcomes[i].detail, cases[i].second));
      EXPECT_EQ(lineOf(outcomes[i]), i + 5) << cases[i].first;
    }
  }
}

TEST_F(Building, CIsCheckedForValuesToo) {
  const std::vector<Outcome> outcomes = run("a.c", R"(#include <stdlib.h>
    struct Node { struct Node* next; };
    int main(int n, char** words) {
      int sum, other;
      struct Node* node = malloc(sizeof *node);
      if (words[1][0] == 's') { sum += n; }
      if (words[1][0] == 'n' && node->next != 0) { return 1; }
    })",
                                            {"s", "n", "fine"});
  EXPECT_TRUE(says(outcomes[0].detail, "`sum` has no value"));
  EXPECT_TRUE(says(outcomes[1].detail, "`node->next` has no value"));
  EXPECT_TRUE(outcomes[2].finished());
}

TEST_F(Building, AUseAfterFreeIsFoundAfterMegabytesMoreWereFreed) {
  EXPECT_TRUE(says(run("a.cpp", R"(int main() {
      char* gone = new char[999];
      delete[] gone;
      for (int i = 0; i < 5000; i++) { delete[] new char[700]; }
      for (int i = 0; i < 500; i++) { new char[999](); }
      return *gone;
    })",
                       {""})[0]
                       .detail,
                   "use-after-free"));
}

TEST_F(Building, EachFailureGetsItsTrueCauseAndItsLine) {
  struct Example {
    const char* statements;  // They start on line 6.
    const char* mistake;
    size_t line;
  };
  for (const Example& example : std::initializer_list<Example>{
           {"for (int a = 0; a < 3; a++) {\nfor (int b = 0; b < 3;) {\nfor (int c = 0; c < 200; "
            "c++) {}\n}\n}",
            "endless-loop", 7},
           {"int j = 0;\nwhile (j < 3);\n{ j++; }", "empty-loop", 7},
           {"std::vector<int> many(1000000000);", "huge-allocation", 6},
           {"char c = 3; text = c + \"|\";", "text-plus-char", 6},
           {"bool there; if (text.empty()) { there = true; } if (there) { text += 'x'; }",
            "no-value-yet", 6}}) {
    const Files work =
        TinyKit::work(std::string("if (text == \"a\") { ") + example.statements + " }");
    const Record record = grader().grade(submissionOf(work, assignment));
    const Failure& failure = stepOf(record, "words").failures.at(0);
    EXPECT_EQ(failure.mistake, example.mistake) << failure.problem;
    EXPECT_EQ(failure.place.line, example.line) << example.statements;
  }
}

TEST_F(Building, AMissingBraceIsShownAtTheBlockThatIsOpen) {
  const Files files = {
      {"a.cpp", "void f(int n) {\n  while (n) {\n    if (n) {\n      n--;\n  }\n}\nvoid g() {}\n"}};
  const std::string messages = grader().builder().compile("a.cpp", {files, {}, {}}).messages;
  EXPECT_EQ(explainBuildError(messages, files, files, {}).place.line, 3U);
}

TEST_F(Building, TheClockAndRandomSeedsAreTheSameInEachRun) {
  const std::string source = R"(#include <sys/time.h>
    #include <unistd.h>
    #include <chrono>
    #include <iostream>
    #include <random>
    int main() {
      timeval day;
      gettimeofday(&day, nullptr);
      std::cout << time(nullptr) << ' ' << __DATE__ << ' ' << clock() << ' ' << day.tv_usec << ' '
                << getpid() << ' ' << std::random_device()() << ' '
                << std::chrono::steady_clock::now().time_since_epoch().count();
      for (time_t start = time(nullptr); time(nullptr) == start;) {}
    })";
  const std::vector<Outcome> outcomes = run("a.cpp", source, {"1", "2"});
  EXPECT_TRUE(outcomes[0].finished());
  EXPECT_TRUE(says(outcomes[0].out, "1704110400 Jan  1 1970"));
  EXPECT_EQ(outcomes[1].out, outcomes[0].out);
}

TEST_F(Building, ACompilerUnderTmpLeavesTmpWritable) {
  const TempFolder prefix("/tmp", "compiler-");
  writeFile(prefix.path() / "bin/g++", "#!/bin/sh\nexec /usr/bin/g++ \"$@\"\n");
  fs::permissions(prefix.path() / "bin/g++", fs::perms::all);
  fs::permissions(prefix.path() / "bin", fs::perms::all);
  const Setting compiler("CXX", prefix.path() / "bin/g++");
  const Setting cache("XDG_CACHE_HOME", kit / "cache");
  EXPECT_EQ(run("a.c",
                "#include <stdio.h>\n"
                "int main(void) { puts(fopen(\"/tmp/a\", \"wx\") ? \"written\" : \"refused\"); }",
                {"1", "2"})[1]
                .out,
            "written\n");
}

}  // namespace
}  // namespace fenkit
