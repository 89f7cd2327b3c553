// The warm-ups themselves, and how the students' commands lead through them.
#include "assignment/hints.hpp"
#include "assignment/secrets.hpp"
#include "commands/student_work.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

const Assignment& warmUps() {
  static const Assignment assignment = loadAssignment(sourceFolder(), kWarmUps);
  return assignment;
}

// As in a new handout.
Files untouchedExercises() {
  Files files = prefixed("practice/", warmUps().stubs());
  files.merge(chess().stubs());
  return files;
}

TEST(WarmUps, EachStubFailsAndEachSolutionPasses) {
  GradeOptions options;
  options.audience = Audience::Student;
  Grader grader(warmUps(), options);
  Files stubs = warmUps().stubs();
  for (auto& [name, text] : stubs) {
    EXPECT_EQ(readFile(sourceFolder() / "exercises/practice" / name), text);
    text += "static_assert(true);\n";  // An untouched one would not be run at all.
  }
  const Record failing = grader.grade(submissionOf(stubs, warmUps()));
  const Record passing = grader.grade(submissionOf(loadReference(warmUps()), warmUps()));
  EXPECT_EQ(stepOf(failing, "catching").failures.at(0).mistake, "not-caught");
  EXPECT_EQ(stepOf(failing, "lifetimes").failures.at(0).mistake, "returns-local");
  for (const Step& step : warmUps().steps) {
    SCOPED_TRACE(step.name);
    EXPECT_EQ(stepOf(passing, step.name).status, StepStatus::Passed);
    EXPECT_EQ(stepOf(failing, step.name).status, StepStatus::Failed);
    // In these two, the task is to declare what the tests use.
    EXPECT_EQ(stepOf(failing, step.name).buildError.has_value(),
              hasItem({"classes", "headers"}, step.name));
    EXPECT_EQ(stepOf(failing, step.name).casesPassed, step.name == "testing" ? 1U : 0U);
    EXPECT_TRUE(says(warmUps().file(step.file)->stub, "TODO(" + step.name + ")"));
    EXPECT_TRUE(says(readFile(sourceFolder() / "docs/java-to-cpp.md"), step.file));
    EXPECT_EQ(loadHints(warmUps(), step).size(), 2U);
    EXPECT_EQ(step.points, 0);
  }
}

TEST(WarmUps, TheyLeadANewcomerUntilTheAssignmentIsBegun) {
  const Folder work(untouchedExercises());
  const auto run = [&](const std::string& command) {
    return shell("printf q | fenkit " + command + " --dir .", work.path());
  };
  EXPECT_TRUE(says(run("check").out, "Warm-up 1 of 11: strings, in practice/01_strings.cpp"));
  EXPECT_TRUE(says(run("hint").out, "Hint 1 of 2 for strings"));
  work.add({{"practice/01_strings.cpp", loadReference(warmUps()).at("01_strings.cpp")}});
  EXPECT_TRUE(says(run("watch").out, "Done: strings.\nWarm-up 2 of 11"));
  EXPECT_EQ(run("check").exitCode, 1);
  EXPECT_EQ(run("check practice").exitCode, 1);
  EXPECT_EQ(run("check strings").exitCode, 0);
  EXPECT_TRUE(says(run("reset -y 01_strings.cpp").out, "practice/01_strings.cpp.1.bak"));

  work.add(referenceWork());
  work.add({{"practice/01_strings.cpp", "It does not compile."}});
  const Ran own = run("check");
  EXPECT_EQ(own.exitCode, 0);
  EXPECT_FALSE(says(own.out, "arm-up"));
  EXPECT_TRUE(says(run("check practice").out, "01_strings.cpp:1: error"));
}

TEST(WarmUps, TheyAreNeitherGradedNorHandedIn) {
  const Folder work(untouchedExercises());
  work.add(referenceWork());
  EXPECT_EQ(filesToHandIn(chess(), work.path()), referenceWork());
  // A student's own source is still found there.
  work.add({{"practice/helper.cpp", "int helper;"}});
  EXPECT_EQ(findSubmission(readUpload(work.path()), chess()).otherSources, Strings{"helper.cpp"});
}

}  // namespace
}  // namespace fenkit
