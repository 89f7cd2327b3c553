// Finds files that are the same but for names, comments and layout: a reason to look, no more.
#pragma once

#include "instructor/students/student.hpp"

namespace fenkit {

// With less of their own than this, strangers' files come out the same: see docs/performance.md.
constexpr size_t kFewestOwnTokens = 150;

// Ten times a usual solution. It bounds the memory and the report of a large class.
constexpr size_t kMostCodeShown = 48'000;

std::vector<ComparedFile> comparedFilesOf(const Files& files, const Assignment& assignment);

// Each path is a download, or a folder that grade-class wrote. Throws a UsageError for one that
// holds no work on this assignment. Each name says whose work it is, and from which folder.
std::vector<Student> readEarlierTerms(const Strings& paths, const Assignment& assignment);

struct CopySet {
  struct Member {
    const Student* student;
    bool isEarlier;
    Strings files;  // In the same order for each member.
  };
  std::vector<Member> members;
  bool hasSameNames = true;
};

struct GradedClass;

// A team's one submission counts once, and earlier work is compared only with this term's.
std::vector<CopySet> findCopies(const GradedClass& graded);

// For each set, "Ann (1) and Bo (2): shout.cpp".
Strings copyTexts(const GradedClass& graded);
// The key `copies` of results.json.
Json copiesJson(const GradedClass& graded);

}  // namespace fenkit
