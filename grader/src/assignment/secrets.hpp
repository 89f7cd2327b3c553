// What solutions/ holds: the reference, the hidden cases and the variants.
#pragma once

#include <cstdint>
#include <map>

#include "assignment/assignment.hpp"

namespace fenkit {

using GroupsByStep = std::map<std::string, std::vector<CaseGroup>>;

struct Variant {
  std::string name;
  std::string step;     // Where it loses points. Empty for a correct one.
  std::string mistake;  // The name that it must get there. Empty if it must get none.
  Strings alsoNamed;    // The only other names that it may get.
  int leastScore = 0;
  int mostScore = 0;
  bool target = false;  // Students' own tests earn points for exposing it.
  std::string stale;    // Why its edits no longer fit the reference, if they do not.
  Files files;
  Files targetFiles;  // The same edits, made to Variants::testSubject.
};

struct Variants {
  std::vector<Variant> faulty;
  std::vector<Variant> correct;
  Files testSubject;  // The reference as students' own tests meet it.
  std::string staleSubject;
};

// All of these throw a GraderFault that names the file and what is wrong in it.
Files loadReference(const Assignment& assignment);
Variants loadVariants(const Assignment& assignment);
// A group for each case. One with no expected values is waiting for the reference to give them.
GroupsByStep generateHiddenCases(const Assignment& assignment, uint64_t seed);

// A variant's files, less the extra credit that it leaves as the reference has it.
Files withoutUnrelatedExtras(const Variant& variant, const Assignment& assignment);

}  // namespace fenkit
