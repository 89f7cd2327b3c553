#include "instructor/class/copies.hpp"

#include <fmt/format.h>

#include "instructor/class/code_shape.hpp"
#include "instructor/class/graded_class.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

// Whoever handed in one piece of work together has the same owner.
std::string ownerOfWork(const CopySet::Member& member) {
  const Student& author = member.student->author();
  return member.isEarlier             ? "earlier " + author.name
         : author.handin.team.empty() ? "student " + author.fileName
                                      : "team " + author.handin.team;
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
    if (shape.tokens >= given + kFewestOwnTokens && std::ranges::none_of(comparedFiles, isSame)) {
      comparedFiles.push_back({name, shape.hash, sourceFingerprint(text)});
    }
  }
  return comparedFiles;
}

std::vector<Student> readEarlierTerms(const Strings& paths, const Assignment& assignment) {
  std::vector<Student> works;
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
      Student& work = works.emplace_back();
      work.name = labelOf(handin.student, handin.id) + " in " + path.string();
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
  std::map<std::string, CopySet> byShape;
  Files wordings;  // The first of each shape.
  for (const bool isEarlier : {false, true}) {
    for (const Student& student : isEarlier ? graded.earlier : graded.students) {
      for (const ComparedFile& compared : student.comparedFiles) {
        CopySet& set = byShape[compared.shape];
        set.members.push_back({&student, isEarlier, {compared.file}});
        set.hasSameNames &=
            wordings.emplace(compared.shape, compared.wording).first->second == compared.wording;
      }
    }
  }
  std::vector<CopySet> sets;
  for (const auto& [shape, set] : byShape) {
    const CopySet::Member& first = set.members[0];
    const auto isFirstOwner = [&](const auto& each) {
      return ownerOfWork(each) == ownerOfWork(first);
    };
    if (first.isEarlier || std::ranges::all_of(set.members, isFirstOwner)) {
      continue;
    }
    // Those who share several files are one set.
    const auto& members = set.members;
    const auto same = std::ranges::find_if(sets, [&](const CopySet& each) {
      return std::ranges::equal(each.members, members, {}, &CopySet::Member::student,
                                &CopySet::Member::student);
    });
    if (same == sets.end()) {
      sets.push_back(set);
      continue;
    }
    same->hasSameNames &= set.hasSameNames;
    for (size_t i = 0; i < members.size(); i++) {
      append(same->members[i].files, members[i].files);
    }
  }
  std::ranges::stable_sort(sets, {}, [](const CopySet& set) { return set.members[0].student; });
  return sets;
}

Strings copyTexts(const GradedClass& graded) {
  Strings texts;
  for (const CopySet& set : findCopies(graded)) {
    Strings labels;
    for (const auto& [student, isEarlier, files] : set.members) {
      labels.push_back(student->label());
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
    for (const auto& [student, isEarlier, files] : set.members) {
      (isEarlier ? earlier : students).push_back(isEarlier ? student->name : student->fileName);
    }
    sets.push_back({{"students", students},
                    {"earlier", earlier},
                    {"files", set.members[0].files},
                    {"same_names", set.hasSameNames}});
  }
  return sets;
}

}  // namespace fenkit
