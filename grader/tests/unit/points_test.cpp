// How cases earn credit, and steps points, on a made-up step.
#include <deque>

#include "judge/diagnose.hpp"
#include "judge/score.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

class StepPoints : public testing::Test {
 protected:
  StepPoints() {
    step.points = 10;
    assignment.calls["ask"].judged = {Channel::Answer};
    assignment.calls["print"].judged = {Channel::Stdout};
  }

  CaseGroup& newGroup(const std::string& tag, const std::string& call = "ask") {
    CaseGroup& group = groups.emplace_back(1)[0];
    group.call = call;
    group.tag = tag;
    group.invalid = tag.starts_with("bad");
    group.inputs = {"{}"};
    group.values = {""};
    return group;
  }

  Case lastCase(const std::vector<bool>& accepted = {}) {
    return fitCases(assignment, groups.back(), accepted)[0];
  }

  void add(const std::string& tag, const std::vector<double>& credits, bool hidden = false) {
    newGroup(tag).hidden = hidden;
    for (const double credit : credits) {
      verdicts.push_back({lastCase(), {}, credit});
    }
  }

  static Outcome answering(const std::string& answer) {
    Outcome outcome;
    outcome.ending = Ending::Finished;
    outcome.answer = answer;
    return outcome;
  }

  double creditFor(const std::string& expected, const std::string& printed) {
    newGroup("any", "print").expected[Channel::Stdout] = expected;
    Outcome outcome;
    outcome.ending = Ending::Finished;
    outcome.out = printed;
    return judgeCase(lastCase(), step, outcome, strict).credit;
  }

  Assignment assignment;
  Step step;
  bool strict = false;
  std::deque<std::vector<CaseGroup>> groups;
  std::vector<Verdict> verdicts;
};

TEST_F(StepPoints, EachKindWeighsTheSameHoweverManyCasesItHas) {
  add("rare", std::vector<double>(1000, 1));
  add("common", {0});
  EXPECT_EQ(pointsFor(step, verdicts).score, 5);
  step.weighsEachCase = true;
  EXPECT_EQ(pointsFor(step, verdicts).score, 9);
}

TEST_F(StepPoints, OneFailureAmongThousandsCostsAPoint) {
  add("rare", std::vector<double>(5000, 1));
  EXPECT_EQ(pointsFor(step, verdicts).score, 10);
  add("rare", {0});
  EXPECT_EQ(pointsFor(step, verdicts).working,
            "10 points x 0.99/1 kinds of input = 9.99, rounded down to 9.");
}

TEST_F(StepPoints, AFieldEarnsTheProductOfItsShares) {
  step.scoring = Scoring::Field;
  add("good", {1, 1, 1, 0});
  add("bad", {1});
  add("bad too", {0, 0});
  EXPECT_EQ(pointsFor(step, verdicts).working,
            "10 points x 0.75/1 kinds of valid input x 1/2 kinds of invalid input = 3.75, rounded "
            "down to 3.");
}

TEST_F(StepPoints, AKindEarnsTheLowerOfItsVisibleAndHiddenShares) {
  add("learnt by heart", {1, 1, 1, 1});
  add("other", {1});
  add("learnt by heart", {0}, true);
  EXPECT_EQ(pointsFor(step, verdicts).score, 5);
}

TEST_F(StepPoints, OnlySpacesAtLineEndsAndCrLfAreForgiven) {
  EXPECT_EQ(creditFor("a b\nc\n", "a b  \r\nc \n"), 1);
  for (const char* wrong : {"a b\t\nc\n", " a b\nc\n", "a  b\nc\n", "a b\nc", "a b\nc\n\n"}) {
    EXPECT_EQ(creditFor("a b\nc\n", wrong), 0) << wrong;
  }
  strict = true;
  EXPECT_EQ(creditFor("a b\nc\n", "a b\nc\n"), 1);
  EXPECT_EQ(creditFor("a b\nc\n", "a b \nc\n"), 0);
}

