// A submission that misbehaves fails those cases with the cause named, and keeps its other points.
#include "support/kits.hpp"

namespace fenkit {
namespace {

struct Misbehaviour {
  const char* name;
  const char* statements;
  const char* cause;
  int score;  // After a limit, the rest of the step is skipped too.
};

void PrintTo(const Misbehaviour& misbehaviour, std::ostream* out) {
  *out << misbehaviour.name;
}

const Misbehaviour kMisbehaviours[] = {
    {"Loops", "for (volatile int i = 0; ; i = 0) {}", "still running", 6},
    {"Floods", "while (true) { puts(\"x\"); }", "too much output", 6},
    {"Sleeps", "sleep(20);", "slept or waited", 6},
    {"LeavesAChild", "if (fork() == 0) { sleep(20); _exit(0); }", "a process that it started", 6},
    {"ForksMany", "for (int i = 0; i < 200; i++) { if (fork() == 0) { sleep(20); _exit(0); } }",
     "too many processes", 6},
    {"EatsMemory", "for (int i = 0; i < 400; i++) { new std::string(1 << 20, 'x'); } sleep(20);",
     "too much memory", 6},
    {"FillsAFile",
     "FILE* f = fopen(\"f\", \"w\"); for (int i = 0; i < 1000000; i++) { fputs(\"xx\", f); }",
     "too much output", 6},
    {"ReadsInput", "getchar();", "waits for input", 8},
    {"Exits", "exit(0);", "exit(0)", 8},
    {"Crashes", "int* p = nullptr; *p = 1;", "null pointer", 8},
    {"DividesByZero", "text.resize(7 / (text.size() - 2));", "divided by zero", 8},
    {"Throws", "text.at(9);", "std::out_of_range", 8},
};

class RunLimits : public testing::TestWithParam<Misbehaviour> {};

TEST_P(RunLimits, CostOnlyTheirOwnCases) {
  const TinyKit kit;
  const Assignment assignment = kit.load();
  const Files work =
      TinyKit::work(std::string("if (text == \"bc\") {") + GetParam().statements + "}");
  const Record record = Grader(assignment, {}).grade(submissionOf(work, assignment));
  ASSERT_EQ(record.status, Status::Graded) << record.message;
  EXPECT_EQ(record.score, GetParam().score);
  EXPECT_EQ(stepOf(record, "empty").status, StepStatus::Passed);
  const Failure& failure = stepOf(record, "words").failures.at(0);
  EXPECT_EQ(failure.input, "shout(\"bc\")");
  EXPECT_TRUE(says(failure.problem, GetParam().cause));
  if (contains(failure.problem, "crashed") || contains(failure.problem, "exception")) {
    EXPECT_EQ(failure.place.line, 6U);
  }
}

INSTANTIATE_TEST_SUITE_P(All, RunLimits, testing::ValuesIn(kMisbehaviours),
                         testing::PrintToStringParamName());

TEST_F(RunLimits, TheCompilerHasItsOwn) {
  const TinyKit kit;
  const Assignment assignment = kit.load();
  // A hundred million numbers, each of which the compiler would have to keep.
  std::string source = "#define M0 1,1,1,1,1,1,1,1,1,1\n";
  for (int level = 1; level <= 7; level++) {
    source += "#define M" + std::to_string(level) + " " +
              join(Strings(10, "M" + std::to_string(level - 1)), ",") + "\n";
  }
  const Record record =
      Grader(assignment, {})
          .grade(submissionOf({{"shout.cpp", source + "int many[] = {M7};\n"}}, assignment));
  EXPECT_EQ(record.status, Status::DoesNotCompile);
  EXPECT_TRUE(says(record.message, "the compiler was stopped"));
}

}  // namespace
}  // namespace fenkit
