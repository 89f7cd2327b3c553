#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

#include "instructor/classroom/limits.hpp"

namespace fenkit {

// Holds each of many callers to a rate. Safe to use from several threads.
class Throttle {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Throttle(Rate rate) : rate_(rate) {}

  // False if the caller has used up their allowance. Otherwise `cost` is taken from it.
  bool admits(const std::string& caller, double cost, Clock::time_point now = Clock::now());

 private:
  Rate rate_;
  std::mutex mutex_;
  std::map<std::string, Clock::time_point> paidUpAt_;  // When each will have a whole burst again.
};

}  // namespace fenkit
