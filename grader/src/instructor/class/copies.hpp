// Finds files that are the same but for names, comments and layout: a reason to look, no more.
#pragma once

#include "assignment/assignment.hpp"
#include "support/value.hpp"

namespace fenkit {

// With less of their own than this, strangers' files come out the same: see docs/performance.md.
constexpr size_t kFewestOwnTokens = 150;

// A file with enough of the student's own in it to be compared.
struct ComparedFile {
  std::string file;
  std::string shape;
  std::string wording;  // Equal only if the names are, too.
};

std::vector<ComparedFile> comparedFilesOf(const Files& files, const Assignment& assignment);

// A submission of an earlier term.
struct EarlierWork {
  std::string label;  // Whose, and from which folder.
  std::vector<ComparedFile> comparedFiles;
  Files code;  // Of those files.
};

// Each path is a download, or a folder that grade-class wrote. Throws a UsageError for one that
// holds no work on this assignment.
std::vector<EarlierWork> readEarlierTerms(const std::vector<fs::path>& paths,
                                          const Assignment& assignment);

struct CopySet {
  struct Member {
    size_t index;  // Among the students, or the earlier work.
    bool isEarlier;
    Strings files;  // In the same order for each member.
  };
  std::vector<Member> members;
  bool hasSameNames = true;
};

struct ClassResult;

// A team's one submission counts once, and earlier work is compared only with this term's.
std::vector<CopySet> findCopies(const ClassResult& result);

// For each set, "Ann (1) and Bo (2): shout.cpp".
Strings copyTexts(const ClassResult& result);
// The key `copies` of results.json.
Value copiesValue(const ClassResult& result);

}  // namespace fenkit
