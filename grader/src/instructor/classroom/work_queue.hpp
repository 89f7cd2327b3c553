// Shares the cores among students: first come, first served, and one piece of work for each.
//
// Work that overruns its allowance, as an endless loop does, moves to a slow lane, where it holds
// up only other slow work. A search uses only what the checks leave.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <list>
#include <optional>
#include <string>
#include <thread>

#include "support/parallel.hpp"

namespace fenkit {

enum class Lane { Quick, Slow, Search };

struct QueuePlace {
  Lane lane;
  size_t number;  // 1 for the next to start in its lane; 0 once it runs.
};

class WorkQueue {
 public:
  using Clock = std::chrono::steady_clock;

  // The allowance grows on a machine where most work takes longer.
  WorkQueue(size_t cores, Clock::duration leastAllowance);

  // Waits for the owner's turn, and calls `work` on this thread. That may be stopped by
  // Interrupted, and called again. Returns false if the owner's next work took its place.
  bool run(const std::string& owner, Lane lane, const std::function<void()>& work);
  void cancel(const std::string& owner);

  std::optional<QueuePlace> placeOf(const std::string& owner);
  size_t waiting();

 private:
  struct Entry {
    std::string owner;
    Lane lane;
    std::shared_ptr<Job> job = nullptr;  // Set while it is its turn.
    Clock::time_point started = {};
    bool replaced = false;
  };

  std::list<Entry*>::iterator find(const std::string& owner);
  void enter(Entry& entry);
  std::list<Entry*>::iterator evict(std::list<Entry*>::iterator entry);
  size_t count(Lane lane, bool running) const;
  Clock::duration allowance() const;
  void reschedule();
  void moveOverdueAside(Clock::time_point startedBefore);
  void startNext(Lane lane, size_t slots);
  void shareCores(Clock::time_point overdueBefore);

  const size_t cores_;
  const size_t slots_;
  const Clock::duration leastAllowance_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Entry*> entries_;  // In order of arrival.
  std::deque<Clock::duration> recentDurations_;
  std::jthread ticker_;
};

}  // namespace fenkit
