#include <fmt/format.h>

#include "instructor/export/gradescope_results.hpp"
#include "instructor/policy/lateness.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

const std::string kLatePolicy =
    "format = 2\nzone = 'America/Los_Angeles'\ndue = 2026-03-02T23:59:00\n"
    "late_percent_per_day = 10\n";

Policy policyFrom(const std::string& text) {
  return readPolicy(text, "policy.toml", 100);
}

Record recordWith(int score, size_t editsTo100 = 0, Status status = Status::Graded) {
  Record record;
  record.status = status;
  record.score = score;
  record.maxScore = 100;
  if (editsTo100 > 0) {
    Edit edit;
    edit.file = "a.cpp";
    edit.line = 7;
    record.mend = Mend{100, std::vector<Edit>(editsTo100, edit)};
  }
  return record;
}

// "score 80, late 72, final 72"
std::string sumFor(const Record& record, const std::string& policy = "format = 2",
                   std::optional<int> daysLate = 0, const Adjustment& adjustment = {}) {
  Strings lines;
  for (const SumLine& line : finalGradeOf(record, policyFrom(policy), daysLate, adjustment).sum) {
    lines.push_back(fmt::format("{} {}", nameOf(line.kind), pointsText(line.total)));
  }
  return join(lines, ", ");
}

TEST(Policies, AsFirstMadeTheyAreTheDefaultsAndEachExampleWorks) {
  const Setting zone("TZ", "Europe/Berlin");
  const std::string first = policyText(Policy(100));
  EXPECT_TRUE(says(first, "zone = \"Europe/Berlin\""));
  EXPECT_EQ(sumFor(recordWith(12, 1), first, 3), "score 12, mend 90, final 90");
  const std::string switchedOn = Pattern(R"((?m)^# (\w+ = |\[))").replace(first, "$1");
  EXPECT_EQ(sumFor(recordWith(12, 1), switchedOn, 3), "score 12, mend 90, scaled 72, late 50.4");
  const std::string rewritten = policyText(policyFrom(switchedOn));
  EXPECT_EQ(policyText(policyFrom(rewritten)), rewritten);
  EXPECT_EQ(sumFor(recordWith(12, 1), rewritten, 3), sumFor(recordWith(12, 1), switchedOn, 3));
  EXPECT_EQ(Policy(10).mendCost, 50);
}

TEST(Policies, AMendCountsOnlyWhereItIsProvenAndHigher) {
  const Record semicolon = recordWith(68, 1, Status::DoesNotCompile);
  EXPECT_EQ(sumFor(semicolon), "score 68, mend 90, final 90");
  EXPECT_EQ(finalGradeOf(semicolon, Policy(100)).fixes,
            "After 1 small fix, at a.cpp:7, the code scores 100. The grade credits that, less 10 "
            "points.");
  EXPECT_EQ(sumFor(recordWith(16, 2)), "score 16, mend 85, final 85");
  EXPECT_EQ(sumFor(recordWith(85, 2)), "score 85, final 85");
  EXPECT_EQ(sumFor(recordWith(16, 1), "format = 2\ncredit_mends = false"), "score 16, final 16");
  Record sevenPlaces = recordWith(60, 7);
  sevenPlaces.mend->editCount = 1;
  EXPECT_EQ(sumFor(sevenPlaces), "score 60, mend 90, final 90");
  sevenPlaces.mend->proven = false;
  EXPECT_EQ(sumFor(sevenPlaces), "score 60, final 60");
}

TEST(Policies, CodeThatDoesNotCompilePaysOnce) {
  Record record = recordWith(68, 0, Status::DoesNotCompile);
  record.setAside = {{"a.cpp", 74, 81}};
  EXPECT_EQ(sumFor(record), "score 68, does_not_compile 63, final 63");
  EXPECT_EQ(finalGradeOf(record, Policy(100)).fixes,
            "The code does not compile, so fenkit set aside lines 74 to 81 of a.cpp and graded the "
            "rest. Code that does not compile costs 5 points.");
  EXPECT_EQ(sumFor(recordWith(93, 1, Status::DoesNotCompile)), "score 93, mend 90, final 90");
  EXPECT_EQ(sumFor(recordWith(3, 0, Status::DoesNotCompile)),
            "score 3, does_not_compile 0, final 0");
}

TEST(Policies, ASlipThatIsCreditedCostsNoExtraCredit) {
  Record record = recordWith(65, 1, Status::Graded);
  record.extraCredit = 2;
  record.mend->extraCredit = 5;
  EXPECT_EQ(finalGradeOf(record, policyFrom("format = 2")).final, 9500);
  EXPECT_EQ(finalGradeOf(record, policyFrom("credit_mends = false")).final, 6700);
}

