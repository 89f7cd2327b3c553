#include "instructor/verify/small_edits.hpp"

#include <fmt/format.h>

#include <atomic>

#include "assignment/table.hpp"
#include "grade/step_runner.hpp"
#include "mend/combined_program.hpp"
#include "mend/edited_work.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

const char* const kHarmlessFile = "solutions/harmless.toml";
constexpr size_t kFirstValuesOfAGroup = 4;

// An edit that breaks no stated rule: on any line, `before` becomes `after`.
struct Harmless {
  std::string before;
  std::string after;
  bool isNeeded = false;

  bool describes(const Edit& edit) const {
    for (size_t at = edit.before.find(before); at != std::string::npos;
         at = edit.before.find(before, at + 1)) {
      if (trim(std::string(edit.before).replace(at, before.size(), after)) == trim(edit.after)) {
        return true;
      }
    }
    return false;
  }
};

std::vector<Harmless> loadHarmless(const Assignment& assignment) {
  const Table file =
      Table::parse(tryReadFile(assignment.home / kHarmlessFile).value_or(""), kHarmlessFile);
  file.allowOnly({"harmless"});
  std::vector<Harmless> all;
  for (const Table& table : file.tables("harmless")) {
    table.allowOnly({"reason", "edits"});
    if (trim(table.text("reason")).empty()) {
      table.fail("`reason` must say why the edits break no rule");
    }
    for (const Strings& row : table.rows("edits")) {
      if (row.size() != 2 || row[0].empty()) {
        table.fail("each edit is [before, after]");
      }
      all.push_back({row[0], row[1]});
    }
  }
  return all;
}

// A step that the unedited solution passes.
struct PassedStep {
  const StepPlan* whole;
  StepPlan thinned;  // Most edits fail one of a few cases.
  Coverage coverage = {};
};

StepPlan thinnedPlan(StepPlan step) {
  std::erase_if(step.groups, [](const CaseGroup& group) { return group.hidden; });
  for (CaseGroup& group : step.groups) {
    group.values =
        step.step->wholeRun ? group.values : spreadOver(group.values, kFirstValuesOfAGroup);
  }
  return step;
}

enum class Fate { Caught, DoesNotCompile, Survives };

// One right solution, and its edits.
class EditedSolution {
 public:
  // It leaves alone the lines that are in `seen`, and adds its own.
  EditedSolution(Grader& grader, const Files& files, std::set<std::string>& seen)
      : grader_(grader), plan_(grader.plan()) {
    submission_ = findSubmission(files, plan_.assignment);
    sources_ = EditedWork(submission_).sources(sourcesOfSteps());
    changes_ = changesIn(sources_, usualSlips(), {}, Purpose::Verify);
    const auto lineOf = [&](const Change& change) {
      const SourceFile& file = fileNamed(sources_, change.file);
      static const Pattern scope(R"(\w+::)");
      return trim(scope.replace(file.line(change.line).of(file.uncommented), ""));
    };
    std::erase_if(changes_, [&](const Change& change) { return seen.contains(lineOf(change)); });
    for (const Change& change : changes_) {
      seen.insert(lineOf(change));
    }
  }

  bool hasEdits() const { return !changes_.empty(); }

  std::pair<std::string, Strings> check(std::vector<Harmless>& harmless) {
    record_ = requireNoFault(grader_.gradeAsWritten(submission_));
    const std::vector<std::optional<Fate>> fates = runAllCombined();
    std::map<Fate, size_t> counts;
    Strings problems;
    for (size_t i = 0; i < changes_.size(); i++) {
      const EditedWork work = EditedWork(submission_).with(changes_[i]);
      const Edit edit = work.edits({})[0];
      const auto listed = std::ranges::find_if(
          harmless, [&](const Harmless& each) { return each.describes(edit); });
      // Only the grader itself can say that an edit gets away with it.
      const bool isKnown = fates[i] && (fates[i] != Fate::Survives || listed != harmless.end());
      const Fate fate = isKnown ? *fates[i] : gradedFate(work);
      if (fate == Fate::Survives && listed == harmless.end()) {
        problems.push_back(fmt::format("{}:{} keeps every point.\n- {}\n+ {}", edit.file, edit.line,
                                       trim(edit.before), trim(edit.after)));
        continue;
      }
      counts[fate]++;
      if (fate == Fate::Survives) {
        listed->isNeeded = true;
      }
    }
    if (!problems.empty()) {
      problems.push_back(fmt::format("For each, add a case, or list it in {}.", kHarmlessFile));
    }
    return {fmt::format("{} lose points, {} harmless, {} do not compile", counts[Fate::Caught],
                        counts[Fate::Survives], counts[Fate::DoesNotCompile]),
            problems};
  }

 private:
  Strings sourcesOfSteps() const {
    Strings roots;
    for (const StudentFile& file : plan_.assignment.files) {
      roots.push_back(file.required ? file.name : "");
    }
    for (const Step& step : plan_.assignment.steps) {
      const bool isBegun =
          submission_.files.at(step.file) != plan_.assignment.file(step.file)->stub;
      if (step.scoring != Scoring::Tests && (isBegun || !step.extraCredit)) {
        append(roots, plan_.assignment.program(step.program).sources);
      }
    }
    return roots;
  }

  Fate gradedFate(const EditedWork& work) const {
    const Record edited = requireNoFault(grader_.gradeAsWritten(work.submission()));
    return edited.status == Status::DoesNotCompile ? Fate::DoesNotCompile
           : edited.score < record_.score || edited.extraCredit < record_.extraCredit
               ? Fate::Caught
               : Fate::Survives;
  }

