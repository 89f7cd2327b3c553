#include "assignment/fitted_cases.hpp"
#include "assignment/secrets.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

const char* const kManifest = "grader/assignment/assignment.toml";

std::string errorAfterEdit(const std::string& before, const std::string& after) {
  const TinyKit kit;
  kit.add(withEdit({{kManifest, readFile(kit / kManifest)}}, before, after, kManifest));
  return messageOf<GraderFault>([&] { kit.load(); });
}

Strings hiddenInputs(uint64_t seed) {
  Strings inputs;
  for (const auto& [step, cases] : generateHiddenCases(chess(), seed)) {
    for (const Case& test : fitCases(chess(), cases)) {
      inputs.push_back(test.inputs()[0]);
    }
  }
  return inputs;
}

TEST(AssignmentData, HasThePublishedStepsAndPoints) {
  Strings steps;
  for (const Step& step : chess().steps) {
    steps.push_back(step.name + (step.extraCredit ? " +" : " ") + std::to_string(step.points));
  }
  EXPECT_EQ(join(steps, ", "),
            "exception 10, fields 10, color 8, castling 14, en-passant 14, board 16, status 10, "
            "client 18, ascii-art +10, placement +5, own-tests +10");
}

TEST(AssignmentData, ABrokenManifestIsNamedWithItsCause) {
  EXPECT_TRUE(says(errorAfterEdit("points = 6", "points = = 6"), "assignment.toml"));
  EXPECT_TRUE(says(errorAfterEdit("points = 6", "pionts = 6"), "pionts"));
  EXPECT_TRUE(says(errorAfterEdit("points = 6", "points = 'six'"), "points"));
  EXPECT_TRUE(says(errorAfterEdit("points = 6", "points = -1"), "points"));
  EXPECT_TRUE(says(errorAfterEdit("\"empty\"", "\"words\""), "used twice"));
  EXPECT_TRUE(says(errorAfterEdit("\"empty\"", "\"other\""), "cases/other.toml"));
  EXPECT_TRUE(says(errorAfterEdit("format = 2", "format = 3"), "newer fenkit"));
}

TEST(AssignmentData, AManifestSavedOnWindowsIsTheSame) {
  const TinyKit kit;
  const std::string clean = kit.load().fingerprint;
  const std::string text = "\uFEFF" + replaceAll(readFile(kit / kManifest), "\n", "\r\n");
  for (const char* encoding : {"UTF-8", "UTF-16LE"}) {
    kit.add({{kManifest, *convertEncoding(text, "UTF-8", encoding)}});
    EXPECT_EQ(kit.load().fingerprint, clean);
  }
}

TEST(AssignmentData, AVariantSurvivesNewLayoutAndGoesStaleAlone) {
  const TinyKit kit;
  kit.add({{"solutions/variants/more.toml",
            "[[faulty]]\nname = 'a'\nstep = 'words'\nedits = [['text+=', 'text =']]\n"
            "[[faulty]]\nname = 'b'\nstep = 'words'\nedits = [['gone', 'here']]\n"}});
  for (const Variant& variant : loadVariants(kit.load()).faulty) {
    EXPECT_EQ(variant.stale.empty(), variant.name != "b") << variant.name;
    EXPECT_TRUE(variant.name != "a" || says(variant.files.at("shout.cpp"), "text = '!';"));
  }
}

TEST(AssignmentData, FormatOneMeansWhatItMeant) {
  const TinyKit kit;
  const std::string manifest = replaceAll(readFile(kit / kManifest), "format = 2", "format = 1");
  kit.add({{kManifest, replaceAll(manifest, "points = 4", "points = 4\none_process = true")},
           {"grader/assignment/cases/empty.toml",
            "[[case]]\ntag = 'a'\ncall = 'shout'\ninput = '{x} é'\nanswer = \"{x}\\t\\n\"\n"},
           {"grader/assignment/mistakes/a.toml",
            "[[mistake]]\nname = 'a'\nexplanation = 'b'\nactual = '^{x}\\d{2}$'\n"
            "[[error]]\nname = 'c'\nexplanation = 'd'\nmessage = 'e'\n"},
           {"solutions/hidden.toml",
            "[[cases]]\nstep = 'empty'\ntag = 'a'\ncount = 1\ninput = 'z'\n"}});
  const Assignment old = kit.load();
  EXPECT_FALSE(old.thoroughVerify);
  EXPECT_TRUE(old.step("words").weighsEachCase);
  EXPECT_TRUE(old.step("empty").wholeRun);
  const Case test = fitCases(old, old.step("empty").groups).at(0);
  EXPECT_EQ(test.inputs(), Strings{"{x} é"});
  EXPECT_EQ(test.expected(Channel::Answer), "{x}\t\n");
  const std::vector<MistakeRule> rules = loadCatalogue(old).mistakes;
  EXPECT_TRUE(std::ranges::find(rules, "a", &Rule::name)->actual.value().foundIn("{x}12"));
  EXPECT_TRUE(loadCatalogue(old).errors.at(0).keepsSuggestion);
  EXPECT_TRUE(generateHiddenCases(old, 1).at("empty").at(0).expected.empty());
}

TEST(AssignmentData, ATimeIsATextAndABrokenFileIsNamedWithItsLine) {
  EXPECT_EQ(Table::parse("due = 2026-03-02T23:59:00-08:00", "a").text("due"),
            "2026-03-02T23:59:00-08:00");
  EXPECT_TRUE(says(messageOf<GraderFault>([] { Table::parse("\na = = 1", "mine.toml"); }),
                   "mine.toml, line 2"));
  for (const char* broken : {"[!", "[[", "[ ", "a = {!", "a = [!", "a.! = 1"}) {
    EXPECT_TRUE(says(messageOf<GraderFault>([&] { Table::parse(broken, "a"); }), "line 1"))
        << broken;
  }
}

TEST(AssignmentData, HiddenCasesFollowTheSeed) {
  EXPECT_EQ(hiddenInputs(1), hiddenInputs(1));
  EXPECT_NE(hiddenInputs(1), hiddenInputs(2));
}

}  // namespace
}  // namespace fenkit
