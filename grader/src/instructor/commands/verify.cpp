#include "instructor/verify/verify.hpp"

#include <fmt/format.h>

#include "instructor/commands/commands.hpp"
#include "support/errors.hpp"

namespace fenkit {
namespace {

void writeVariants(const Assignment& assignment, const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_empty(folder)) {
    throw UsageError(folder.string() + " is not empty.");
  }
  const Variants variants = loadVariants(assignment);
  for (const bool faulty : {true, false}) {
    for (const Variant& variant : faulty ? variants.faulty : variants.correct) {
      for (const auto& [name, text] : withoutUnrelatedExtras(variant, assignment)) {
        writeFile(folder / (faulty ? "faulty" : "correct") / variant.name / name, text);
      }
    }
  }
}

}  // namespace

int verifyCommand(CommandLine& line) {
  std::string variantsFolder;
  std::string only;
  bool quick = false;
  GradeOptions grading;
  line.add_option("--write-variants", variantsFolder, "Only write the variants as folders")
      ->option_text("DIR");
  line.add_option("--only", only,
                  "Only the variants with this in their names; or examples, or small-edits")
      ->option_text("TEXT");
  line.add_flag("--quick", quick, "Only what students read, the stubs and the reference");
  addGradingFlags(line, grading);
  line.read();

  const Assignment assignment = loadAssignment(kitHome());
  if (!variantsFolder.empty()) {
    writeVariants(assignment, variantsFolder);
    return 0;
  }
  size_t passed = 0;
  size_t failed = 0;
  const ClaimListener listener = [&](const std::string& claim, const Strings& problems) {
    (problems.empty() ? passed : failed)++;
    print(claimReport(claim, problems));
  };
  if (quick && !only.empty()) {
    throw UsageError("--quick checks no variant, so it does not go with --only.");
  }
  if (quick) {
    verifyQuickly(assignment, grading, listener);
  } else {
    verifyAssignment(assignment, grading, only, listener);
  }
  print(fmt::format("\n{} passed, {} failed\n", passed, failed));
  return failed == 0 ? 0 : 1;
}

}  // namespace fenkit
