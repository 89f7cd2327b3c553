#include "judge/verdict.hpp"

namespace fenkit {
namespace {

constexpr double kNearMissCredit = 0.5;

// Can some of the lines of `actual`, in their order, be joined to give those of `expected`?
bool isAmongLines(const std::string& expected, const std::string& actual) {
  const std::string wanted = replaceAll(expected, "\n", "");
  std::set<size_t, std::greater<>> reached = {0};
  for (const std::string& line : splitLines(actual)) {
    for (const size_t at : reached) {
      if (wanted.compare(at, line.size(), line) == 0) {
        reached.insert(at + line.size());
      }
    }
  }
  return !wanted.empty() && reached.contains(wanted.size());
}

double nearMissCredit(const Step& step, Channel channel, const std::string& expected,
                      const std::string& actual) {
  for (const NearMiss& nearMiss : step.nearMisses) {
    if (nearMiss.channel == channel) {
      const std::string wanted = nearMiss.likeness.reduced(expected);
      const std::string got = nearMiss.likeness.reduced(actual);
      if (channel == Channel::Answer ? wanted == got : isAmongLines(wanted, got)) {
        return kNearMissCredit;
      }
    }
  }
  return 0;
}

double creditByLine(const Step& step, const Mismatch& mismatch, const std::string& printed,
                    bool fromTheEnd) {
  const std::vector<std::string_view> wanted = linesOf(mismatch.expected);
  const std::vector<std::string_view> got = linesOf(mismatch.actual);
  double credit = 0;
  for (size_t i = 0; i < wanted.size(); i++) {
    const size_t place = fromTheEnd ? i + got.size() - wanted.size() : i;
    credit += place < got.size() && got[place] == wanted[i]
                  ? 1
                  : nearMissCredit(step, Channel::Stdout, std::string(wanted[i]), printed);
  }
  // If every line is right, there are further ones.
  return credit < static_cast<double>(wanted.size()) ? credit / static_cast<double>(wanted.size())
                                                     : kNearMissCredit;
}

}  // namespace

Verdict judgeCase(const Case& test, const Step& step, Outcome outcome, bool strict) {
  Verdict verdict{test, std::move(outcome)};
  const Outcome& did = verdict.outcome;
  if (did.ending == Ending::Exception && test.call().judged[0] == Channel::Answer) {
    verdict.credit = nearMissCredit(step, Channel::Answer, test.expected(Channel::Answer),
                                    "exception: " + did.detail);
  }
  if (!did.finished()) {
    return verdict;
  }
  verdict.mismatch = findMismatch(test, did, strict);
  if (!verdict.mismatch) {
    verdict.credit = 1;
  } else if (const Mismatch& wrong = *verdict.mismatch; wrong.channel != Channel::Stdout) {
    verdict.credit = nearMissCredit(step, wrong.channel, wrong.expected, wrong.actual);
  } else if (test.call().lineByLine) {
    verdict.credit = creditByLine(step, wrong, did.out, test.call().lines < 0);
  } else {
    verdict.credit = nearMissCredit(step, Channel::Stdout, wrong.expected, did.out);
  }
  return verdict;
}

std::vector<Verdict> judgeCases(const std::vector<Case>& cases, const Step& step,
                                std::vector<Outcome> outcomes, bool strict) {
  std::vector<Verdict> verdicts;
  verdicts.reserve(cases.size());
  for (size_t i = 0; i < cases.size(); i++) {
    verdicts.push_back(judgeCase(cases[i], step, std::move(outcomes[i]), strict));
  }
  return verdicts;
}

StepVerdicts withinReach(std::vector<Verdict> verdicts, const std::set<std::string>& refused) {
  if (refused.empty()) {
    return {std::move(verdicts), 0};
  }
  const auto isBlocked = [&](const Verdict& verdict) {
    const Strings prerequisites = verdict.passed() ? Strings{} : verdict.test.prerequisites();
    return std::any_of(prerequisites.begin(), prerequisites.end(),
                       [&](const std::string& input) { return refused.contains(input); });
  };
  const auto sortOf = [](const Verdict& verdict) {
    return std::pair(verdict.test.kind().invalid, verdict.test.kind().hidden);
  };
  std::set<std::pair<bool, bool>> tried;
  for (const Verdict& verdict : verdicts) {
    if (!isBlocked(verdict)) {
      tried.insert(sortOf(verdict));
    }
  }
  const size_t leftOut = std::erase_if(verdicts, [&](const Verdict& verdict) {
    return tried.contains(sortOf(verdict)) && isBlocked(verdict);
  });
  return {std::move(verdicts), leftOut};
}

std::string symptomOf(const Verdict& verdict) {
  const Outcome& outcome = verdict.outcome;
  if (!outcome.finished()) {
    return nameOf(outcome.ending) + outcome.detail +
           (outcome.ending == Ending::Crash && !outcome.stack.empty() ? outcome.stack[0] : "");
  }
  return verdict.mismatch && verdict.mismatch->channel == Channel::Answer
             ? verdict.mismatch->expected + "\n" + verdict.mismatch->actual
             : "";
}

}  // namespace fenkit
