#pragma once

#include <atomic>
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
  // How many more could be had at once, right now.
  static size_t unused();

 private:
  TicketQueue& queue_;
};

}  // namespace fenkit
