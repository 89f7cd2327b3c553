#pragma once

#include <chrono>
#include <string>

namespace fenkit {

// With $FENKIT_TIMINGS set, prints "timing STAGE START SECONDS DETAIL" to stderr when it ends.
// The benchmark reads these lines.
class Stopwatch {
 public:
  explicit Stopwatch(const char* stage, std::string detail = "");
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch();

 private:
  const char* stage_;
  std::string detail_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace fenkit
