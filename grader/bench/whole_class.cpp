#include <fmt/format.h>

#include "assignment/secrets.hpp"
#include "bench.hpp"
#include "instructor/verify/verify.hpp"

namespace fenkit {
namespace {

constexpr size_t kBaselineSamples = 5;  // Before the class, and again after it.

// Every second student has it right, in some style. The others have one of the faulty variants.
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

}  // namespace

void benchClass(const Assignment& assignment, size_t size) {
  const TempFolder folder;
  const auto gradeClassOf = [&](size_t students, const std::string& name) {
    writeClass(folder.path() / name, assignment, students);
    return Strings{assignment.home / "grader/fenkit", "grade-class", folder.path() / name, "--out",
                   folder.path() / (name + "-graded")};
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

}  // namespace fenkit
