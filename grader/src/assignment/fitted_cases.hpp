// Turns a step's groups into cases. What a step is not about comes from a base input: one of the
// valid inputs that the assignment describes, and one that this submission accepts if there is any.
#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

// A group whose texts are filled in, but for the value.
struct FittedGroup {
  const CaseGroup* source;
  const Call* call;
  Strings inputs;
  std::map<Channel, std::string> expected;
  Strings prerequisites;  // Valid inputs with all that the cases need from other steps.
};

struct Case {
  std::shared_ptr<const FittedGroup> group;
  const std::string* value;

  const CaseGroup& kind() const { return *group->source; }
  const Call& call() const { return *group->call; }
  Strings inputs() const;
  Strings prerequisites() const;
  std::string expected(Channel channel) const;
  // Where the value starts in the first input, unless it is all of that input or not in it.
  std::optional<size_t> valueOffset() const;
};

// The text of each base input, in order.
Strings baseInputTexts(const Assignment& assignment);

// `accepted` has a flag for each base input, or is empty. The cases point into `groups`.
std::vector<Case> fitCases(const Assignment& assignment, const std::vector<CaseGroup>& groups,
                           const std::vector<bool>& accepted = {});

// A case that is known only once a program runs. Its texts stand as they are.
Case caseOnItsOwn(CaseGroup group, const Call& call);

// With each {name} of the assignment's [texts] replaced.
std::string withTexts(const std::string& text, const Assignment& assignment);

}  // namespace fenkit
