#include "inspect/review.hpp"

#include <fmt/format.h>

#include "assignment/fitted_cases.hpp"
#include "build/includes.hpp"
#include "inspect/given_cases.hpp"
#include "inspect/review_rules.hpp"
#include "intake/file_names.hpp"
#include "judge/build_errors.hpp"
#include "report/text_report.hpp"
#include "run/runner.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"
#include "support/places.hpp"
#include "support/stopwatch.hpp"
#include "support/unicode.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

constexpr size_t kMostRemarks = 3;
constexpr size_t kLeakCasesPerKind = 2;

class Reviewer {
 public:
  Reviewer(Builder& builder, const Submission& submission)
      : builder_(builder), tools_(builder.compiler().tools()), submission_(submission) {
    Strings roots;
    for (const Step& step : tools_.assignment.steps) {
      if (!step.extraCredit && step.scoring != Scoring::Tests) {
        steps_.push_back(&step);
        addOnce(programs_, &tools_.assignment.program(step.program));
        append(roots, tools_.assignment.program(step.program).sources);
      }
    }
    // Another source of theirs is in use if its header is.
    const Files included = reachableFrom(roots, submission.files);
    for (const std::string& other : submission.otherSources) {
      const std::string stem = fs::path(other).stem().string();
      if (included.contains(stem + ".hpp") || included.contains(stem + ".h")) {
        roots.push_back(other);
      }
    }
    for (const std::string& root : roots) {
      addOnce(sources_, root);
    }
    files_ = reachableFrom(roots, submission.files);
  }

  const Files& files() const { return files_; }

  std::vector<SourceLine> linesFor(const ReviewRule& rule) {
    std::vector<SourceLine> lines;
    bool isWorthTheWait = !rule.onlyIf;
    for (const auto& [name, text] : files_) {
      if (const size_t line = firstLineWithCode(rule, name, text)) {
        lines.push_back({name, line});
      }
      isWorthTheWait = isWorthTheWait || rule.onlyIf->foundIn(withoutCommentsOrLiterals(text));
    }
    for (const std::string& source : rule.warning ? sources_ : Strings{}) {
      append(lines, warnedLines(builder_.compile(source, submission_).messages, *rule.warning));
    }
    if (isWorthTheWait && !rule.tidyChecks.empty()) {
      append(lines, tidyLines(rule.tidyChecks));
    }
    if (isWorthTheWait && rule.leak) {
      append(lines, leakingLines());
    }
    return lines;
  }

 private:
  std::vector<SourceLine> warnedLines(const std::string& messages, const Pattern& wanted) const {
    static const Pattern warning(R"(^([^:]+):(\d{1,9}):\d+: warning: )");
    std::vector<SourceLine> lines;
    for (const std::string& line : splitLines(messages)) {
      const std::optional<Strings> parts = warning.search(line);
      if (parts && wanted.foundIn(line) && files_.contains(baseName((*parts)[1]))) {
        lines.push_back({baseName((*parts)[1]), std::stoul((*parts)[2])});
      }
    }
    return lines;
  }

  std::vector<SourceLine> tidyLines(const Strings& checks) const {
    const std::optional<fs::path> tidy = findProgram("clang-tidy");
    const Workspace workspace(tools_.sandbox);
    workspace.add(builder_.inputsOf(programs_, submission_));
    Strings outputs(tidy ? sources_.size() : 0);
    forEachInParallel(outputs.size(), coreCount(), [&](size_t i) {
      const Stopwatch stopwatch("clang-tidy", sources_[i]);
      outputs[i] = runToEnd(workspace,
                            {*tidy, "--quiet", "--config={Checks: '-*," + join(checks, ",") + "'}",
                             "--header-filter=.*", "./" + sources_[i], "--", "-std=c++17", "-w"},
                            kToolLimits)
                       .output;
    });
    static const Pattern any("");
    return warnedLines(join(outputs, "\n"), any);
  }

  std::vector<SourceLine> leakingLines() {
    std::vector<SourceLine> lines;
    for (size_t i = 0; i < programs_.size() && lines.empty(); i++) {
      lines = programs_[i]->driver.empty() ? lines : leakingLinesOf(*programs_[i]);
    }
    return lines;
  }

  std::vector<Request> someRequestsFor(const Program& program) const {
    std::vector<Request> requests;
    for (const Step* step : steps_) {
      std::map<const CaseGroup*, size_t> taken;
      std::vector<Case> cases = fitCases(tools_.assignment, step->groups);
      std::erase_if(cases, [&](const Case& each) {
        return step->program != program.name || ++taken[&each.kind()] > kLeakCasesPerKind;
      });
      append(requests, batchOf(cases, *step, program).requests);
    }
    return requests;
  }

