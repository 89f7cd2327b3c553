#include "support/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <vector>

#include "support/files.hpp"

namespace fenkit {
namespace {

// First come, first served, so that work that was started first ends first.
struct TicketQueue {
  std::mutex mutex;
  std::condition_variable changed;
  size_t supply = coreCount();
  size_t asked = 0;
  size_t returned = 0;
};

TicketQueue& ticketQueue() {
  static TicketQueue queue;
  return queue;
}

}  // namespace

size_t coreCount() {
  const size_t chosen = std::strtoul(environment("FENKIT_JOBS").value_or("0").c_str(), nullptr, 10);
  if (chosen > 0) {
    return chosen;
  }
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<size_t>(CPU_COUNT(&cores))
                                                         : 1;
}

void forEachInParallel(size_t count, size_t threads, const std::function<void(size_t)>& work) {
  std::mutex mutex;
  size_t next = 0;
  std::exception_ptr failure;
  const auto takeWork = [&] {
    std::unique_lock lock(mutex);
    while (next < count && !failure) {
      const size_t index = next++;
      lock.unlock();
      try {
        work(index);
        lock.lock();
      } catch (...) {
        lock.lock();
        failure = failure ? failure : std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (size_t i = 1; i < std::min(threads, count); i++) {
      helpers.emplace_back(takeWork);
    }
    takeWork();
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

CoreTicket::CoreTicket() {
  TicketQueue& queue = ticketQueue();
  std::unique_lock lock(queue.mutex);
  const size_t number = queue.asked++;
  queue.changed.wait(lock, [&] { return number < queue.returned + queue.supply; });
}

CoreTicket::~CoreTicket() {
  TicketQueue& queue = ticketQueue();
  const std::lock_guard lock(queue.mutex);
  queue.returned++;
  queue.changed.notify_all();
}

void CoreTicket::setSupply(size_t tickets) {
  TicketQueue& queue = ticketQueue();
  const std::lock_guard lock(queue.mutex);
  queue.supply = std::max<size_t>(tickets, 1);
  queue.changed.notify_all();
}

}  // namespace fenkit
