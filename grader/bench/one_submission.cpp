#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "assignment/secrets.hpp"
#include "bench.hpp"

namespace fenkit {
namespace {

constexpr int kRounds = 7;
constexpr int kRoundsOfFirstRuns = 3;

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

// Building, the first verdict, and the verdict after an edit, on a new copy with a new cache.
std::vector<Measurement> firstRuns(const Assignment& assignment, const Files& work, bool wholeKit) {
  const TempFolder place;
  const fs::path kit = place.path() / "kit";
  const fs::path folder = place.path() / "work";
  if (wholeKit) {
    timed({"git", "clone", "--quiet", assignment.home, kit});
  } else {
    timed({assignment.home / "grader/fenkit", "export", "handout", kit, "--no-verify"});
  }
  setenv("XDG_CACHE_HOME", (place.path() / "cache").c_str(), 1);
  const std::string launcher = kit / "grader/fenkit";
  // `check` exits with 1 for the stubs.
  const Strings verdict = {"sh", "-c", wholeKit ? "$0 grade $1" : "$0 check --dir $1; [ $? -lt 2 ]",
                           launcher, folder};
  std::vector<Measurement> runs = {timed({launcher, "--version"})};  // A whole kit builds now.
  for (const Strings& changed : {Strings{}, Strings{"ChessGame.cpp"}}) {
    writeSubmission(folder, work, changed);
    runs.push_back(timed(verdict));
  }
  return runs;
}

void reportFirstRuns(const char* name, const Assignment& assignment, const Files& work,
                     bool wholeKit) {
  std::array<std::vector<double>, 3> seconds;
  std::vector<double> ratios;
  for (int round = 0; round < (wholeKit ? 1 : kRoundsOfFirstRuns); round++) {
    std::vector<double> baselines;
    const auto takeBaselines = [&] {
      for (int i = 0; i < 2; i++) {
        baselines.push_back(baselineSeconds(assignment, assignment.solutionsFolder()));
      }
    };
    takeBaselines();
    const std::vector<Measurement> runs = firstRuns(assignment, work, wholeKit);
    takeBaselines();
    for (size_t i = 0; i < seconds.size(); i++) {
      seconds.at(i).push_back(runs[i].seconds);
    }
    ratios.push_back((runs[0].seconds + runs[1].seconds) / median(baselines));
  }
  fmt::print(
      "{:<28}building {:.1f} s, the first verdict {:.1f} s: {:.1f} baselines ({:.1f} to {:.1f}). "
      "The second verdict {:.1f} s\n",
      name, median(seconds[0]), median(seconds[1]), median(ratios), std::ranges::min(ratios),
      std::ranges::max(ratios), median(seconds[2]));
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

void benchEditsOfNovices(const Assignment& assignment) {
  std::map<bool, std::vector<double>> ratios;  // By whether it builds.
  for (const Novice& novice : loadNovices(assignment)) {
    if (novice.builds && novice.lowest < assignment.maxScore()) {
      continue;
    }
    const TempFolder work;
    const Strings command = {"sh", "-c",
                             novice.builds ? "$0 grade $1" : "$0 check --dir $1; [ $? -lt 2 ]",
                             assignment.home / "grader/fenkit", work.path()};
    writeSubmission(work.path(), novice.files, {});
    timed(command);
    writeSubmission(work.path(), novice.files, {"ChessGame.cpp"});
    ratios[novice.builds].push_back(baselineSeconds(assignment, work.path()) /
                                    timed(command).seconds);
  }
  for (const auto& [builds, each] : ratios) {
    fmt::print("\nAfter an edit, {}: {:.1f} times faster ({:.1f} to {:.1f}, of {})\n",
               builds ? "grade on novices' right work" : "check on their work that doesn't compile",
               median(each), std::ranges::min(each), std::ranges::max(each), each.size());
  }
}

void benchFirstRun(const Assignment& assignment) {
  const Files reference = loadReference(assignment);
  reportFirstRuns("A handout, on the stubs", assignment, assignment.stubs(), false);
  reportFirstRuns("A handout, on the reference", assignment, reference, false);
  reportFirstRuns("The whole kit", assignment, reference, true);
}

}  // namespace fenkit