  // Where the sanitizer cannot run, as under a debugger, it reports no leak, and so there is none.
  std::vector<SourceLine> leakingLinesOf(const Program& program) {
    const Stopwatch stopwatch("leaks", program.name);
    Submission withCases = submission_;
    withCases.files[kGivenCasesSource] = givenCasesSource();
    Strings sources = program.sources;
    append(sources, {program.driver, kGivenCasesSource});
    std::vector<Object> objects(sources.size());
    forEachInParallel(sources.size(), coreCount(),
                      [&](size_t i) { objects[i] = builder_.compile(sources[i], withCases); });
    Executable executable = builder_.link(objects, program.libraries, submission_);
    if (!executable.built) {
      return {};
    }
    Runnable& runnable = executable.runnable;
    runnable.environment.emplace_back(
        "LSAN_OPTIONS=detect_leaks=1:malloc_context_size=20:log_path=stderr");
    Workspace workspace(tools_.sandbox);
    runnable.installIn(workspace);
    workspace.add(kGivenCasesFile, givenCasesFile(someRequestsFor(program)));
    const std::string report = runToEnd(workspace, {"/bin/sh", "-c", "exec ./program >/dev/null"},
                                        kToolLimits, runnable.environment)
                                   .output;

    // The innermost of the student's lines, in the largest leak that has one.
    static const Pattern frame(R"(^\s+#\d+ (0x[0-9a-f]+) .*program\+)");
    Strings addresses;
    for (const std::string& line :
         splitLines(report.substr(std::min(report.find("Direct leak"), report.size())))) {
      if (const std::optional<Strings> parts = frame.search(line);
          parts && addresses.size() < 200) {
        addresses.push_back((*parts)[1]);
      }
    }
    const std::map<std::string, SourceLine> found =
        findLines(tools_.sandbox, runnable, addresses, files_);
    for (const std::string& address : addresses) {
      if (found.contains(address)) {
        return {found.at(address)};
      }
    }
    return {};
  }

  Builder& builder_;
  const BuildTools& tools_;
  const Submission& submission_;
  std::vector<const Step*> steps_;
  std::vector<const Program*> programs_;
  Strings sources_;
  Files files_;
};

Json findRemarks(Reviewer& reviewer, const std::vector<ReviewRule>& rules) {
  Json remarks = Json::array();
  Strings usedLines;
  for (const ReviewRule& rule : rules) {
    if (remarks.size() == kMostRemarks) {
      break;
    }
    for (const auto& [file, line] : reviewer.linesFor(rule)) {
      const std::string place = fmt::format("{}:{}", file, line);
      if (!hasItem(usedLines, place)) {
        usedLines.push_back(place);
        remarks.push_back(
            {{"rule", rule.name}, {"advice", rule.advice}, {"file", file}, {"line", line}});
        break;
      }
    }
  }
  return remarks;
}

}  // namespace

std::vector<ReviewRemark> reviewWork(Builder& builder, const Submission& submission) {
  const Stopwatch stopwatch("review");
  const BuildTools& tools = builder.compiler().tools();
  const std::string rules = readFile(fenkitRoot() / "grader/cpp/review.toml");
  Reviewer reviewer(builder, submission);
  const std::string key =
      hashOfParts({"review", rules, tools.toolchain.fingerprint, tools.assignment.fingerprint,
                   hashOfFiles(reviewer.files()), findProgram("clang-tidy").value_or("")});
  std::optional<Json> found = unpacked(tools.cache.load(key).value_or(""));
  if (!found) {
    found = findRemarks(reviewer, readReviewRules(rules));
    tools.cache.store(key, packed(*found));
  }
  std::vector<ReviewRemark> remarks;
  for (const Json& each : *found) {
    remarks.push_back({each.at("rule"), placeIn(reviewer.files(), each.at("file"), each.at("line")),
                       each.at("advice")});
  }
  return remarks;
}

std::string reviewConclusion(const std::vector<ReviewRemark>& remarks) {
  return remarks.empty() ? "The review has no remarks on your C++."
                         : "For no points, here is how to make it better C++:";
}

std::string reviewText(const std::vector<ReviewRemark>& remarks) {
  constexpr size_t kShownBytes = 120;
  std::string text = reviewConclusion(remarks) + "\n";
  for (const ReviewRemark& remark : remarks) {
    const std::string code = trim(remark.place.text);
    const size_t cut = code.size() > kShownBytes ? characterStart(code, kShownBytes) : code.size();
    text += fmt::format("\n  {}:{}:  {}\n{}", printable(remark.place.file), remark.place.line,
                        printable(code.substr(0, cut)), wrapped(remark.advice, 4));
  }
  return text;
}

}  // namespace fenkit
