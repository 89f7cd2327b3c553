#include "support/stopwatch.hpp"

#include <cstdio>

#include "support/files.hpp"

namespace fenkit {

Stopwatch::Stopwatch(const char* stage, std::string detail)
    : stage_(stage), detail_(std::move(detail)) {}

Stopwatch::~Stopwatch() {
  static const bool wanted = environment("FENKIT_TIMINGS").has_value();
  static const auto first = start_;
  if (wanted) {
    using Seconds = std::chrono::duration<double>;
    std::fprintf(stderr, "timing %s %.4f %.4f %s\n", stage_, Seconds(start_ - first).count(),
                 Seconds(std::chrono::steady_clock::now() - start_).count(), detail_.c_str());
  }
}

}  // namespace fenkit
