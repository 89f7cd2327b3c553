// `fenkit new` on the two examples, and then the other commands on what it has made.
#include "mend/mend.hpp"
#include "report/text_report.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

const fs::path& listKit() {
  static const Folder parent;
  static const fs::path kit = [] {
    const Ran made = shell("fenkit new kit", parent.path());
    EXPECT_EQ(made.exitCode, 0) << made.err;
    EXPECT_TRUE(says(made.out, "a leak fails a test"));
    return parent / "kit";
  }();
  return kit;
}

Files listWith(const std::string& before, const std::string& after) {
  return withEdit(loadReference(loadAssignment(listKit())), before, after, "List.cpp");
}

Record gradeList(const Files& files) {
  static const Assignment list = loadAssignment(listKit());
  static Grader grader(list, {});
  return grader.grade(submissionOf(files, list));
}

TEST(NewCommand, ALeakFailsAtTheLineThatAllocated) {
  const Record record = gradeList(listWith("    delete old;\n", ""));
  const Failure& failure = stepOf(record, "Basics").failures.at(0);
  EXPECT_TRUE(says(failure.problem, "leaks"));
  EXPECT_TRUE(says(failure.place.text, "new Node"));
  EXPECT_EQ(record.score, 50);
  EXPECT_TRUE(says(gradeReport(record, {}), "Comparing:\n"));
}

TEST(NewCommand, AMissingOperatorCostsOnlyItsTest) {
  const Files undefined = listWith("bool List::operator<(const List& other) const {", "#if 0");
  Files undeclared =
      withEdit(undefined, "bool operator<(const List& other) const;", "", "List.hpp");
  for (Files files : {undefined, undeclared}) {
    files["List.cpp"] += "#endif\n";
    const Record record = gradeList(files);
    EXPECT_EQ(record.status, Status::Graded) << record.message;
    EXPECT_EQ(record.score, 83);
    EXPECT_TRUE(says(stepOf(record, "Comparing").failures.at(0).problem, "operator<"));
  }
}

TEST(NewCommand, ACrashAHangOrAnExitFailsOnlyItsTestAndAHiddenOneShowsOnlyItsName) {
  Files files = listWith("  Node** end = &first;", R"(
      if (number == 4) _exit(0);
      if (number == 43) throw std::runtime_error("secret");
      while (number == -5) sleep(10);
      Node** end = &first;)");
  files = withEdit(files, "<stdexcept>", "<stdexcept>\n#include <unistd.h>", "List.cpp");
  const Record record = gradeList(withEdit(files, "return node->number;", "return 0;", "List.cpp"));
  const StepResult& basics = stepOf(record, "Basics");
  EXPECT_EQ(basics.casesPassed, 1U);
  ASSERT_EQ(basics.failures.size(), 3U);
  for (const char* part : {"list[0]", "Which is: 0", "add() puts a number at the end."}) {
    EXPECT_TRUE(says(basics.failures[0].problem, part));
  }
  EXPECT_TRUE(says(basics.failures[1].problem, "exit(0)"));
  EXPECT_EQ(basics.failures[2].input, "Basics.ACopyHasItsOwnNodes");
  EXPECT_FALSE(says(jsonText(record), "secret"));
  const StepResult& comparing = stepOf(record, "Comparing");
  EXPECT_TRUE(says(comparing.failures.at(0).problem, "timed out"));
  EXPECT_EQ(comparing.casesPassed, 1U);
}

TEST(NewCommand, AStepThatIsAllHiddenDoesNotStandInTheWayOfAMend) {
  Assignment list = loadAssignment(listKit());
  Step& basics = *std::ranges::find(list.steps, "Basics", &Step::name);
  basics.groups.clear();
  list.fingerprint += "hidden";
  Grader grader(list, {});
  const Submission work = submissionOf(listWith("delete old;", "delete old"), list);
  EXPECT_EQ(seekMend(grader, work, grader.grade(work), {.scoreToBeat = 90}).value().score, 100);
}

TEST(NewCommand, TheOtherCommandsServeIt) {
  const Setting home("FENKIT_HOME", listKit());
  const Folder work;
  const Ran ran = shell(R"(
      fenkit verify && fenkit export handout handout && fenkit hint Basics &&
      fenkit run --dir "$FENKIT_HOME/solutions" && FENKIT_HOME=handout fenkit check)",
                        work.path());
  for (const char* part : {"0 failed", "no hints", "The sum is 8.", "0 of 2 steps done"}) {
    EXPECT_TRUE(says(ran.out + ran.err, part));
  }
}

TEST(NewCommand, AProgramInCGetsItsMissingOutputsFromTheReference) {
  const Folder work(prefixed("mine/", readFolder(sourceFolder() / "grader/examples/average")));
  const Files before = readFolder(work / "mine");
  const Ran made = shell("fenkit new kit --from mine --tolerance 0.001", work.path());
  ASSERT_EQ(made.exitCode, 0) << made.err;
  EXPECT_EQ(readFolder(work / "mine"), before);
  EXPECT_EQ(readFile(work / "kit/tests/sum.out"), "3.500000\n");
  EXPECT_EQ(readFile(work / "kit/tests/errors/empty.exit"), "1\n");

  const Assignment average = loadAssignment(work / "kit");
  Files files = withEdit(loadReference(average), "%.6f", "%.4f", "average.c");
  files = withEdit(files, "return 1;", "int class = 0; return class;", "average.c");
  const Record record = Grader(average, {}).grade(submissionOf(files, average));
  EXPECT_EQ(stepOf(record, "output").status, StepStatus::Passed);
  EXPECT_TRUE(says(stepDetail(stepOf(record, "errors"), {}), "exit status 1"));

  work.add({{"mine/tests/hidden/negative.out", "9.0\n"}});
  const Ran refused = shell("fenkit new deep/other --from mine", work.path());
  EXPECT_EQ(refused.exitCode, 2);
  EXPECT_TRUE(says(refused.err, "tests/hidden/negative.out"));
  EXPECT_FALSE(fs::exists(work / "deep"));
}

}  // namespace
}  // namespace fenkit
