#include "instructor/class/copies.hpp"

#include <fmt/format.h>

#include "instructor/class/code_shape.hpp"
#include "instructor/class/graded_class.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

struct ShapeHolder {
  size_t index;
  bool isEarlier;
  const ComparedFile* compared;
};

// Whoever handed in one piece of work together has the same owner.
std::string ownerOfWork(const ShapeHolder& holder, const GradedClass& graded) {
  if (holder.isEarlier) {
    return fmt::format("earlier {}", holder.index);
  }
  const Student& author = graded.students[holder.index].author();
  return author.handin.team.empty() ? "student " + author.fileName : "team " + author.handin.team;
}

}  // namespace

std::vector<ComparedFile> comparedFilesOf(const Files& files, const Assignment& assignment) {
  DeclaredNames names;
  for (const auto& [name, text] : files) {
    if (fs::path(name).extension().string().starts_with(".h") && !assignment.given.contains(name)) {
      names.merge(namesDeclaredIn(text));
    }
  }
  std::vector<ComparedFile> comparedFiles;
  for (const auto& [name, text] : files) {
    const StudentFile* known = assignment.file(name);
    if (assignment.given.contains(name) || (known != nullptr && text == known->stub)) {
      continue;
    }
    const CodeShape shape = shapeOf(text, names);
    const size_t given = known == nullptr ? 0 : shapeOf(known->stub, names).tokens;
    const auto isSame = [&](const ComparedFile& other) { return other.shape == shape.hash; };
    if (shape.tokens >= given + kFewestOwnTokens &&
        std::none_of(comparedFiles.begin(), comparedFiles.end(), isSame)) {
      comparedFiles.push_back({name, shape.hash, sourceFingerprint(text)});
    }
  }
  return comparedFiles;
}

std::vector<EarlierWork> readEarlierTerms(const Strings& paths, const Assignment& assignment) {
  std::vector<EarlierWork> works;
  for (const fs::path path : paths) {
    const bool isGraded = fs::exists(path / "results.json") && fs::exists(path / "submissions");
    const size_t before = works.size();
    Download download({});
    const Roster roster = readRoster(isGraded ? path / "submissions" : path, download, assignment);
    for (const Handin& handin : roster.handins) {
      throwIfInterrupted();
      const std::optional<Submission> submission = handin.submission(assignment);
      if (!submission) {
        continue;
      }
      EarlierWork& work = works.emplace_back();
      work.label = labelOf(handin.student, handin.id) + " in " + path.string();
      work.comparedFiles = comparedFilesOf(submission->files, assignment);
      for (const ComparedFile& compared : work.comparedFiles) {
        const std::string& text = submission->files.at(compared.file);
        work.code[compared.file] = text.substr(0, characterStart(text, kMostCodeShown));
      }
    }
    if (works.size() == before) {
      throw UsageError(path.string() + " holds no earlier work on this assignment.");
    }
  }
  return works;
}

std::vector<CopySet> findCopies(const GradedClass& graded) {
  std::map<std::string, std::vector<ShapeHolder>> byShape;
  const auto collect = [&](const auto& works, bool isEarlier) {
    for (size_t i = 0; i < works.size(); i++) {
      for (const ComparedFile& compared : works[i].comparedFiles) {
        byShape[compared.shape].push_back({i, isEarlier, &compared});
      }
    }
  };
  collect(graded.students, false);
  collect(graded.earlier, true);

  // Those who share several files are one set.
  std::map<std::vector<std::pair<bool, size_t>>, CopySet> byMembers;
  for (const auto& [shape, holders] : byShape) {
    std::set<std::string> owners;
    std::vector<std::pair<bool, size_t>> members;
    for (const ShapeHolder& holder : holders) {
      owners.insert(ownerOfWork(holder, graded));
      members.emplace_back(holder.isEarlier, holder.index);
    }
    if (holders[0].isEarlier || owners.size() < 2) {
      continue;
    }
    CopySet& set = byMembers[members];
    for (size_t i = 0; i < holders.size(); i++) {
      if (set.members.size() == i) {
        set.members.push_back({holders[i].index, holders[i].isEarlier, {}});
      }
      set.members[i].files.push_back(holders[i].compared->file);
      set.hasSameNames &= holders[i].compared->wording == holders[0].compared->wording;
    }
  }
  std::vector<CopySet> sets;
  sets.reserve(byMembers.size());
  for (auto& [members, set] : byMembers) {
    sets.push_back(std::move(set));
  }
  return sets;
}

Strings copyTexts(const GradedClass& graded) {
  Strings texts;
  for (const CopySet& set : findCopies(graded)) {
    Strings labels;
    for (const auto& [index, isEarlier, files] : set.members) {
      labels.push_back(isEarlier ? graded.earlier[index].label : graded.students[index].label());
    }
    texts.push_back(firstFew(labels) + ": " + join(set.members[0].files, ", "));
  }
  return texts;
}

Json copiesJson(const GradedClass& graded) {
  Json sets = Json::array();
  for (const CopySet& set : findCopies(graded)) {
    Strings students;
    Strings earlier;
    for (const auto& [index, isEarlier, files] : set.members) {
      (isEarlier ? earlier : students)
          .push_back(isEarlier ? graded.earlier[index].label : graded.students[index].fileName);
    }
    sets.push_back({{"students", students},
                    {"earlier", earlier},
                    {"files", set.members[0].files},
                    {"same_names", set.hasSameNames}});
  }
  return sets;
}

}  // namespace fenkit
