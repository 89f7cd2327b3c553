// Proves that an assignment grades fairly, by grading its stubs, its reference and its variants.
#pragma once

#include "assignment/secrets.hpp"
#include "grade/grader.hpp"
#include "instructor/verify/claim.hpp"

namespace fenkit {

// The first part of verifyAssignment(): what students read, the reference and the stubs.
void verifyQuickly(const Assignment& assignment, const GradeOptions& options,
                   const ClaimListener& listener);

// "PASS  claim", or "FAIL  claim" and its problems.
std::string claimReport(const std::string& claim, const Strings& problems);

// With `onlyNamed`, checks just the variants whose name has that text.
void verifyAssignment(const Assignment& assignment, const GradeOptions& options,
                      const std::string& onlyNamed, const ClaimListener& listener);

}  // namespace fenkit
