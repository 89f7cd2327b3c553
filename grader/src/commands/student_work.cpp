#include "commands/student_work.hpp"

#include <fmt/format.h>

#include "assignment/hints.hpp"
#include "build/includes.hpp"
#include "intake/submission.hpp"
#include "support/errors.hpp"
#include "support/value.hpp"

namespace fenkit {

HintProgress takeHint(const Assignment& assignment, const fs::path& folder,
                      const std::string& step) {
  const Strings hints = loadHints(assignment, assignment.step(step));
  // It lies with the work. Intake reads no file whose name starts with a dot.
  constexpr int kFormat = 1;
  const fs::path file =
      (fs::is_directory(folder) ? folder : folder.parent_path()) / ".fenkit-hints";
  const Value stored = parseJson(tryReadFile(file).value_or("")).value_or(Value());
  Value seen = stored["seen"].kind() == Value::Kind::Table ? stored["seen"] : Value::table();
  const size_t before = std::min(seen[step].count(), hints.size());
  seen.set(step, std::min(before + 1, hints.size()));
  try {
    writeFileAtomically(file,
                        toJson(Value::table().set("format", kFormat).set("seen", seen)) + "\n");
  } catch (const GraderFault&) {
    return {hints, hints.size()};  // Or the first hint would come for ever.
  }
  return {hints, before};
}

std::string keepCopy(const fs::path& folder, const std::string& name, const std::string& work) {
  // Intake reads no file whose name ends in .bak.
  std::string copy;
  for (int number = 1; copy.empty() || fs::exists(folder / copy); number++) {
    copy = fmt::format("{}.{}.bak", name, number);
  }
  writeFileAtomically(folder / copy, work);
  return copy;
}

std::optional<std::string> resetToStub(const fs::path& folder, const StudentFile& file) {
  const fs::path path = folder / file.name;
  std::optional<std::string> copy;
  if (const std::string work = fs::exists(path) ? readFile(path) : file.stub; work != file.stub) {
    copy = keepCopy(folder, file.name, work);
  }
  writeFileAtomically(path, file.stub);
  return copy;
}

Files filesToHandIn(const Assignment& assignment, const fs::path& folder) {
  const Submission submission = findSubmission(readUpload(folder), assignment);
  Strings roots = submission.otherSources;
  for (const StudentFile& file : assignment.files) {
    if (file.required || submission.files.at(file.name) != file.stub) {
      roots.push_back(file.name);
    }
  }
  return reachableFrom(roots, submission.files);
}

}  // namespace fenkit
