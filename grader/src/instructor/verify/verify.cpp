#include "instructor/verify/verify.hpp"

#include <fmt/format.h>

#include <mutex>

#include "instructor/export/packages.hpp"
#include "instructor/verify/examples.hpp"
#include "instructor/verify/guidance.hpp"
#include "instructor/verify/reading.hpp"
#include "instructor/verify/small_edits.hpp"
#include "instructor/verify/suites.hpp"
#include "report/text_report.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/places.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

GradeOptions changed(GradeOptions options, Audience audience, bool strict) {
  options.audience = audience;
  options.strict = strict;
  options.manyAtOnce = true;
  return options;
}

const StepResult& resultOf(const Record& record, const std::string& step) {
  return *std::ranges::find_if(record.steps,
                               [&](const StepResult& each) { return each.name == step; });
}

std::string troubleIn(const StepResult& step) {
  if (step.buildError) {
    const Place& place = step.buildError->place;
    return (place.file.empty() ? "" : fmt::format("{}:{}: ", place.file, place.line)) +
           step.buildError->message;
  }
  if (step.failures.empty()) {
    return step.summary;
  }
  const Failure& failure = step.failures[0];
  return failure.input + " " +
         (failure.difference ? "gives: " + join(failure.difference->actual, " / ")
                             : failure.problem);
}

class Verifier {
 public:
  Verifier(const Assignment& assignment, const GradeOptions& options)
      : assignment_(assignment),
        grader_(assignment, changed(options, Audience::Instructor, false)),
        strictGrader_(assignment, changed(options, Audience::Instructor, true)),
        checker_(assignment, changed(options, Audience::Student, false)),
        reference_(loadReference(assignment)),
        common_(loadCommonCatalogue(assignment)) {}

  Grader& grader() { return grader_; }
  const Variants& variants() { return *grader_.plan().variants; }

  Strings checkStubs() {
    Strings problems;
    // A statement of no effect makes the extra credit count as begun, so that it gets built.
    Files stubs = assignment_.stubs();
    for (auto& [name, text] : stubs) {
      text += assignment_.file(name)->required ? "" : "static_assert(true);\n";
    }
    const Record record = grade(grader_, stubs);
    for (const StepResult& step : record.steps) {
      // An instructor's own tests may need a declaration or a main() that the student is to write.
      const bool mayNotBuild = assignment_.step(step.name).runsEachCaseApart;
      if (step.status == StepStatus::Passed) {
        problems.push_back(step.name + " passes, so it needs a case that the stubs fail.");
      } else if (step.buildError && !mayNotBuild) {
        addOnce(problems, troubleIn(step));
      }
    }
    append(problems, assignment_.thoroughVerify ? record.notes : Strings{});
    return problems;
  }

  // Those that this compiler can trigger. Another kit need not prove fenkit's own again.
  std::vector<std::pair<const Rule*, RuleKind>> rulesToProve() {
    std::vector<std::pair<const Rule*, RuleKind>> rules;
    const std::string other = grader_.builder().toolchain().isClang ? "g++" : "clang++";
    const auto add = [&](const auto& list, RuleKind kind) {
      for (const Rule& rule : list) {
        if (assignment_.thoroughVerify && rule.onlyWith != other &&
            (!rule.isCommon || assignment_.home == fenkitRoot())) {
          rules.emplace_back(&rule, kind);
        }
      }
    };
    const Catalogue& catalogue = *grader_.plan().catalogue;
    add(catalogue.mistakes, RuleKind::Mistake);
    add(catalogue.errors, RuleKind::Error);
    add(catalogue.warnings, RuleKind::Warning);
    return rules;
  }

  // An assignment may put a rule of its own before one of fenkit's.
  Strings checkExamples(const Rule& rule, RuleKind kind) {
    return tryExamples(rule, kind, rule.isCommon ? common_ : *grader_.plan().catalogue, grader_);
  }

  // After all variants have been graded.
  Strings checkCatalogue() {
    Strings problems;
    for (const auto& [rule, kind] : rulesToProve()) {
      if (rule->examples.empty() && !rulesUsed_.contains(rule->place)) {
        problems.push_back("No variant or example exercises " + rule->place + ".");
      }
    }
    return problems;
  }

