#include <fmt/format.h>

#include "assignment/secrets.hpp"
#include "bench.hpp"
#include "instructor/verify/verify.hpp"
#include "intake/archive.hpp"

namespace fenkit {
namespace {

constexpr size_t kBaselineSamples = 5;  // Before the class, and again after it.

}  // namespace

void writeClass(const fs::path& folder, const Assignment& assignment, size_t size) {
  const Variants variants = loadVariants(assignment);
  for (size_t i = 0; i < size; i++) {
    const std::vector<Variant>& kind = i % 2 == 0 ? variants.correct : variants.faulty;
    // A stride that is prime, so that a small class has faults of every sort too.
    const Variant& variant = kind[(i / 2 * 101) % kind.size()];
    writeSubmission(folder / fmt::format("student{:04}", i),
                    withoutUnrelatedExtras(variant, assignment), {"ChessGame.cpp"});
  }
}

namespace {

// The same class as Canvas hands it over: a zip of zips, with every tenth late, and a gradebook.
void writeCanvasClass(const fs::path& folder, const Assignment& assignment, size_t size) {
  writeClass(folder / "work", assignment, size);
  Files download;
  std::string gradebook = "Student,ID,Section,Lab (1)\nPoints Possible,,,20\n";
  for (size_t i = 0; i < size; i++) {
    const std::string name = fmt::format("student{:04}", i);
    download[fmt::format("{}{}_{}_{}_work.zip", name, i % 10 == 0 ? "_LATE" : "", 1000 + i,
                         90000 + i)] = makeZip(readFolder(folder / "work" / name));
    gradebook += fmt::format("{},{},A,\n", name, 1000 + i);
  }
  writeFile(folder / "download.zip", makeZip(download));
  writeFile(folder / "gradebook.csv", gradebook);
}

}  // namespace

void benchClass(const Assignment& assignment, size_t size) {
  const TempFolder folder;
  const auto gradeClassOf = [&](size_t students, const std::string& name) {
    writeClass(folder.path() / name, assignment, students);
    return Strings{assignment.home / "grader/fenkit",  "grade-class", folder.path() / name, "--out",
                   folder.path() / (name + "-graded"), "--no-mend"};
  };
  timed(gradeClassOf(24, "warm-up"));

  std::vector<double> baselines;
  const auto sampleBaseline = [&] {
    for (size_t i = 0; i < kBaselineSamples; i++) {
      baselines.push_back(baselineSeconds(assignment, assignment.solutionsFolder()));
    }
  };
  sampleBaseline();
  const Measurement run = timed(gradeClassOf(size, "class"));
  sampleBaseline();
  const double each = run.seconds / static_cast<double>(size);
  fmt::print(
      "{} submissions: {:.1f} times faster ({:.3f} s each against {:.2f} s), the grader's own peak "
      "{:.0f} MB, report {:.1f} MB\n",
      size, median(baselines) / each, each, median(baselines), run.ownMegabytes,
      static_cast<double>(fs::file_size(folder.path() / "class-graded/report.html")) / 1e6);
}

// Each rerun follows an edit that changes every student's grade, and so every file.
void benchRerun(const Assignment& assignment, size_t size) {
  constexpr size_t kReruns = 5;
  const TempFolder folder;
  const fs::path out = folder.path() / "graded";
  writeCanvasClass(folder.path(), assignment, size);
  writeFile(out / "policy.toml", "slip_cost = 15\nlate_percent_per_day = 10\n");
  const Strings command = {assignment.home / "grader/fenkit",
                           "grade-class",
                           folder.path() / "download.zip",
                           "--out",
                           out,
                           "--gradebook",
                           folder.path() / "gradebook.csv"};
  const double first = timed(command).seconds;

  std::vector<double> seconds;
  double megabytes = 0;
  for (size_t round = 1; round <= kReruns; round++) {
    std::string adjustments = "id,add\n";
    for (size_t i = 0; i < size; i++) {
      adjustments += fmt::format("{},{}\n", 1000 + i, round);
    }
    writeFile(out / "adjustments.csv", adjustments);
    const std::string before = readFile(out / "gradebook.csv");
    const Measurement run = timed(command);
    if (readFile(out / "gradebook.csv") == before) {
      throw std::runtime_error("The rerun changed no grade.");
    }
    seconds.push_back(run.seconds);
    megabytes = std::max(megabytes, run.ownMegabytes);
  }
  fmt::print(
      "{} students with nothing to regrade: {:.2f} s (the slowest of {} took {:.2f} s), {:.0f} "
      "times "
      "faster than the first run with mends ({:.0f} s), peak {:.0f} MB\n",
      size, median(seconds), kReruns, *std::max_element(seconds.begin(), seconds.end()),
      first / median(seconds), first, megabytes);
}

}  // namespace fenkit
