#include "instructor/classroom/throttle.hpp"

namespace fenkit {

bool Throttle::admits(const std::string& caller, double cost, Clock::time_point now) {
  constexpr size_t kMostCallers = 2 * kMostStudents;
  const auto timeFor = [&](double count) {
    return std::chrono::round<Clock::duration>(
        std::chrono::duration<double>(count / rate_.perSecond));
  };
  const std::lock_guard lock(mutex_);
  if (paidUpAt_.size() >= kMostCallers) {
    std::erase_if(paidUpAt_, [&](const auto& entry) { return entry.second <= now; });
  }
  // Someone with a great many addresses gets one allowance for all the rest of them.
  const bool hasOwn = paidUpAt_.size() < kMostCallers || paidUpAt_.contains(caller);
  Clock::time_point& paidUpAt = paidUpAt_[hasOwn ? caller : ""];
  if (paidUpAt > now + timeFor(rate_.burst - 1)) {
    return false;
  }
  paidUpAt = std::max(paidUpAt, now) + timeFor(cost);
  return true;
}

}  // namespace fenkit