  Strings checkReference() {
    Strings problems =
        fullMarks(assignment_.thoroughVerify ? strictGrader_ : grader_, reference_, true);
    append(problems, assignment_.thoroughVerify ? grade(checker_, reference_).notes : Strings{});
    append(problems, problems.empty()
                         ? testsThatAreNotGraded(grader_, findSubmission(reference_, assignment_))
                         : Strings{});
    return problems;
  }

  Strings checkCorrect(const Variant& variant) {
    if (!variant.stale.empty()) {
      return {variant.stale};
    }
    return fullMarks(grader_, withoutUnrelatedExtras(variant, assignment_), false);
  }

  Strings checkFaulty(const Variant& variant) {
    if (!variant.stale.empty()) {
      return {variant.stale};
    }
    Strings problems;
    const Files files = withoutUnrelatedExtras(variant, assignment_);
    const Step& step = assignment_.step(variant.step);
    const Record record = grade(grader_, files);
    const StepResult& result = resultOf(record, step.name);
    // Visible cases come first, so these are the failures that `check` shows too.
    std::vector<Failure> visible = result.failures;
    std::erase_if(visible, std::mem_fn(&Failure::hidden));
    const auto isNamed = [&](const Failure& each) { return each.mistake == variant.mistake; };
    if (result.status != StepStatus::Failed || (result.score == step.points && step.points > 0)) {
      problems.push_back(fmt::format("It loses nothing in {}.", step.name));
    } else if (visible.empty() && !result.failures.empty()) {
      problems.push_back(fmt::format("It fails only hidden cases of {}.", step.name));
    } else if (result.buildError ? result.buildError->mistake.name != variant.mistake
                                 : std::ranges::none_of(visible, isNamed)) {
      problems.push_back(fmt::format("It is not named {}. {}", variant.mistake, troubleIn(result)));
    }
    for (const StepResult& each : record.steps) {
      for (const Mistake& mistake : each.mistakes) {
        if (mistake.name != variant.mistake && !hasItem(variant.alsoNamed, mistake.name)) {
          problems.push_back(fmt::format("It is wrongly named {} in {}.", mistake.name, each.name));
        }
      }
    }
    if (record.score < variant.leastScore || record.score > variant.mostScore) {
      problems.push_back(fmt::format("It scores {}, outside {} to {}.", record.score,
                                     variant.leastScore, variant.mostScore));
    }
    // A suite could miss only a fault that builds, and lets some of the step's cases pass.
    if (!step.suite.empty() && result.casesPassed > 0 &&
        !suiteFailure(grader_, findSubmission(files, assignment_), {&step})) {
      problems.push_back("It passes " + step.suite + ".");
    }
    return problems;
  }

 private:
  Record grade(Grader& grader, const Files& files) {
    Record record = requireNoFault(grader.gradeAsWritten(findSubmission(files, assignment_)));
    const std::lock_guard lock(mutex_);
    rulesUsed_.insert(record.rulesUsed.begin(), record.rulesUsed.end());
    return record;
  }

  Strings fullMarks(Grader& grader, const Files& files, bool everyStep) {
    Strings problems;
    std::vector<const Step*> withSuites;
    for (const StepResult& result : grade(grader, files).steps) {
      const Step& step = assignment_.step(result.name);
      const bool counts = everyStep || !step.extraCredit ||
                          (files.contains(step.file) && !assignment_.file(step.file)->required);
      if (counts && result.status != StepStatus::Passed) {
        problems.push_back(fmt::format("{} earns {}/{}. {}", step.name, result.score, step.points,
                                       troubleIn(result)));
      }
      if (counts && !step.suite.empty()) {
        withSuites.push_back(&step);
      }
    }
    if (problems.empty() && !withSuites.empty()) {
      if (const auto failure =
              suiteFailure(grader_, findSubmission(files, assignment_), withSuites)) {
        problems.push_back("It fails the GoogleTest suites:\n" + *failure);
      }
    }
    return problems;
  }

  const Assignment& assignment_;
  Grader grader_;
  Grader strictGrader_;
  Grader checker_;
  Files reference_;
  Catalogue common_;
  std::mutex mutex_;
  std::set<std::string> rulesUsed_;
};

using Claim = std::pair<std::string, std::function<Strings()>>;

