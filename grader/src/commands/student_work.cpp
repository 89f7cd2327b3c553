#include "commands/student_work.hpp"

#include <fmt/format.h>

#include "assignment/hints.hpp"
#include "build/cache.hpp"
#include "build/includes.hpp"
#include "intake/submission.hpp"
#include "support/hash.hpp"

namespace fenkit {

HintProgress takeHint(const Assignment& assignment, const fs::path& folder,
                      const std::string& step) {
  const Strings hints = loadHints(assignment, assignment.step(step));
  const Cache cache(usualCacheFolder());
  const std::string key = hashOfParts({"hints", fs::canonical(folder), step});
  const size_t seen = cache.load(key).value_or("").size();
  cache.store(key, std::string(std::min(seen + 1, hints.size()), '+'));
  return {hints, seen};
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
  Strings roots = submission.spareSources;
  for (const StudentFile& file : assignment.files) {
    if (file.required || submission.files.at(file.name) != file.stub) {
      roots.push_back(file.name);
    }
  }
  return reachableFrom(roots, submission.files);
}

}  // namespace fenkit