  std::vector<const StepGroup*> stepGroupsToBuild(std::vector<PassedStep>& steps) const {
    std::vector<const StepGroup*> stepGroups;
    for (const StepGroup& stepGroup : plan_.stepGroups) {
      const Files inputs = grader_.builder().inputsOf(stepGroup.programs, submission_);
      const bool isEdited = std::ranges::any_of(
          changes_, [&](const Change& each) { return inputs.contains(each.file); });
      for (const StepPlan& step : stepGroup.steps) {
        const StepResult& result =
            record_.steps[static_cast<size_t>(step.step - plan_.assignment.steps.data())];
        if (isEdited && step.step->scoring != Scoring::Tests &&
            result.status == StepStatus::Passed) {
          addOnce(stepGroups, &stepGroup);
          steps.push_back({&step, thinnedPlan(step)});
        }
      }
    }
    return stepGroups;
  }

  // By the grader's own way of running and scoring a step.
  bool losesPoints(const StepPlan& step, StepRunner& runner) const {
    return scoreStep(runner.run(step), plan_.rules.strict).points.score < step.step->points;
  }

  // The step that catches an edit moves to the front, since the next edit is probably beside it.
  bool isCaught(size_t mark, std::vector<const PassedStep*>& steps, ProgramRunner& runner) const {
    StepRunner stepRunner(plan_, runner);
    for (const bool isThinned : {true, false}) {
      for (auto step = steps.begin(); step != steps.end(); ++step) {
        if ((mark == 0 || (*step)->coverage.contains(mark)) &&
            losesPoints(isThinned ? (*step)->thinned : *(*step)->whole, stepRunner)) {
          std::rotate(steps.begin(), step, step + 1);
          return true;
        }
      }
    }
    return false;
  }

  // Nothing for an edit that cannot be combined with the others.
  std::vector<std::optional<Fate>> runAllCombined() {
    std::ranges::stable_sort(changes_, [](const Change& one, const Change& other) {
      return std::tie(one.file, one.line) < std::tie(other.file, other.line);
    });
    const EditCombiner combiner(sources_);
    std::map<size_t, Alternative> alternatives;
    for (size_t i = 0; i < changes_.size(); i++) {
      if (std::optional<Alternative> alternative = combiner.alternativeFor(changes_[i])) {
        alternatives[i + 1] = std::move(*alternative);
      }
    }
    std::vector<PassedStep> steps;
    const CombinedProgram combined(grader_, stepGroupsToBuild(steps), submission_, combiner,
                                   alternatives);
    std::vector<std::optional<Fate>> fates(changes_.size());
    if (!combined.isBuilt() || !passesUnedited(combined, steps)) {
      return fates;
    }
    std::atomic<size_t> next = 0;
    forEachInParallel(coreCount(), coreCount(), [&](size_t) {
      ProgramRunner runner = combined.runner(plan_.rules.limits);
      std::vector<const PassedStep*> order;
      order.reserve(steps.size());
      for (const PassedStep& step : steps) {
        order.push_back(&step);
      }
      for (size_t edit = ++next; edit <= changes_.size(); edit = ++next) {
        runner.selectEdit(edit);
        if (alternatives.contains(edit)) {
          fates[edit - 1] = !combined.has(edit) ? Fate::DoesNotCompile
                            : isCaught(alternatives.at(edit).mark, order, runner) ? Fate::Caught
                                                                                  : Fate::Survives;
        }
      }
    });
    return fates;
  }

  // If combining alone broke the solution, every edit would seem to be caught.
  bool passesUnedited(const CombinedProgram& combined, std::vector<PassedStep>& steps) const {
    ProgramRunner runner = combined.runner(plan_.rules.limits);
    StepRunner stepRunner(plan_, runner);
    for (PassedStep& step : steps) {
      StepCases cases;
      for (const Case& test : fitCases(plan_.assignment, step.whole->groups)) {
        cases.push_back({step.whole, test});
      }
      step.coverage = combined.coverage(runner, cases);
      if (losesPoints(*step.whole, stepRunner)) {
        return false;
      }
    }
    return true;
  }

  Grader& grader_;
  const Plan& plan_;
  Submission submission_;
  SourceFiles sources_;
  Changes changes_;
  Record record_;
};

}  // namespace

void verifySmallEdits(Grader& grader, const ClaimListener& listener) {
  const Assignment& assignment = grader.plan().assignment;
  std::vector<Harmless> harmless = loadHarmless(assignment);
  // Students' own tests take long to grade, and no edit to the other files changes their points.
  Files reference = loadReference(assignment);
  for (const Step& step : assignment.steps) {
    if (step.scoring == Scoring::Tests) {
      reference.erase(step.file);
    }
  }
  std::vector<std::pair<std::string, Files>> solutions = {{"the reference", reference}};
  for (const Variant& variant : grader.plan().variants->correct) {
    solutions.emplace_back("the style " + variant.name,
                           withoutUnrelatedExtras(variant, assignment));
  }
  std::set<std::string> seen;
  for (const auto& [name, files] : solutions) {
    if (EditedSolution solution(grader, files, seen); solution.hasEdits()) {
      const auto [counts, problems] = solution.check(harmless);
      listener(fmt::format("Small edits to {}: {}", name, counts), problems);
    }
  }
  Strings needless;
  for (const Harmless& each : harmless) {
    if (!each.isNeeded) {
      needless.push_back(
          fmt::format("No such edit keeps every point: `{}` to `{}`", each.before, each.after));
    }
  }
  listener(fmt::format("{} lists only edits that need it", kHarmlessFile), needless);
}

}  // namespace fenkit
