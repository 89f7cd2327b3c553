#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>

namespace fenkit {

// $FENKIT_JOBS, or the number of cores that this process may use.
size_t coreCount();

// Calls work(0) to work(count - 1), starting them in order, on up to `threads` threads. After an
// exception no more are started, and it is thrown again here.
void forEachInParallel(size_t count, size_t threads, const std::function<void(size_t)>& work);

struct TicketQueue;

// Work that another thread can slow down or stop. Its CoreTickets come from a supply of its own.
class Job {
 public:
  explicit Job(size_t cores);

  // Calls `work` as this job. The threads of forEachInParallel() belong to it too.
  void run(const std::function<void()>& work);
  // With 0, it pauses once its running processes have ended.
  void setCores(size_t cores);
  // Makes throwIfInterrupted() throw in its threads.
  void stop();

  static bool currentIsStopped();

 private:
  friend class CoreTicket;
  std::shared_ptr<TicketQueue> tickets_;
  std::atomic<bool> stopped_ = false;
};

// While it lives, it adds up how long its thread holds cores, with the threads that
// forEachInParallel() starts from there. Waiting for one does not count.
class CoreMeter {
 public:
  CoreMeter();
  CoreMeter(const CoreMeter&) = delete;
  CoreMeter& operator=(const CoreMeter&) = delete;
  ~CoreMeter();

  double seconds() const { return static_cast<double>(microseconds_) / 1e6; }

 private:
  friend class CoreTicket;
  CoreMeter* outer_;
  std::atomic<int64_t> microseconds_ = 0;
};

// Holds one of the cores while a compiler or a submission runs, which bounds memory however many
// threads there are. Wait for nothing else while you hold it.
class CoreTicket {
 public:
  CoreTicket();
  CoreTicket(const CoreTicket&) = delete;
  CoreTicket& operator=(const CoreTicket&) = delete;
  ~CoreTicket();

  // coreCount() at first.
  static void setSupply(size_t tickets);

 private:
  TicketQueue& queue_;
  std::chrono::steady_clock::time_point taken_;
};

}  // namespace fenkit
