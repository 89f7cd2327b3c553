#include "instructor/verify/verify.hpp"

#include <fmt/format.h>

#include "commands/commands.hpp"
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

int verifyCommand(const Arguments& arguments) {
  const Assignment assignment = loadAssignment(kitHome());
  if (!arguments.out.empty()) {
    writeVariants(assignment, arguments.out);
    return 0;
  }
  size_t passed = 0;
  size_t failed = 0;
  const ClaimListener listener = [&](const std::string& claim, const Strings& problems) {
    (problems.empty() ? passed : failed)++;
    print(claimReport(claim, problems));
  };
  if (arguments.quick && !arguments.step.empty()) {
    throw UsageError("--quick checks no variant, so it does not go with --only.");
  }
  if (arguments.quick) {
    verifyQuickly(assignment, arguments.grading, listener);
  } else {
    verifyAssignment(assignment, arguments.grading, arguments.step, listener);
  }
  print(fmt::format("\n{} passed, {} failed\n", passed, failed));
  return failed == 0 ? 0 : 1;
}

}  // namespace fenkit
