#include <fmt/format.h>

#include "instructor/class/class_result.hpp"
#include "support/hash.hpp"
#include "support/source_text.hpp"

namespace fenkit {
namespace {

// Ten times a usual solution. It bounds the memory and the report of a large class.
constexpr size_t kMostCodeShown = 48'000;

}  // namespace

void keepCode(const Files& files, const Assignment& assignment, GradedStudent& student) {
  Strings names;
  Strings fingerprints;
  bool begun = false;
  for (const StudentFile& file : assignment.files) {
    const auto found = files.find(file.name);
    if (found != files.end() && file.required) {
      fingerprints.push_back(sourceFingerprint(found->second));
      begun = begun || fingerprints.back() != sourceFingerprint(file.stub);
    }
    names.push_back(file.name);
  }
  student.fingerprint = begun ? hashOfParts(fingerprints) : "";

  for (const auto& [name, text] : files) {
    addOnce(names, name);
  }
  size_t room = kMostCodeShown;
  for (const std::string& name : names) {
    const auto found = files.find(name);
    const StudentFile* known = assignment.file(name);
    if (found == files.end() || (known != nullptr && found->second == known->stub)) {
      continue;
    }
    const std::string& text = found->second;
    const size_t kept = characterStart(text, room);
    room -= kept;
    student.code[name] =
        text.substr(0, kept) +
        (kept < text.size() ? fmt::format("\n[The rest is in submissions/{}/.]\n", student.fileName)
                            : "");
  }
}

std::vector<std::vector<size_t>> identicalSubmissions(const ClassResult& result) {
  std::map<std::string, std::vector<size_t>> byFingerprint;
  for (size_t i = 0; i < result.students.size(); i++) {
    byFingerprint[result.students[i].fingerprint].push_back(i);
  }
  byFingerprint.erase("");
  std::vector<std::vector<size_t>> sets;
  for (const auto& [fingerprint, members] : byFingerprint) {
    const std::string& team = result.students[members[0]].handin->team;
    if (std::any_of(members.begin() + 1, members.end(), [&](size_t member) {
          return team.empty() || result.students[member].handin->team != team;
        })) {
      sets.push_back(members);
    }
  }
  std::sort(sets.begin(), sets.end());
  return sets;
}

}  // namespace fenkit
