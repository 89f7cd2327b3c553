// A student's text stays text in every output.
#include <pugixml.hpp>

#include "instructor/class/graded_class.hpp"
#include "instructor/export/gradescope_results.hpp"
#include "instructor/export/junit.hpp"
#include "report/text_report.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

constexpr int kRounds = 200;

Record hostileRecord(std::mt19937& random) {
  const auto text = [&] { return hostileText(random); };
  Record record =
      emptyRecord(chess(), random() % 4 == 0 ? Status::Refused : Status::Graded, text());
  record.repairs = record.notes = {text()};
  StepResult& step = record.steps[0];
  step.status = StepStatus::Failed;
  step.summary = text();
  step.buildError = {{"f" + text(), 1, 2, text()}, text(), {}, text()};
  Failure& failure = step.failures.emplace_back();
  failure.input = text();
  failure.problem = text();
  failure.difference.emplace().actual = {text(), text()};
  return record;
}

bool isPlainText(const std::string& text) {
  static const Pattern control(R"([\x00-\x09\x0b-\x1f\x7f]|\xE2\x80[\xA8\xAE]|\xEF\xBF\xBF)");
  return isUtf8(text) && !control.foundIn(text);
}

// A class of one, whose every text is hostile.
struct HostileClass {
  explicit HostileClass(std::mt19937& random) {
    Student& student = result.students.emplace_back();
    handin().student = hostileText(random);
    handin().id = student.id = hostileText(random);
    result.strays = {hostileText(random)};
    student.name = hostileText(random);
    student.section = hostileText(random);
    student.fileName = "name";
    student.record = hostileRecord(random);
    student.record.setAside = {{hostileText(random), 1, 2}};
    student.adjustment.add = 100;
    student.adjustment.comment = {hostileText(random), "a.cpp:1: " + hostileText(random)};
    student.grade =
        finalGradeOf(student.record, result.policy, 1, student.adjustment, hostileText(random));
    result.warnings = {hostileText(random)};
    student.doubts = {hostileText(random)};
    student.code = {{hostileText(random), hostileText(random)}, {"a.cpp", hostileText(random)}};
  }
  Handin& handin() { return result.students[0].handin; }

  GradedClass result{chess(), Policy(100), kFolders, {}};
};

TEST(Escaping, PropertyTheTerminalGetsNoControlCharacter) {
  std::mt19937 random(1);
  for (int round = 0; round < kRounds; round++) {
    const HostileClass one(random);
    const Student& student = one.result.students[0];
    const std::string text =
        gradeReport(student.record, {}) + feedbackText(student, chess()) + classSummary(one.result);
    ASSERT_TRUE(isPlainText(text)) << text;
  }
}

TEST(Escaping, PropertyXmlAndJsonStayValid) {
  std::mt19937 random(2);
  for (int round = 0; round < kRounds; round++) {
    HostileClass one(random);
    const Record& record = one.result.students[0].record;
    const std::string xml = junitXml(record, one.handin().student);
    pugi::xml_document document;
    ASSERT_TRUE(isPlainText(xml) && document.load_string(xml.c_str())) << xml;
    EXPECT_EQ(document.first_child().first_child().attribute("name").value(),
              printable(one.handin().student));
    ASSERT_TRUE(readJson(gradescopeResults(record, one.result.students[0].grade)));
    EXPECT_EQ(Json::parse(resultsJson(one.result))["submissions"][0]["id"],
              validUtf8(one.handin().id));
  }
}

TEST(Escaping, PropertyNoCsvCellIsAFormula) {
  std::mt19937 random(3);
  const Pattern formula("^ *([=+@\t\r\n-]|＝)");
  for (int round = 0; round < kRounds; round++) {
    HostileClass one(random);
    const Sheet sheet(decodeText(gradesCsv(one.result)), ',', "grades.csv");
    ASSERT_EQ(sheet.rowCount(), 2U);
    ASSERT_EQ(sheet.columnCount(1), sheet.columnCount(0));
    for (size_t column = 0; column < sheet.columnCount(1); column++) {
      EXPECT_FALSE(formula.foundIn(sheet.cell(1, column)));
    }
    EXPECT_TRUE(sheet.cell(1, 0).ends_with(printableName(one.handin().student)));
  }
  EXPECT_EQ(inertCsvCell("=SUM(A1),\"x\""), R"("'=SUM(A1),""x""")");
  EXPECT_EQ(inertCsvCell("山田\u3000花子"), "山田\u3000花子");
}

TEST(Escaping, PropertyNoTextAddsMarkupToThePage) {
  std::mt19937 random(4);
  const auto tagsIn = [](const std::string& html) {
    return std::count(html.begin(), html.end(), '<');
  };
  const auto usual = tagsIn(reportHtml(HostileClass(random).result));
  for (int round = 0; round < kRounds; round++) {
    ASSERT_EQ(tagsIn(reportHtml(HostileClass(random).result)), usual);
  }
}

TEST(Escaping, PropertyFileNamesAreSafeAndDistinct) {
  std::mt19937 random(5);
  std::vector<Student> students(2000);
  for (Student& student : students) {
    student.handin.student = hostileText(random, random() % 10 == 0 ? 200 : 3);
  }
  giveFileNames(students);
  const Pattern unsafe(R"((?i)^$|^[-.]|[. ]$|[/\\:*?"<>|$'&; ]|^con(\.|$))");
  std::set<std::string> seen;
  for (const Student& student : students) {
    const std::string& name = student.fileName;
    ASSERT_TRUE(isPlainText(name) && !unsafe.foundIn(name) && name.size() < 200) << name;
    ASSERT_TRUE(seen.insert(lowerCase(name)).second) << name;
  }
}

TEST(Escaping, NoTwoColumnsOfTheGradesHaveOneName) {
  std::mt19937 random(7);
  EXPECT_EQ(splitLines(gradesCsv(HostileClass(random).result)).at(0),
            "student,id,status,score,max_score,extra_credit,late,exception,fields,color,castling,"
            "en-passant,board,status_step,client,ascii-art,placement,own-tests,submitted,name,"
            "section,final");
}

TEST(Escaping, AGraderFaultHasNoScore) {
  std::mt19937 random(6);
  HostileClass one(random);
  one.result.students[0].record.status = Status::GraderFault;
  EXPECT_TRUE(says(gradesCsv(one.result), ",grader_fault,,100,,"));
  EXPECT_TRUE(says(resultsJson(one.result), "\"score\":null"));
}

}  // namespace
}  // namespace fenkit
