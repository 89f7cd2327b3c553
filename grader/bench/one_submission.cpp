#include <fmt/format.h>

#include "assignment/secrets.hpp"
#include "bench.hpp"
#include "instructor/export/packages.hpp"

namespace fenkit {
namespace {

constexpr int kRounds = 9;

struct Situation {
  const char* name;
  Strings changed;
};

Measurement withFullMarks(Measurement measurement) {
  if (!contains(measurement.output, "Score: 100/100")) {
    throw std::runtime_error("The reference did not get 100:\n" + measurement.output);
  }
  return measurement;
}

// Stages overlap, so their sum is more than the whole.
void printStages(const std::vector<std::string>& outputs) {
  static const Pattern timing(R"(^timing (\S+) \S+ (\S+) ?(.*))");
  std::map<std::string, std::vector<double>> seconds;
  for (size_t round = 0; round < outputs.size(); round++) {
    for (const std::string& line : splitLines(outputs[round])) {
      const std::optional<Strings> parts = timing.search(line);
      if (parts && (*parts)[1] != "begin") {
        const bool isCompile = (*parts)[1].starts_with("compile");
        std::vector<double>& stage = seconds[(*parts)[1] + (isCompile ? " " + (*parts)[3] : "")];
        stage.resize(outputs.size());
        stage[round] += std::stod((*parts)[2]);
      }
    }
  }
  for (const auto& [stage, times] : seconds) {
    fmt::print("    {:<42}{:6.0f} ms\n", stage, 1000 * median(times));
  }
}

}  // namespace

void benchOneSubmission(const Assignment& assignment) {
  const TempFolder work;
  const Files reference = loadReference(assignment);
  const Strings grade = {assignment.home / "grader/fenkit", "grade", work.path()};
  writeSubmission(work.path(), reference, {});
  timed(grade);
  setenv("FENKIT_TIMINGS", "1", 1);

  const Strings required = {"ChessGame.cpp", "ChessGame.hpp", "InvalidFenException.cpp",
                            "InvalidFenException.hpp"};
  Strings all = required;
  append(all, {"ascii_art.cpp", "my_tests.cpp"});
  for (const auto& [name, changed] :
       {Situation{"After an edit to ChessGame.cpp", {required[0]}},
        Situation{"All four files differ", required},
        Situation{"So do the two for extra credit", all}, Situation{"Nothing changed", {}}}) {
    std::vector<double> ratios;
    std::vector<double> baselines;
    std::vector<double> ours;
    Strings outputs;
    for (int round = 0; round < kRounds; round++) {
      writeSubmission(work.path(), reference, changed);
      baselines.push_back(baselineSeconds(assignment, work.path()));
      const Measurement graded = withFullMarks(timed(grade));
      ours.push_back(graded.seconds);
      ratios.push_back(baselines.back() / graded.seconds);
      outputs.push_back(graded.output);
    }
    writeSubmission(work.path(), reference, changed);
    fmt::print("\n{}: {:.1f} times faster ({:.3f} s against {:.2f} s), peak {:.0f} MB\n", name,
               median(ratios), median(ours), median(baselines), watched(grade).allMegabytes);
    printStages(outputs);
  }
}

void benchFirstRun(const Assignment& assignment) {
  const double baseline = baselineSeconds(assignment, assignment.solutionsFolder());
  const auto report = [&](const char* name, const Measurement& run) {
    fmt::print("{:<34}{:5.1f} s, {:4.1f} baselines, peak {:.0f} MB\n", name, run.seconds,
               run.seconds / baseline, run.allMegabytes);
  };
  const TempFolder copies;
  const auto useNewCache = [&](const char* name) {
    setenv("XDG_CACHE_HOME", (copies.path() / name).c_str(), 1);
  };
  const fs::path handout = copies.path() / "handout";
  publishFolder(handout, handoutFiles(assignment), false);
  useNewCache("student's cache");
  report("Student: building", watched({handout / "grader/fenkit", "--version"}));
  report("Student: the first check",
         watched({handout / "grader/fenkit", "check", "--dir", assignment.solutionsFolder()}));

  const fs::path clone = copies.path() / "clone";
  timed({"git", "clone", "--quiet", assignment.home, clone});
  useNewCache("instructor's cache");
  report("Instructor: building", watched({clone / "grader/fenkit", "--version"}));
  report("Instructor: the first grade",
         withFullMarks(watched({clone / "grader/fenkit", "grade", clone / "solutions"})));
}

}  // namespace fenkit
