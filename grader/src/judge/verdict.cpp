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

// `wrong` is the mismatch of a case that finished, if there is one.
double creditWith(const std::optional<Mismatch>& wrong, const Case& test, const Step& step,
                  const Outcome& did) {
  if (did.ending == Ending::Exception && test.call().judged[0] == Channel::Answer) {
    return nearMissCredit(step, Channel::Answer, test.expected(Channel::Answer),
                          "exception: " + did.detail);
  }
  if (!wrong) {
    return did.finished() ? 1 : did.ending == Ending::Leak ? kNearMissCredit : 0;
  }
  if (did.ending == Ending::Leak) {
    return 0;
  }
  if (wrong->channel != Channel::Stdout) {
    return nearMissCredit(step, wrong->channel, wrong->expected, wrong->actual);
  }
  const std::string& printed = test.call().tolerance > 0 ? wrong->actual : did.out;
  return test.call().lineByLine ? creditByLine(step, *wrong, printed, test.call().lines < 0)
                                : nearMissCredit(step, Channel::Stdout, wrong->expected, printed);
}

}  // namespace

Verdict judgeCase(const Case& test, const Step& step, Outcome outcome, bool strict) {
  Verdict verdict{test, std::move(outcome)};
  verdict.mismatch = findMismatch(test, verdict.outcome, strict);
  verdict.credit = creditWith(verdict.mismatch, test, step, verdict.outcome);
  if (verdict.mismatch && verdict.outcome.ending == Ending::Leak) {
    verdict.outcome.ending = Ending::Finished;  // The wrong result is the thing to fix first.
    verdict.outcome.stack.clear();
  }
  return verdict;
}

double creditOf(const Case& test, const Step& step, const Outcome& outcome, bool strict) {
  return creditWith(findMismatch(test, outcome, strict), test, step, outcome);
}

Verdict verdictOnEnding(Outcome outcome) {
  static const Call none;
  return {caseOnItsOwn({}, none), std::move(outcome)};
}

std::string symptomOf(const Verdict& verdict) {
  const Outcome& outcome = verdict.outcome;
  if (!outcome.finished()) {
    return nameOf(outcome.ending) + outcome.detail +
           ((outcome.ending == Ending::Crash || outcome.ending == Ending::Leak) &&
                    !outcome.stack.empty()
                ? outcome.stack[0]
                : "");
  }
  return verdict.mismatch && verdict.mismatch->channel == Channel::Answer
             ? verdict.mismatch->expected + "\n" + verdict.mismatch->actual
             : "";
}

}  // namespace fenkit
