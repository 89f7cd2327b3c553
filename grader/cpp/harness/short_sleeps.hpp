// Part of the harness. A sleep within a case's allowance returns at once and moves the clock on,
// and one past it never returns. So what a program sleeps is added up exactly, however busy the
// machine is, and costs the grader no time.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

namespace fenkit::short_sleeps {

constexpr long long kSecond = 1'000'000'000;

// In nanoseconds.
inline long long allowance = -1;  // Outside a job, sleeps are real.
inline long long skipped = 0;

inline void allow(long long milliseconds) {
  allowance = milliseconds * 1'000'000;
}

inline int sleepFor(const timespec& time) {
  if (allowance < 0) {
    return static_cast<int>(syscall(SYS_nanosleep, &time, nullptr));
  }
  const long long wanted =
      time.tv_sec > 3600 ? allowance + 1 : time.tv_sec * kSecond + time.tv_nsec;
  while (wanted > allowance) {
    pause();
  }
  allowance -= wanted;
  skipped += wanted;
  return 0;
}

}  // namespace fenkit::short_sleeps

// NOLINTBEGIN(misc-definitions-in-headers): these take the place of the C library's.
extern "C" int nanosleep(const timespec* time, timespec* /*left*/) {
  return fenkit::short_sleeps::sleepFor(*time);
}

extern "C" int usleep(useconds_t microseconds) {
  return fenkit::short_sleeps::sleepFor(
      {microseconds / 1'000'000, microseconds % 1'000'000 * 1000L});
}

extern "C" unsigned sleep(unsigned seconds) {
  return static_cast<unsigned>(fenkit::short_sleeps::sleepFor({seconds, 0}));
}

extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  using namespace fenkit::short_sleeps;
  const int result = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  if (result == 0 && (clock == CLOCK_MONOTONIC || clock == CLOCK_REALTIME)) {
    const long long nanoseconds = time->tv_nsec + skipped;
    *time = {time->tv_sec + nanoseconds / kSecond, nanoseconds % kSecond};
  }
  return result;
}
// NOLINTEND(misc-definitions-in-headers)