TEST_F(StepPoints, ANearMissEarnsHalf) {
  step.nearMisses = {{Channel::Stdout, {{{Pattern(" "), ""}}}}};
  for (const char* near : {"ab\nc\n", "a b c", "a\nb\nc\n", "debug\na b\n\nc\nmore\n"}) {
    EXPECT_EQ(creditFor("a b\nc\n", near), 0.5) << near;
  }
  for (const char* far : {"", "a b\n", "c\na b\n", "a b b\nc\n"}) {
    EXPECT_EQ(creditFor("a b\nc\n", far), 0) << far;
  }
}

TEST_F(StepPoints, LinesMayEarnOneByOne) {
  assignment.calls["print"].lines = -2;
  assignment.calls["print"].lineByLine = true;
  step.nearMisses = {{Channel::Stdout, {}}};
  EXPECT_EQ(creditFor("a\nb\n", "above\na\nb\n"), 1);
  EXPECT_EQ(creditFor("a\nb\n", "a\nwrong\n"), 0.5);
  EXPECT_EQ(creditFor("a\nb\n", "a\nb"), 0.75);
  EXPECT_EQ(creditFor("a\nb\n", "a\nb\n\n"), 0.5);
}

TEST_F(StepPoints, ACaseTakesTheRestFromABaseInputThatIsAccepted) {
  assignment.baseInputs.input = "{size} {color}";
  assignment.baseInputs.all = {{{"size", "S"}, {"color", "red"}},
                               {{"size", "L"}, {"color", "red"}},
                               {{"size", "S"}, {"color", "blue"}}};
  CaseGroup& group = newGroup("any");
  group.usesBaseInput = true;
  group.field = "size";
  group.inputs = {assignment.baseInputs.input};
  group.values = {"XL"};
  EXPECT_EQ(lastCase().inputs(), Strings{"XL red"});
  EXPECT_EQ(lastCase({false, false, true}).inputs(), Strings{"XL blue"});
  group.with = {{"color", "red"}};
  const Case blocked = lastCase({false, false, true});
  EXPECT_EQ(blocked.prerequisites(), Strings{"S red"});

  // It is left out while there is another of its sort, and counts as failed if there is none.
  StepOutcomes seen{&step, {blocked}, {Outcome()}};
  seen.refused = {"S red"};
  EXPECT_EQ(scoreStep(seen, false).outOfReach, 0U);
  newGroup("other").expected[Channel::Answer] = "yes";
  seen.cases.push_back(lastCase());
  seen.outcomes.push_back(answering("yes"));
  EXPECT_EQ(scoreStep(seen, false).outOfReach, 1U);
  EXPECT_EQ(scoreStep(seen, false).points.score, 10);
  seen.refused = {"L red"};
  EXPECT_EQ(scoreStep(seen, false).points.score, 5);
}

TEST_F(StepPoints, TheBetterOfTwoTriesCountsAndAnyRefusalFitsOnlyInvalidInput) {
  assignment.calls["ask"].anyRefusal = "refuses";
  for (const auto& [tag, points] : {std::pair("bad", 10), {"good", 0}}) {
    newGroup(tag).expected[Channel::Answer] = "no";
    StepOutcomes seen{&step, {lastCase()}, {answering("")}};
    EXPECT_EQ(scoreStep(seen, false).points.score, 0);
    seen.secondTries[0] = answering("refuses");
    EXPECT_EQ(scoreStep(seen, false).points.score, points);
  }
}

TEST_F(StepPoints, AWarningOnTheGuiltyLineOutranksAGuess) {
  Catalogue catalogue;
  MistakeRule& guess = catalogue.mistakes.emplace_back();
  guess.name = "guess";
  guess.ending = Pattern("crash");
  const auto nameAt = [&](size_t line) {
    verdicts.clear();
    add("any", {0});
    verdicts[0].outcome.ending = Ending::Crash;
    verdicts[0].place = {"a.cpp", line, 0, ""};
    Diagnosis(catalogue, {{{"a.cpp", 5, 0, ""}, {"warned", ""}, 1}}, {}).diagnose(step, verdicts);
    return verdicts[0].mistake.name;
  };
  EXPECT_EQ(nameAt(6), "warned");
  EXPECT_EQ(nameAt(7), "guess");
  EXPECT_EQ(nameAt(4), "guess");
}

}  // namespace
}  // namespace fenkit
