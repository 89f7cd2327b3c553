#include "commands/student_work.hpp"

#include <fmt/format.h>

#include "assignment/hints.hpp"
#include "intake/submission.hpp"
#include "support/errors.hpp"
#include "support/json.hpp"

namespace fenkit {

namespace {

// It lies with the work. Intake reads no file whose name starts with a dot.
fs::path hintsFile(const fs::path& folder) {
  return (fs::is_directory(folder) ? folder : folder.parent_path()) / ".fenkit-hints";
}

// By step. A damaged file only brings the first hints again.
std::map<std::string, size_t> countsOfHintsSeen(const fs::path& folder) {
  try {
    return Json::parse(tryReadFile(hintsFile(folder)).value_or("")).at("seen");
  } catch (const Json::exception&) {
    return {};
  }
}

}  // namespace

Strings hintsSeen(const Assignment& assignment, const fs::path& folder, const std::string& step) {
  Strings hints = loadHints(assignment, assignment.step(step));
  hints.resize(std::min(countsOfHintsSeen(folder)[step], hints.size()));
  return hints;
}

HintProgress takeHint(const Assignment& assignment, const fs::path& folder,
                      const std::string& step) {
  constexpr int kFormat = 1;
  const Strings hints = loadHints(assignment, assignment.step(step));
  std::map<std::string, size_t> seen = countsOfHintsSeen(folder);
  const size_t before = std::min(seen[step], hints.size());
  seen[step] = std::min(before + 1, hints.size());
  try {
    writeFileAtomically(hintsFile(folder), jsonText({{"format", kFormat}, {"seen", seen}}) + "\n");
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
  const Upload upload = readUpload(folder);
  Submission submission = findSubmission(upload, assignment);
  for (const StudentFile& file : assignment.files) {
    if (!file.required && submission.files.at(file.name) == file.stub) {
      submission.pathsInUpload.erase(file.name);
    }
  }
  return filesAsWritten(upload, submission);
}

}  // namespace fenkit
