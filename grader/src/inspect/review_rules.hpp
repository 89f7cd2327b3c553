// The rules of the review. grader/cpp/review.toml has them, and explains their keys.
#pragma once

#include "support/files.hpp"
#include "support/pattern.hpp"

namespace fenkit {

struct ReviewRule {
  std::string name;
  std::string advice;
  std::optional<Pattern> warning;
  std::optional<Pattern> code;
  std::string where;  // "function", "header" or empty.
  Strings tidyChecks;
  bool leak = false;
  std::optional<Pattern> onlyIf;
};

std::vector<ReviewRule> readReviewRules(const std::string& toml);

// The first line of a file at which the rule's `code` is found, from 1. 0 if there is none.
size_t firstLineWithCode(const ReviewRule& rule, const std::string& name,
                         const std::string& source);

}  // namespace fenkit
