// Part of the harness. What programs seed their random numbers with is the same in each job.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>

namespace fenkit::repeatable_seeds {

// A job's process goes by this number, which is above any that Linux gives.
constexpr pid_t kJobProcess = 5'000'000;
inline pid_t realJobProcess = -1;

inline pid_t asShown(long process) {
  return process == realJobProcess ? kJobProcess : static_cast<pid_t>(process);
}

inline uint32_t next() {
  static uint64_t state = 0;
  state = state * 6364136223846793005U + 1442695040888963407U;  // Knuth's generator.
  return static_cast<uint32_t>(state >> 32U);
}

}  // namespace fenkit::repeatable_seeds

// NOLINTBEGIN(misc-definitions-in-headers): these take the place of the libraries' own.
extern "C" {

// What std::random_device calls.
uint32_t fenkitRandomDevice(void* /*device*/) __asm__("_ZNSt13random_device9_M_getvalEv");
uint32_t fenkitRandomDevice(void* /*device*/) {
  return fenkit::repeatable_seeds::next();
}

ssize_t getrandom(void* buffer, size_t size, unsigned /*flags*/) {
  for (size_t i = 0; i < size; i++) {
    static_cast<unsigned char*>(buffer)[i] = fenkit::repeatable_seeds::next() & 0xffU;
  }
  return static_cast<ssize_t>(size);
}

int getentropy(void* buffer, size_t size) {
  getrandom(buffer, size, 0);
  return 0;
}

uint32_t arc4random() noexcept {
  return fenkit::repeatable_seeds::next();
}

pid_t getpid() noexcept {
  return fenkit::repeatable_seeds::asShown(syscall(SYS_getpid));
}

pid_t getppid() noexcept {
  return fenkit::repeatable_seeds::asShown(syscall(SYS_getppid));
}

int kill(pid_t process, int signal) noexcept {
  using namespace fenkit::repeatable_seeds;
  return static_cast<int>(
      syscall(SYS_kill, process == kJobProcess ? realJobProcess : process, signal));
}
}
// NOLINTEND(misc-definitions-in-headers)
