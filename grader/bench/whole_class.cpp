#include <fmt/format.h>

#include "assignment/secrets.hpp"
#include "bench.hpp"
#include "intake/archive.hpp"
#include "support/json.hpp"

namespace fenkit {

std::vector<Novice> loadNovices(const Assignment& assignment) {
  const fs::path folder = assignment.home / "grader/bench/novices";
  const Strings rows = splitLines(readFile(folder / "labels.csv"));
  std::vector<Novice> novices;
  for (size_t i = 1; i < rows.size(); i++) {
    const Strings cells = split(rows[i], ',');
    novices.push_back({cells.at(0), cells.at(1) == "yes", std::stoi(cells.at(2)),
                       std::stoi(cells.at(3)), readFolder(folder / cells[0])});
  }
  return novices;
}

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

// The precompiled headers stay.
void forgetAllResults() {
  fs::remove_all(fs::path(environment("XDG_CACHE_HOME").value()) / "fenkit/entries");
}

void printFairness(const std::vector<Novice>& novices, const fs::path& results) {
  std::map<std::string, double> finals;
  const Json graded = Json::parse(readFile(results));
  for (const Json& student : graded.at("submissions")) {
    finals[student.at("student")] = student.at("final").get<double>();
  }
  std::vector<double> distances;
  for (const Novice& novice : novices) {
    const double grade = finals.at(novice.name);
    distances.push_back(std::max({0.0, novice.lowest - grade, grade - novice.highest}));
    if (distances.back() > 0) {
      fmt::print("    {:<48}{:4}, not {} to {}\n", novice.name, grade, novice.lowest,
                 novice.highest);
    }
  }
  const auto within = [&](double most) {
    return std::ranges::count_if(distances, [&](double each) { return each <= most; });
  };
  fmt::print("Of {} grades, {} are in the reader's range, {} within 5 of it, and {} within 15\n",
             novices.size(), within(0), within(5), within(15));
}

}  // namespace

void benchClass(const Assignment& assignment) {
  const TempFolder folder;
  const fs::path work = folder.path() / "class";
  const std::vector<Novice> novices = loadNovices(assignment);
  double baseline = 0;
  for (const Novice& novice : novices) {
    writeSubmission(work / novice.name, novice.files, {});
    baseline += baselineSeconds(assignment, work / novice.name);
  }
  for (const std::string pass : {"With a new cache", "With --no-mend", "By default"}) {
    forgetAllResults();
    Strings command = {assignment.home / "grader/fenkit", "grade-class", work, "--out",
                       folder.path() / pass};
    append(command, pass == "By default" ? Strings{} : Strings{"--no-mend"});
    const Measurement run = timed(command);
    fmt::print("{}: {:.1f} times faster ({:.1f} s against {:.1f} s), fenkit's own peak {:.0f} MB\n",
               pass, baseline / run.seconds, run.seconds, baseline, run.ownMegabytes);
  }
  printFairness(novices, folder.path() / "By default/results.json");
}

void benchLargeClass(const Assignment& assignment, size_t size) {
  const TempFolder folder;
  const std::vector<Novice> novices = loadNovices(assignment);
  // A comment in the extra credit makes each student's work their own, and costs no compile.
  for (size_t i = 0; i < size; i++) {
    Files files = novices[i % novices.size()].files;
    files["ascii_art.cpp"] = fmt::format("// {}\n{}", i, assignment.file("ascii_art.cpp")->stub);
    writeSubmission(folder.path() / fmt::format("class/student{:04}", i), files, {});
  }
  const Measurement run =
      timed({assignment.home / "grader/fenkit", "grade-class", folder.path() / "class", "--out",
             folder.path() / "graded", "--no-mend"});
  fmt::print("{} submissions: fenkit's own peak {:.0f} MB, report {:.1f} MB\n", size,
             run.ownMegabytes,
             static_cast<double>(fs::file_size(folder.path() / "graded/report.html")) / 1e6);
}

// Each rerun follows an edit that changes every student's grade, and so every file.
void benchRerun(const Assignment& assignment, size_t size) {
  constexpr size_t kReruns = 5;
  const TempFolder folder;
  const fs::path out = folder.path() / "graded";
  writeCanvasClass(folder.path(), assignment, size);
  writeFile(out / "policy.toml", "format = 2\nlate_percent_per_day = 10\n");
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
