// What solutions/ holds: the reference, the hidden cases and the variants.
#pragma once

#include <cstdint>
#include <map>

#include "assignment/assignment.hpp"

namespace fenkit {

using CasesByStep = std::map<std::string, std::vector<Case>>;

struct Variant {
  std::string name;
  std::string step;     // Where it loses points. Empty for a correct one.
  std::string mistake;  // The name that it must get there.
  Strings alsoNamed;    // The only other names that it may get.
  int leastScore = 0;
  int mostScore = 0;
  bool target = false;  // Students' own tests earn points for exposing it.
  Files files;
  Files targetFiles;  // The same edits, made to Variants::testSubject.
};

struct Variants {
  std::vector<Variant> faulty;
  std::vector<Variant> correct;
  Files testSubject;  // The reference as students' own tests meet it.
};

// All of these throw a GraderFault that names the file and what is wrong in it.
Files loadReference(const Assignment& assignment);
Variants loadVariants(const Assignment& assignment);
// Without expected values: the reference gives those.
CasesByStep generateHiddenCases(const Assignment& assignment, uint64_t seed);

}  // namespace fenkit
