#include "instructor/verify/guidance.hpp"

#include <fmt/format.h>

#include "assignment/hints.hpp"
#include "assignment/secrets.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {

Strings faultsInGuidance(const Assignment& assignment) {
  constexpr size_t kTellingLineLength = 24;
  const Files reference = loadReference(assignment);
  Strings faults;
  for (const Step& step : assignment.steps) {
    const std::string& stub = assignment.file(step.file)->stub;
    if (assignment.thoroughVerify && !contains(stub, "TODO(" + step.name + ")")) {
      faults.push_back(fmt::format("The stub {} has no TODO({}).", step.file, step.name));
    }
    Strings hints;
    try {
      hints = loadHints(assignment, step);
    } catch (const GraderFault& fault) {
      addOnce(faults, fault.what());
      continue;
    }
    for (const std::string& line : splitLines(withoutComments(reference.at(step.file)))) {
      if (trim(line).size() >= kTellingLineLength && contains(join(hints, "\n"), trim(line)) &&
          !contains(stub, trim(line))) {
        faults.push_back(fmt::format("A hint for {} gives away: {}", step.name, trim(line)));
      }
    }
  }
  return faults;
}

Strings faultsInCopies(const Assignment& assignment) {
  const Files reference = loadReference(assignment);
  const bool studentsWriteTests = std::ranges::any_of(
      assignment.steps, [](const Step& step) { return step.scoring == Scoring::Tests; });
  Strings faults;
  for (const StudentFile& file : assignment.files) {
    const std::string text = tryReadFile(assignment.home / "exercises" / file.name).value_or("");
    if (assignment.thoroughVerify && fs::exists(assignment.home / "exercises") &&
        plainText(text) != file.stub) {
      faults.push_back(fmt::format(
          "exercises/{0} differs from grader/assignment/stubs/{0}, which students get. If that "
          "one is right, run: fenkit reset {0}",
          file.name));
    }
    if (file.name.ends_with(".hpp") && studentsWriteTests &&
        sourceFingerprint(reference.at(file.name)) != sourceFingerprint(file.stub)) {
      faults.push_back(file.name +
                       " must be the same in the reference and the stubs: "
                       "students' tests are compiled with one and linked with the other.");
    }
  }
  return faults;
}

}  // namespace fenkit
