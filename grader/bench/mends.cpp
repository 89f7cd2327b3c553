#include <fmt/format.h>

#include "bench.hpp"
#include "slipped_solutions.hpp"

namespace fenkit {
namespace {

std::pair<Record, double> gradedFiles(const Assignment& assignment, const Files& files,
                                      const Strings& flags) {
  const TempFolder work;
  writeSubmission(work.path(), files, {});
  Strings command = {assignment.home / "grader/fenkit", "grade", "--json", work.path()};
  append(command, flags);
  const Measurement run = timed(command);
  return {Json::parse(run.output.substr(run.output.find("{\n"))).get<Record>(), run.seconds};
}

void printTimes(const char* name, const std::vector<double>& seconds) {
  if (!seconds.empty()) {
    fmt::print("{:<28}median {:.1f} s, worst {:.1f} s, of {}\n", name, median(seconds),
               *std::max_element(seconds.begin(), seconds.end()), seconds.size());
  }
}

}  // namespace

void benchCauses(const Assignment& assignment) {
  std::map<Status, std::pair<size_t, size_t>> namedByStatus;
  for (const SlippedSolution& solution : loadSlippedSolutions(assignment.home)) {
    if (solution.slips == 1) {
      const Record record = gradedFiles(assignment, solution.files, {"--no-mend"}).first;
      const bool named = record.buildError
                             ? !record.buildError->mistake.name.empty()
                             : std::ranges::any_of(record.steps, [](const StepResult& step) {
                                 return !step.mistakes.empty();
                               });
      namedByStatus[record.status].first += named ? 1U : 0U;
      namedByStatus[record.status].second++;
    }
  }
  for (const auto& [status, counts] : namedByStatus) {
    fmt::print("{:<28}{} of {} get a named cause\n", nameOf(status), counts.first, counts.second);
  }
}

void benchMends(const Assignment& assignment) {
  std::map<size_t, std::pair<size_t, size_t>> mendedBySlips;
  std::vector<double> found;
  std::vector<double> notFound;
  size_t untrue = 0;
  // By the usual costs, the search would stop where an edit gains less than it costs.
  const TempFolder scratch;
  const std::string freeEdits = scratch.path() / "policy.toml";
  writeFile(freeEdits, "format = 2\nmend_cost = 0\nslip_cost = 0\n");
  for (const SlippedSolution& solution : loadSlippedSolutions(assignment.home)) {
    if (solution.slips == 0) {
      gradedFiles(assignment, solution.files, {});  // For its precompiled headers.
      continue;
    }
    // Its name keeps the mended sources out of the cache, or their grading would be free.
    Files files = solution.files;
    for (auto& [name, text] : files) {
      text += name.ends_with(".cpp") ? "// " + solution.name + "\n" : "";
    }
    const auto [record, seconds] = gradedFiles(assignment, files, {"--policy", freeEdits});
    const int reached = record.mend ? record.mend->score : record.score;
    if (record.mend) {
      const std::optional<Files> mended = withMend(files, *record.mend);
      untrue += mended && gradedFiles(assignment, *mended, {"--no-mend"}).first.score == reached
                    ? 0U
                    : 1U;
    }
    (record.mend ? found : notFound).push_back(seconds);
    mendedBySlips[solution.slips].first += reached == record.maxScore ? 1U : 0U;
    mendedBySlips[solution.slips].second++;
    fmt::print("    {:<56}{:4} ->{:4}{:6.1f} s\n", solution.name, record.score, reached, seconds);
  }
  for (const auto& [slips, counts] : mendedBySlips) {
    fmt::print("{:<28}{} of {} reach full marks\n", "With " + countOf(slips, "slip"), counts.first,
               counts.second);
  }
  fmt::print("{:<28}{}\n", "Untrue mends", untrue);
  printTimes("A mend is found", found);
  printTimes("None is found", notFound);
}

}  // namespace fenkit
