#include <fmt/format.h>

#include "instructor/export/gradescope_results.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

const std::string kWholePolicy =
    "format = 1\nslip_cost = 15\ndue = 2026-03-02T23:59:00-08:00\ngrace_minutes = 10\n"
    "late_percent_per_day = 10\n";

Record recordWith(int score, size_t editsTo100 = 0) {
  Record record;
  record.score = score;
  record.maxScore = 100;
  if (editsTo100 > 0) {
    record.mend = Mend{100, std::vector<Edit>(editsTo100)};
  }
  return record;
}

// "score 80, late 72, final 72"
std::string sumFor(const Record& record, const Circumstances& student,
                   const std::string& policy = kWholePolicy) {
  Strings lines;
  for (const SumLine& line : finalGradeOf(record, readPolicy(policy, ""), student).sum) {
    lines.push_back(fmt::format("{} {}", nameOf(line.kind), pointsText(line.total)));
  }
  return join(lines, ", ");
}

TEST(Policies, AsFirstMadeTheyChangeNoGrade) {
  EXPECT_EQ(sumFor(recordWith(12, 1), {false, 3, "", {}}, blankPolicy()), "score 12, final 12");
  const std::string switchedOn = Pattern(R"((?m)^# (\w+ = ))").replace(blankPolicy(), "$1");
  EXPECT_EQ(sumFor(recordWith(12, 1), {false, 3, "", {}}, switchedOn),
            "score 12, mend 85, late 59.5, final 59.5");
}

TEST(Policies, AMendCountsOnlyWhereItIsHigher) {
  EXPECT_EQ(sumFor(recordWith(16, 2), {}), "score 16, mend 70, final 70");
  EXPECT_EQ(sumFor(recordWith(80, 2), {}), "score 80, final 80");
  EXPECT_EQ(sumFor(recordWith(80, 2), {}, "slip_cost = 0"), "score 80, mend 100, final 100");
}

TEST(Policies, NoOneWhoCouldGainByAMendIsPassedOver) {
  EXPECT_TRUE(Policy().wantsMendFor(recordWith(84)));
  EXPECT_FALSE(Policy().wantsMendFor(recordWith(85)));
  EXPECT_TRUE(readPolicy("slip_cost = 5", "").wantsMendFor(recordWith(94)));
  EXPECT_FALSE(readPolicy("slip_cost = 5", "").wantsMendFor(recordWith(95)));
}

TEST(Policies, TheSumGoesInOrder) {
  Record record = recordWith(80);
  record.extraCredit = 5;
  Circumstances student{true, 2, "", {}};
  student.adjustment.add = 250;
  EXPECT_EQ(sumFor(record, student), "score 80, extra_credit 85, late 68, added 70.5, final 70.5");
  student.extraCreditCounts = false;
  student.adjustment.daysLate = 0;
  EXPECT_EQ(sumFor(record, student), "score 80, late 80, added 82.5, final 82.5");
  student.adjustment.daysLate = 12;
  student.adjustment.add = -300;
  EXPECT_EQ(sumFor(record, student), "score 80, late 0, added -3, floor 0, final 0");
  student.adjustment.set = 9000;
  EXPECT_TRUE(sumFor(record, student).ends_with("floor 0, set 90, final 90"));
  record.status = Status::Refused;
  EXPECT_EQ(sumFor(record, student), "set 90, final 90");
  student.adjustment.set.reset();
  EXPECT_EQ(sumFor(record, student), "");
}

TEST(Policies, EachDayBegunAfterTheGraceCounts) {
  const Policy policy = readPolicy(kWholePolicy, "");
  const std::map<std::string, int> days = {{"2026-03-03 00:09:00", 0},
                                           {"2026-03-03 00:09:01", 1},
                                           {"2026-03-03 07:30:00 Z", 0},
                                           {"2026-03-03T08:09:01.5Z", 1},
                                           {"2026-03-03 13:39:00 +05:30", 0},
                                           {"Mar 4, 2026 1209 AM", 1},
                                           {"Wednesday, 4 March 2026, 12:10 AM", 2},
                                           {"Montag, 2. März 2026, 23:59", 0}};
  for (const auto& [time, count] : days) {
    EXPECT_EQ(policy.daysLate(readMoment(time).value().secondsAfter(policy.due.value())), count)
        << time;
  }
  for (const char* wrong :
       {"", "-", "2026-02-30 10:00", "03/02/2026 10:00", "Foo 2, 2026 505 PM"}) {
    EXPECT_FALSE(readMoment(wrong)) << wrong;
  }
}

TEST(Policies, ErrorsNameTheKey) {
  const Files errors = {{"due = 2026-03-02T23:59:00", "a zone"},
                        {"due = 2026-03-02", "a time"},
                        {"late_percent = 10", "`late_percent` is not a key"},
                        {"late_percent_per_day = '10%'", "from 0 to 100"},
                        {"slip_cost = -1", "`slip_cost` must be"},
                        {"format = 2\nmore = 1", "newer fenkit"},
                        {"\ndue = March 2", "line 2"}};
  for (const auto& [text, part] : errors) {
    const std::string& policy = text;
    EXPECT_TRUE(says(messageOf<GraderFault>([&] { readPolicy(policy, "policy.toml"); }), part));
  }
}

TEST(Policies, GradescopeTakesThemWithItsOwnDates) {
  const std::string metadata = R"({"created_at": "2026-03-04T01:00:00.365935-08:00",
      "assignment": {"due_date": "2026-03-03T12:00:00.000000-08:00"}, "users": [{"id": 1}]})";
  const std::string extended =
      replaceAll(metadata, R"("id": 1)", R"("assignment": {"due_date": "2026-03-05T00:00:00Z"})");
  const Policy policy = readPolicy(kWholePolicy, "");
  EXPECT_EQ(daysLateOnGradescope(metadata, policy), 2);
  EXPECT_EQ(daysLateOnGradescope(metadata, readPolicy("late_percent_per_day = 5", "")), 1);
  EXPECT_EQ(daysLateOnGradescope(extended, policy), 0);
  EXPECT_EQ(daysLateOnGradescope("", Policy()), 0);
  EXPECT_THROW(daysLateOnGradescope("{}", policy), GraderFault);

  const Value result = parseJson(gradescopeResults(recordWith(16, 1), policy, 1)).value();
  EXPECT_EQ(result["score"].real(), 76.5);
  EXPECT_TRUE(says(result["output"].text(), "1 day late, at 10% a day"));
}

}  // namespace
}  // namespace fenkit
