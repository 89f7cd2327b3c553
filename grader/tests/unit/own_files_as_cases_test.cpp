// An instructor's own files become an assignment. Nothing here is compiled.
#include "assignment/test_steps.hpp"
#include "build/failing_tests.hpp"
#include "instructor/authoring/new_assignment.hpp"
#include "instructor/export/packages.hpp"
#include "judge/score.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

Files instructorsFolder(const std::string& example) {
  return readFolder(sourceFolder() / "grader/examples" / example);
}

Files kitMadeOf(const Files& files, const NewSettings& settings = {}) {
  return NewAssignment(Folder(files).path()).kit(settings);
}

TEST(OwnFilesAsCases, EachSuiteIsAStepAndNothingHiddenIsPublic) {
  const Folder kit(kitMadeOf(instructorsFolder("list")));
  const Assignment list = loadAssignment(kit.path());
  EXPECT_EQ(list.title, "A linked list");
  EXPECT_EQ(list.stepNames(), (Strings{"Basics", "Comparing"}));
  EXPECT_EQ(list.maxScore(), 100);
  EXPECT_EQ(list.step("Basics").groups.size(), 3U);
  EXPECT_EQ(list.step("Basics").hiddenGroups.size(), 1U);
  EXPECT_EQ(list.data, (Files{{"numbers.txt", "3\n1\n4\n"}}));
  EXPECT_FALSE(list.given.contains("numbers.txt"));
  const Files handout = publicFiles(list);
  EXPECT_TRUE(handout.contains("tests/listOf.hpp") && handout.contains("client/numbers.txt"));
  for (const auto& [path, text] : handout) {
    EXPECT_FALSE(contains(text, "ACopyHasItsOwnNodes") || contains(text, "delete old")) << path;
  }
}

TEST(OwnFilesAsCases, AFolderThatLacksSomethingIsToldWhat) {
  const auto refusalWith = [](const std::string& without, const Files& more = {}) {
    Files files = instructorsFolder("list");
    std::erase_if(files, [&](const auto& file) { return file.first.starts_with(without); });
    files.insert(more.begin(), more.end());
    return messageOf<UsageError>([&] { kitMadeOf(files); });
  };
  EXPECT_TRUE(says(refusalWith("stubs/"), "/stubs."));
  EXPECT_TRUE(says(refusalWith("solution/", {{"solution/List.hpp", ""}}), "solution/List.cpp"));
  EXPECT_TRUE(says(refusalWith("-", {{"solution/Node.cpp", ""}}), "Node.cpp has no stub"));
  EXPECT_TRUE(says(refusalWith("tests/", {{"tests/notes.txt", ""}}), "no GoogleTest test"));
  EXPECT_TRUE(says(refusalWith("-", {{"given/List.hpp", ""}}), "both stubs/ and given/"));
}

TEST(OwnFilesAsCases, OnlyTestsThatWouldRunAreFound) {
  Strings names;
  for (const TestName& test : testsIn(R"cpp(
         // TEST(In, AComment) {}
#if 0
      TEST(Switched, Off) {}
#endif
#define MINE(x) TEST(In, AMacro)
         TEST(Plain, One) {
           f("TEST(In, AString)", 1'000);
         }
         TEST(Plain, DISABLED_Two) {}
         TYPED_TEST(Typed, Three) {})cpp")) {
    names.push_back(test.full() + (test.hasInstances ? "*" : ""));
  }
  EXPECT_EQ(names, (Strings{"Plain.One", "Typed.Three*"}));
  EXPECT_TRUE(isInstanceOf("All/Typed/1.Three", "Typed.Three"));
  EXPECT_FALSE(isInstanceOf("All/Typed.ThreeMore/1", "Typed.Three"));
}

TEST(OwnFilesAsCases, AProgramEarnsByItsOutputAndItsExitStatus) {
  Files files = instructorsFolder("average");
  files["tests/two.out"] = "mean=1.500000 of 1000000\r\n";
  files["tests/two.args"] = "-v 'a b' \"c'd\"\n";
  NewSettings settings;
  settings.tolerance = 0.001;
  const Folder kit(kitMadeOf(files, settings));
  const Assignment average = loadAssignment(kit.path());
  const Step& step = average.step("output");
  const Case test = fitCases(average, step.groups).back();
  EXPECT_EQ(test.kind().arguments, (Strings{"-v", "a b", "c'd"}));
  const auto credit = [&](const std::string& out, int status = 0, Ending end = Ending::Finished) {
    Outcome outcome;
    outcome.ending = end;
    outcome.out = out;
    outcome.answer = "exit status " + std::to_string(status);
    return creditOf(test, step, outcome, false);
  };
  EXPECT_EQ(credit("mean=1.5009 of 1000000\n"), 1);
  EXPECT_EQ(credit("mean=1.51 of 1000000\n"), 0);
  EXPECT_EQ(credit("mean=1.5 of 1000001\n"), 0);
  EXPECT_EQ(credit("mean=1.5 of 1000000"), 0.5);
  EXPECT_EQ(credit("mean=1.5 of 1000000\n", 1), 0.5);
  EXPECT_EQ(credit("mean=1.5 of 1000000\n", 0, Ending::Leak), 0.5);
  EXPECT_EQ(credit("mean=2.5 of 1000000\n", 0, Ending::Leak), 0);
  EXPECT_EQ(credit("mean=1.5 of 1000000\nmean=2.5 of 1000000\n"), 0);
}

TEST(OwnFilesAsCases, OnlyWhatAnErrorBlamesIsDisabled) {
  Program whole;
  whole.tests = "t.cpp";
  whole.ownFiles["t.cpp"] = "TEST(A, One) {\n  sort(a);\n}\nTEST(A, Two) {\n  b();\n}\n";
  const Files student = {{"a.hpp", ""}};
  const std::string use = "t.cpp:2:7:   required from here\n";
  Program program = whole;
  EXPECT_TRUE(disableFailingTests(program, use + "/usr/x.h:9:1: error: no \"<\"\n", student));
  const Strings lines = splitLines(program.ownFiles["t.cpp"]);
  EXPECT_TRUE(says(lines[0], R"(your code: no \"<\"")"));
  EXPECT_EQ(lines.at(4), "  b();");
  // No test would be left.
  EXPECT_FALSE(disableFailingTests(program, "t.cpp:5:3: error: no b\n", student));
  // The student must see an error in their own template, unless the test is hidden.
  program = whole;
  EXPECT_FALSE(disableFailingTests(program, use + "a.hpp:1:1: error: typo\n", student));
  program.isSecret = true;
  EXPECT_TRUE(disableFailingTests(program, use + "a.hpp:1:1: error: typo\n", student));
}

}  // namespace
}  // namespace fenkit