TEST(Policies, PropertyAMendIsSoughtJustWhereOneCouldRaiseTheGrade) {
  for (const char* rules :
       {"format = 2", "slip_cost = 15", "credit_mends = false", "mend_cost = 0\nslip_cost = 0"}) {
    const Policy policy = policyFrom(rules);
    for (const Status status : {Status::Graded, Status::DoesNotCompile}) {
      for (int score = 0; score <= 100; score++) {
        const Record plain = recordWith(score, 0, status);
        const auto without = finalGradeOf(plain, policy).final;
        const auto with = finalGradeOf(recordWith(score, 1, status), policy).final;
        ASSERT_GE(with, without) << rules << score;
        ASSERT_EQ(couldGainByMend(plain, policy), with > without) << rules << score;
      }
    }
  }
}

TEST(Policies, WhatFormat1StatesKeepsItsMeaning) {
  EXPECT_EQ(sumFor(recordWith(16, 2), "format = 1\nslip_cost = 15"), "score 16, mend 70, final 70");
  EXPECT_EQ(sumFor(recordWith(16, 0, Status::DoesNotCompile), "slip_cost = 15"),
            "score 16, final 16");
  const Policy silent = policyFrom("format = 1");
  EXPECT_EQ(finalGradeOf(recordWith(16, 1), silent).final, 9000);
  EXPECT_EQ(finalGradeOf(recordWith(16, 1), *silent.beforeUpgrade).final, 1600);
  for (const auto& [machine, zone] :
       Files{{"America/Los_Angeles", "America/Los_Angeles"}, {"UTC", "Fixed/UTC-08:00:00"}}) {
    const Setting setting("TZ", machine);
    EXPECT_EQ(policyFrom(policyText(policyFrom("due = 2026-03-02T23:59:00-08:00"))).zone.name(),
              zone);
  }
}

TEST(Policies, TheSumGoesInOrder) {
  Record record = recordWith(80);
  record.extraCredit = 5;
  Adjustment adjustment;
  adjustment.add = 250;
  const auto sum = [&](const std::string& more = "") {
    return sumFor(record, kLatePolicy + more, 2, adjustment);
  };
  EXPECT_EQ(sum(), "score 80, extra_credit 85, late 68, added 70.5, final 70.5");
  adjustment.marks = {{"style", 1100}};
  EXPECT_EQ(sum("[by_hand]\nstyle = 20"),
            "score 80, scaled 64, by_hand 75, extra_credit 80, late 64, added 66.5, final 66.5");
  adjustment.daysLate = 0;
  EXPECT_EQ(sum("extra_credit = false"), "score 80, late 80, added 82.5, final 82.5");
  adjustment.daysLate = 12;
  adjustment.add = -300;
  EXPECT_TRUE(sum().ends_with("late 0, added -3, floor 0, final 0"));
  adjustment.set = 9000;
  EXPECT_TRUE(sum("[by_hand]\ndesign = 20").ends_with("floor 0, set 90, final 90"));
  record.status = Status::Refused;
  EXPECT_EQ(sum(), "set 90, final 90");
  adjustment.set.reset();
  EXPECT_EQ(sum(), "");
}

TEST(Policies, WhatIsNotKnownHoldsTheGradeBack) {
  const FinalGrade grade =
      finalGradeOf(recordWith(80), policyFrom(kLatePolicy + "[by_hand]\nstyle = 10"), std::nullopt);
  EXPECT_EQ(grade.final, std::nullopt);
  EXPECT_EQ(grade.waitsFor, Strings({"a mark for style", "the number of days late"}));
  EXPECT_EQ(sumFor(recordWith(80), "format = 2", std::nullopt), "score 80, final 80");
}

std::optional<int> daysLateBy(const std::string& time, const std::string& policy) {
  return latenessOf({.submitted = readMoment(time).value()}, policyFrom(policy)).days;
}

TEST(Lateness, EachDayBegunAfterTheMinuteAndTheGraceCounts) {
  EXPECT_EQ(daysLateBy("2026-03-02 23:59:20", kLatePolicy), 0);
  EXPECT_EQ(daysLateBy("2026-03-03 00:00:00", kLatePolicy), 1);
  const std::map<std::string, int> days = {{"2026-03-03 00:09:59", 0},
                                           {"2026-03-03 00:10:00", 1},
                                           {"2026-03-03 07:30:00 Z", 0},
                                           {"2026-03-03T08:10:01.5Z", 1},
                                           {"2026-03-03 13:39:00 +05:30", 0},
                                           {"Mar 4, 2026 1209 AM", 1},
                                           {"Wednesday, 4 March 2026, 12:10 AM", 2},
                                           {"Montag, 2. März 2026, 23:59", 0}};
  for (const auto& [time, count] : days) {
    EXPECT_EQ(daysLateBy(time, kLatePolicy + "grace_minutes = 10"), count) << time;
  }
  for (const char* wrong : {"", "-", "2026-02-30 10:00", "2026-02-03 10:61", "03/02/2026 10:00",
                            "Foo 2, 2026 505 PM"}) {
    EXPECT_FALSE(readMoment(wrong)) << wrong;
  }
}

