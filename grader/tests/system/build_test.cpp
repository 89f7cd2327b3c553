// What compiles, and what a built program finds when it runs.
#include "build/prelude_choice.hpp"
#include "grade/program_runner.hpp"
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
    for (const Diagnostic& each : grader().builder().errorsOf({&program}, {files, {}, {}})) {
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
    Batch batch;
    batch.mode.wholeProgram = true;
    for (const std::string& argument : arguments) {
      batch.requests.push_back({{"./whole", argument}});
    }
    return ProgramRunner(programs, grader().builder(), grader().sandbox(), assignment.limits)
        .run("whole", batch);
  }

  const TinyKit kit;
  Assignment assignment = kit.load();

 private:
  std::optional<Grader> grader_;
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
  const std::string test = nameClashTest(referenceWork(), chess().preludes.front());
  EXPECT_TRUE(says(test, "FenkitOwn printRank;"));
  EXPECT_TRUE(says(test, "#ifdef rank\n"));
  for (const char* name : {"rank", "string", "regex", "exception"}) {
    EXPECT_FALSE(says(test, std::string("FenkitOwn ") + name + ";"));
  }
}

TEST_F(Building, AllErrorsComeWithTheirLines) {
  EXPECT_EQ(errorsOf({{"a.cpp",
                       "int main() { return one; }\nstruct A {};\n"
                       "void f(A* a) { std::sort(a, a + 1); }"},
                      {"b.cpp", "\nint two = three;"}},
                     {"a.cpp", "b.cpp"})
                .back(),
            "b.cpp:2");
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
