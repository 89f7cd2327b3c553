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

// First come, first served, so that work that was started first ends first.
struct TicketQueue {
  std::mutex mutex;
  std::condition_variable changed;
  size_t supply = coreCount();
  size_t asked = 0;
  size_t returned = 0;

  void setSupply(size_t tickets) {
    const std::lock_guard lock(mutex);
    supply = tickets;
    changed.notify_all();
  }
};

namespace {

thread_local Job* currentJob = nullptr;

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
  const auto takeWork = [&, job = currentJob] {
    currentJob = job;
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

Job::Job(size_t cores) : tickets_(std::make_shared<TicketQueue>()) {
  setCores(cores);
}

void Job::run(const std::function<void()>& work) {
  Job* const outer = std::exchange(currentJob, this);
  try {
    work();
  } catch (...) {
    currentJob = outer;
    throw;
  }
  currentJob = outer;
}

void Job::setCores(size_t cores) {
  tickets_->setSupply(cores);
}

void Job::stop() {
  const std::lock_guard lock(tickets_->mutex);
  stopped_ = true;
  tickets_->changed.notify_all();
}

bool Job::currentIsStopped() {
  return currentJob != nullptr && currentJob->stopped_;
}

CoreTicket::CoreTicket() : queue_(currentJob != nullptr ? *currentJob->tickets_ : ticketQueue()) {
  std::unique_lock lock(queue_.mutex);
  const size_t number = queue_.asked++;
  // A stopped job goes on to its next throwIfInterrupted(), which comes before any process starts.
  queue_.changed.wait(
      lock, [&] { return number < queue_.returned + queue_.supply || Job::currentIsStopped(); });
}

CoreTicket::~CoreTicket() {
  const std::lock_guard lock(queue_.mutex);
  queue_.returned++;
  queue_.changed.notify_all();
}

size_t CoreTicket::unused() {
  TicketQueue& queue = currentJob != nullptr ? *currentJob->tickets_ : ticketQueue();
  const std::lock_guard lock(queue.mutex);
  return queue.supply - std::min(queue.supply, queue.asked - queue.returned);
}

void CoreTicket::setSupply(size_t tickets) {
  ticketQueue().setSupply(std::max<size_t>(tickets, 1));
}

}  // namespace fenkit