TEST(Lateness, ADayOnWhichTheClocksChangeIsOneDayFromEverySource) {
  for (const char* due :
       {"2026-10-31T23:59:00", "2026-10-31T23:59:00-07:00", "2026-11-01T06:59:00Z"}) {
    for (const char* time :
         {"2026-11-01 23:30:00", "2026-11-02 07:30:00 Z", "2026-11-01T23:30:00-08:00"}) {
      EXPECT_EQ(daysLateBy(time, replaceAll(kLatePolicy, "2026-03-02T23:59:00", due)), 1)
          << due << time;
    }
  }
  EXPECT_EQ(daysLateBy("2026-03-09 07:30:00 Z", replaceAll(kLatePolicy, "03-02", "03-07")), 2);
}

TEST(Lateness, WhatCannotBeKnownIsNotGuessed) {
  EXPECT_EQ(latenessOf({.isLate = true}, policyFrom(kLatePolicy)).days, std::nullopt);
  EXPECT_EQ(latenessOf({.isLate = true}, policyFrom(kLatePolicy + "days_late_if_unknown = 2")).days,
            2);
  EXPECT_EQ(latenessOf({.isLate = false}, policyFrom(kLatePolicy)).days, 0);
  EXPECT_EQ(daysLateBy("2026-03-02 10:00", "late_percent_per_day = 10"), std::nullopt);
}

TEST(Policies, ErrorsNameTheKey) {
  const Files errors = {{"due = 2026-03-02", "a time"},
                        {"zone = 'Pacific Time'", "`zone` must be"},
                        {"late_percent = 10", "`late_percent` is not a key"},
                        {"late_percent_per_day = '10%'", "from 0 to 100"},
                        {"slip_cost = -1", "`slip_cost` must be"},
                        {"credit_mends = 'no'", "true or false"},
                        {"[by_hand]\nstyle = 60\ndesign = 41", "these make 101 points"},
                        {"[by_hand]\nAdd = 1", "`Add` cannot head a column"},
                        {"[by_hand]\nlate_percent_per_day = 10", "move its line above"},
                        {"format = 3\nmore = 1", "newer fenkit"},
                        {"\ndue = March 2", "line 2"}};
  for (const auto& [text, part] : errors) {
    const std::string& policy = text;
    EXPECT_TRUE(says(messageOf<GraderFault>([&] { policyFrom(policy); }), part));
  }
}

TEST(Policies, GradescopeTakesThemWithItsOwnDates) {
  const std::string metadata = R"({"created_at": "2026-03-04T01:00:00.365935-08:00",
      "assignment": {"due_date": "2026-03-03T12:00:00.000000-08:00"}, "users": [{"id": 1}]})";
  const std::string extended =
      replaceAll(metadata, R"("id": 1)", R"("assignment": {"due_date": "2026-03-05T00:00:00Z"})");
  const Policy policy = policyFrom(kLatePolicy);
  EXPECT_EQ(daysLateOnGradescope(metadata, policy), 2);
  EXPECT_EQ(daysLateOnGradescope(metadata, policyFrom("late_percent_per_day = 5")), 1);
  EXPECT_EQ(daysLateOnGradescope(extended, policy), 0);
  EXPECT_EQ(daysLateOnGradescope("", Policy(100)), 0);
  for (const char* wrong : {"{}", "[1]", "", R"({"created_at": 5})"}) {
    EXPECT_THROW(daysLateOnGradescope(wrong, policy), GraderFault);
  }

  const Record record = recordWith(16, 1);
  Json result = Json::parse(gradescopeResults(record, finalGradeOf(record, policy, 1)));
  EXPECT_EQ(result["score"], 81);
  EXPECT_TRUE(says(result["output"], "1 day late, at 10% a day"));
  result = Json::parse(
      gradescopeResults(record, finalGradeOf(record, policyFrom("[by_hand]\nstyle = 20"))));
  EXPECT_EQ(result["score"], 72);
}

}  // namespace
}  // namespace fenkit
