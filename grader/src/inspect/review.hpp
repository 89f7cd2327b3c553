// Remarks on the C++ of work that compiles. They are no part of a record, and cost no points.
#pragma once

#include "build/builder.hpp"
#include "judge/record.hpp"

namespace fenkit {

struct ReviewRemark {
  std::string rule;
  Place place;
  std::string advice;
};

// At most three, the weightiest first, on the files that the required steps use. Through the cache.
std::vector<ReviewRemark> reviewWork(Builder& builder, const Submission& submission);

// The sentence that stands above them.
std::string reviewConclusion(const std::vector<ReviewRemark>& remarks);
std::string reviewText(const std::vector<ReviewRemark>& remarks);

}  // namespace fenkit
