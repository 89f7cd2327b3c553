#include "inspect/review.hpp"

#include <fmt/format.h>

#include "assignment/fitted_cases.hpp"
#include "build/includes.hpp"
#include "grade/step_runner.hpp"
#include "inspect/review_rules.hpp"
#include "intake/file_names.hpp"
#include "judge/build_errors.hpp"
#include "report/text_report.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"
#include "support/places.hpp"
#include "support/stopwatch.hpp"
#include "support/unicode.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

constexpr size_t kMostRemarks = 3;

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
    append(roots, helperSources(roots, submission));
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
                             "--header-filter=.*", "./" + sources_[i], "--",
                             "-std=" + tools_.assignment.standard, "-w"},
                            kToolLimits)
                       .output;
    });
    static const Pattern any("");
    return warnedLines(join(outputs, "\n"), any);
  }

  // Runs the steps as in an assignment in which leaks fail.
  std::vector<SourceLine> leakingLines() const {
    const Stopwatch stopwatch("leaks");
    Assignment assignment = tools_.assignment;
    assignment.leaksFail = true;
    Builder builder(assignment, tools_.sandbox, tools_.cache, false, false);
    for (const Step* step : steps_) {
      const Program& program = assignment.program(step->program);
      const Programs programs = builder.build({&program}, submission_);
      ProgramRunner runner(programs, builder, tools_.sandbox, assignment.limits);
      std::vector<Case> cases = fitCases(assignment, step->groups);
      std::erase_if(cases, [&](const Case& each) {
        return !runner.has(program.name) || !hasItem({"", program.name}, each.kind().program);
      });
      Batch batch = batchOf(cases, *step, program);
      batch.mode.wholeRun = true;  // Leaks are looked for when the program ends.
      for (const Outcome& outcome : runner.run(program.name, batch)) {
        if (outcome.ending == Ending::Leak) {
          Verdict leak = verdictOnEnding(outcome);
          findPlaces({&leak}, programs.at(program.name)->runnable, files_, tools_.sandbox);
          if (!leak.place.file.empty()) {
            return {{leak.place.file, leak.place.line}};
          }
        }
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
