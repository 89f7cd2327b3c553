#include "support/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

std::atomic<int> caughtSignal{0};

}  // namespace

void catchInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int number) { caughtSignal = number; };
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(number, &action, &before);
    if (number == SIGHUP && before.sa_handler == SIG_IGN) {
      sigaction(number, &before, nullptr);  // Started by nohup.
    }
  }
}

void throwIfInterrupted() {
  if (caughtSignal != 0 || Job::currentIsStopped()) {
    throw Interrupted{caughtSignal};
  }
}

}  // namespace fenkit
