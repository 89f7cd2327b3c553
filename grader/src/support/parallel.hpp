#pragma once

#include <cstddef>
#include <functional>

namespace fenkit {

// $FENKIT_JOBS, or the number of cores that this process may use.
size_t coreCount();

// Calls work(0) to work(count - 1), starting them in order, on up to `threads` threads. After an
// exception no more are started, and it is thrown again here.
void forEachInParallel(size_t count, size_t threads, const std::function<void(size_t)>& work);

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
};

}  // namespace fenkit
