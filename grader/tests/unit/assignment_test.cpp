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

TEST(AssignmentData, HiddenCasesFollowTheSeed) {
  EXPECT_EQ(hiddenInputs(1), hiddenInputs(1));
  EXPECT_NE(hiddenInputs(1), hiddenInputs(2));
}

}  // namespace
}  // namespace fenkit
