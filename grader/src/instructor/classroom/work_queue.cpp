#include "instructor/classroom/work_queue.hpp"

#include <algorithm>
#include <vector>

#include "support/errors.hpp"

namespace fenkit {
namespace {

constexpr std::chrono::milliseconds kQueueTick{50};
constexpr size_t kDurationsKept = 15;
constexpr size_t kMostCoresOfAJob = 4;

}  // namespace

WorkQueue::WorkQueue(size_t cores, Clock::duration leastAllowance)
    : cores_(cores),
      slots_(std::max<size_t>(cores, 2)),
      leastAllowance_(leastAllowance),
      recentDurations_(kDurationsKept),
      ticker_([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          std::this_thread::sleep_for(kQueueTick);
          const std::lock_guard lock(mutex_);
          reschedule();
        }
      }) {}

bool WorkQueue::run(const std::string& owner, Lane lane, const std::function<void()>& work) {
  Entry entry{owner, lane};
  std::unique_lock lock(mutex_);
  enter(entry);
  while (true) {
    changed_.wait(lock, [&] { return entry.job || entry.replaced; });
    if (entry.replaced) {
      return false;
    }
    const std::shared_ptr<Job> job = entry.job;
    std::exception_ptr failure;
    bool stopped = false;
    lock.unlock();
    try {
      job->run(work);
    } catch (const Interrupted& interrupted) {
      stopped = interrupted.signal == 0;
      failure = std::current_exception();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (!stopped) {
      if (lane == Lane::Quick) {
        recentDurations_.pop_front();
        recentDurations_.push_back(Clock::now() - entry.started);
      }
      entries_.remove(&entry);
      reschedule();
      if (failure) {
        std::rethrow_exception(failure);
      }
      return true;
    }
  }
}

void WorkQueue::cancel(const std::string& owner) {
  const std::lock_guard lock(mutex_);
  if (const auto entry = find(owner); entry != entries_.end()) {
    evict(entry);
  }
}

std::optional<QueuePlace> WorkQueue::placeOf(const std::string& owner) {
  const std::lock_guard lock(mutex_);
  const auto entry = find(owner);
  if (entry == entries_.end()) {
    return std::nullopt;
  }
  const Lane lane = (*entry)->lane;
  const auto ahead = std::count_if(entries_.begin(), entry, [&](const Entry* other) {
    return other->lane == lane && !other->job;
  });
  return QueuePlace{lane, (*entry)->job ? 0 : static_cast<size_t>(ahead) + 1};
}

size_t WorkQueue::waiting() {
  const std::lock_guard lock(mutex_);
  return count(Lane::Quick, false) + count(Lane::Slow, false) + count(Lane::Search, false);
}

std::list<WorkQueue::Entry*>::iterator WorkQueue::find(const std::string& owner) {
  return std::ranges::find_if(entries_, [&](const Entry* entry) { return entry->owner == owner; });
}

// Asking again while waiting keeps the place. After a turn, it is the back of the queue.
void WorkQueue::enter(Entry& entry) {
  auto place = entries_.end();
  if (const auto earlier = find(entry.owner); earlier != entries_.end()) {
    const bool keepsPlace = !(*earlier)->job && (*earlier)->lane == entry.lane;
    const auto next = evict(earlier);
    place = keepsPlace ? next : place;
  }
  entries_.insert(place, &entry);
  reschedule();
}

std::list<WorkQueue::Entry*>::iterator WorkQueue::evict(std::list<Entry*>::iterator entry) {
  (*entry)->replaced = true;
  if ((*entry)->job) {
    (*entry)->job->stop();
  }
  changed_.notify_all();
  return entries_.erase(entry);
}

size_t WorkQueue::count(Lane lane, bool running) const {
  return static_cast<size_t>(std::ranges::count_if(entries_, [&](const Entry* each) {
    return each->lane == lane && (each->job != nullptr) == running;
  }));
}

WorkQueue::Clock::duration WorkQueue::allowance() const {
  std::vector<Clock::duration> durations(recentDurations_.begin(), recentDurations_.end());
  std::sort(durations.begin(), durations.end());
  return std::clamp(3 * durations[kDurationsKept / 2], leastAllowance_, 5 * leastAllowance_);
}

void WorkQueue::reschedule() {
  if (entries_.empty()) {
    return;
  }
  const Clock::time_point overdueBefore = Clock::now() - allowance();
  moveOverdueAside(overdueBefore);
  startNext(Lane::Quick, slots_);
  startNext(Lane::Slow, slots_);
  if (count(Lane::Quick, false) == 0) {
    startNext(Lane::Search, slots_ / 2);
  }
  shareCores(overdueBefore);
}

// With the slow lane full, it is stopped and starts again there. The cache keeps what it had done.
void WorkQueue::moveOverdueAside(Clock::time_point startedBefore) {
  for (Entry* entry : entries_) {
    if (entry->lane != Lane::Quick || !entry->job || entry->started > startedBefore) {
      continue;
    }
    if (count(Lane::Slow, true) < slots_ && count(Lane::Slow, false) == 0) {
      entry->lane = Lane::Slow;
    } else if (count(Lane::Quick, false) > 0) {
      entry->lane = Lane::Slow;
      std::exchange(entry->job, nullptr)->stop();
    }
  }
}

void WorkQueue::startNext(Lane lane, size_t slots) {
  size_t running = count(lane, true);
  for (Entry* entry : entries_) {
    if (running < slots && entry->lane == lane && !entry->job) {
      entry->job = std::make_shared<Job>(0);
      entry->started = Clock::now();
      running++;
      changed_.notify_all();
    }
  }
}

// Overdue work pauses no one: it may be waiting for something that a paused job is building.
void WorkQueue::shareCores(Clock::time_point overdueBefore) {
  const auto isPressing = [&](const Entry* entry) {
    return entry->lane == Lane::Quick && (!entry->job || entry->started > overdueBefore);
  };
  const auto pressing = static_cast<size_t>(std::ranges::count_if(entries_, isPressing));
  const bool coresAreBusy = 2 * pressing >= cores_;
  const size_t fullShare = std::min(cores_, kMostCoresOfAJob);
  size_t slowJobs = 0;
  for (const Entry* entry : entries_) {
    if (!entry->job) {
      continue;
    }
    const bool pauses = coresAreBusy && (entry->lane == Lane::Search ||
                                         (entry->lane == Lane::Slow && ++slowJobs > slots_ / 2));
    entry->job->setCores(isPressing(entry) || entries_.size() == 1 ? fullShare : pauses ? 0 : 1);
  }
}

}  // namespace fenkit
