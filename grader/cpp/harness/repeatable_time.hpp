// Part of the harness. Each job finds the same time on the clock, which then moves only when it is
// read or slept on. A sleep within a case's allowance returns at once, and one past it never
// returns. So neither the day nor a busy machine changes what a program does.
#pragma once

#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <ctime>

// From glibc 2.32 on.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" __attribute__((weak)) char __libc_single_threaded;

namespace fenkit::repeatable_time {

constexpr long long kSecond = 1'000'000'000;
constexpr time_t kNoonOfAMonday = 1'704'110'400;  // 1 January 2024.

// In nanoseconds.
inline long long allowance = -1;  // Outside a job, time is real.
inline long long passed = 0;

inline bool hasThreads() {
  return &__libc_single_threaded != nullptr && __libc_single_threaded == 0;
}

inline void allowSleep(long long milliseconds) {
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
  passed += wanted;
  return 0;
}

inline timespec now(clockid_t clock) {
  timespec start{clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ? kNoonOfAMonday : 0, 0};
  // Threads wait for each other until a time that the kernel's clock must reach.
  if (allowance < 0 || hasThreads()) {
    syscall(SYS_clock_gettime, clock, &start);
  } else {
    passed += 1000;
  }
  const long long nanoseconds = start.tv_nsec + passed;
  return {start.tv_sec + nanoseconds / kSecond, nanoseconds % kSecond};
}

}  // namespace fenkit::repeatable_time

// NOLINTBEGIN(misc-definitions-in-headers): these take the place of the C library's.
extern "C" int nanosleep(const timespec* time, timespec* /*left*/) {
  return fenkit::repeatable_time::sleepFor(*time);
}

extern "C" int usleep(useconds_t microseconds) {
  return fenkit::repeatable_time::sleepFor(
      {microseconds / 1'000'000, microseconds % 1'000'000 * 1000L});
}

extern "C" unsigned sleep(unsigned seconds) {
  return static_cast<unsigned>(fenkit::repeatable_time::sleepFor({seconds, 0}));
}

extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  *time = fenkit::repeatable_time::now(clock);
  return 0;
}

extern "C" int timespec_get(timespec* time, int base) noexcept {
  *time = fenkit::repeatable_time::now(CLOCK_REALTIME);
  return base;
}

// Older C libraries declare it with another type for the zone.
extern "C" int fenkitTimeOfDay(timeval* time, void* /*zone*/) __asm__("gettimeofday");
extern "C" int fenkitTimeOfDay(timeval* time, void* /*zone*/) {
  const timespec now = fenkit::repeatable_time::now(CLOCK_REALTIME);
  *time = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

extern "C" time_t time(time_t* copy) noexcept {
  const time_t now = fenkit::repeatable_time::now(CLOCK_REALTIME).tv_sec;
  return copy != nullptr ? *copy = now : now;
}

extern "C" clock_t clock() noexcept {
  const timespec now = fenkit::repeatable_time::now(CLOCK_PROCESS_CPUTIME_ID);
  return now.tv_sec * CLOCKS_PER_SEC + now.tv_nsec / 1000;
}
// NOLINTEND(misc-definitions-in-headers)