// Reported in order, each as soon as those before it are done. A file that cannot be used fails
// just the claims that need it.
void checkInParallel(const std::vector<Claim>& claims, const ClaimListener& listener) {
  std::mutex mutex;
  std::vector<std::optional<Strings>> outcomes(claims.size());
  size_t reported = 0;
  forEachInParallel(claims.size(), coreCount() + 1, [&](size_t i) {
    Strings problems;
    try {
      problems = claims[i].second();
    } catch (const GraderFault& fault) {
      problems = {fault.what()};
    }
    const std::lock_guard lock(mutex);
    outcomes[i] = std::move(problems);
    for (; reported < claims.size() && outcomes[reported]; reported++) {
      listener(claims[reported].first, *outcomes[reported]);
    }
  });
}

std::vector<Claim> claimsOnReading(const Assignment& assignment) {
  std::vector<Claim> claims = {
      {"Students read the texts that are graded", [&] { return faultsInTexts(assignment); }},
      {"Each step has its TODO, and no hint gives a line away",
       [&] { return faultsInGuidance(assignment); }},
      {"The copies of the stubs and their headers agree",
       [&] { return faultsInCopies(assignment); }}};
  if (assignment.thoroughVerify) {
    claims.emplace_back("Students read the steps, points and limits that count",
                        [&] { return faultsInSteps(assignment); });
    claims.emplace_back("The handout has each page that it names", [&] {
      return pagesThatAreLacking(publicFiles(assignment), handoutFiles(assignment));
    });
  } else {
    claims[1].first = "No hint gives a line away";
  }
  return claims;
}

std::vector<Claim> claimsOnBothEnds(Verifier& verifier) {
  return {{"The reference earns every point", [&] { return verifier.checkReference(); }},
          {"The stubs compile, and fail each step", [&] { return verifier.checkStubs(); }}};
}

}  // namespace

std::string claimReport(const std::string& claim, const Strings& problems) {
  std::string text = (problems.empty() ? "PASS  " : "FAIL  ") + printable(claim) + "\n";
  for (const std::string& problem : problems) {
    text += wrapped(printableLines(problem), 6);
  }
  return text;
}

void verifyQuickly(const Assignment& assignment, const GradeOptions& options,
                   const ClaimListener& listener) {
  checkInParallel(claimsOnReading(assignment), listener);
  Verifier verifier(assignment, options);
  checkInParallel(claimsOnBothEnds(verifier), listener);
}

void verifyAssignment(const Assignment& assignment, const GradeOptions& options,
                      const std::string& onlyNamed, const ClaimListener& listener) {
  if (onlyNamed.empty()) {
    checkInParallel(claimsOnReading(assignment), listener);
  }
  Verifier verifier(assignment, options);
  if (onlyNamed.empty()) {
    checkInParallel(claimsOnBothEnds(verifier), listener);
  }
  std::vector<Claim> claims;
  for (const Variant& variant : verifier.variants().correct) {
    if (contains(variant.name, onlyNamed)) {
      claims.emplace_back("Full marks for the style " + variant.name,
                          [&] { return verifier.checkCorrect(variant); });
    }
  }
  for (const Variant& variant : verifier.variants().faulty) {
    if (contains(variant.name, onlyNamed)) {
      claims.emplace_back(
          fmt::format("Caught and {} in {}: {}", variant.mistake.empty() ? "left unnamed" : "named",
                      variant.step, variant.name),
          [&] { return verifier.checkFaulty(variant); });
    }
  }
  for (const auto& each : verifier.rulesToProve()) {
    const Rule& rule = *each.first;
    if (!rule.examples.empty() && (contains(rule.name, onlyNamed) || onlyNamed == "examples")) {
      claims.emplace_back("Named in its examples: " + rule.name,
                          [&, kind = each.second] { return verifier.checkExamples(rule, kind); });
    }
  }
  const bool editsToo =
      onlyNamed == "small-edits" || (onlyNamed.empty() && assignment.thoroughVerify);
  if (claims.empty() && !editsToo && !onlyNamed.empty()) {
    throw UsageError("No variant's name has \"" + onlyNamed + "\" in it.");
  }

  checkInParallel(claims, listener);
  if (onlyNamed.empty() && assignment.thoroughVerify) {
    listener("Each rule that this compiler can trigger has a variant or an example",
             verifier.checkCatalogue());
  }
  if (editsToo) {
    verifySmallEdits(verifier.grader(), listener);
  }
}

}  // namespace fenkit
