#include "regex_lab.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/regex.hpp>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

namespace demo {
namespace {

constexpr rlim_t kPatternCpuSeconds = 1;

// Memory that a forked child writes and its parent reads. It starts as zeros.
template <typename T>
class SharedArray {
 public:
  explicit SharedArray(std::size_t count)
      : bytes(count * sizeof(T)),
        memory(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) {
    if (memory == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr): the macro's own cast.
      throw std::system_error(errno, std::generic_category(), "Cannot try the pattern");
    }
  }
  SharedArray(const SharedArray&) = delete;
  SharedArray& operator=(const SharedArray&) = delete;
  ~SharedArray() { munmap(memory, bytes); }

  T& operator[](std::size_t i) const { return static_cast<T*>(memory)[i]; }

 private:
  std::size_t bytes;
  void* memory;
};

struct ChildReport {
  enum { kRanAway, kMalformed, kFinished } ending;
  std::size_t errorByte;
  std::array<char, 256> error;
};

struct ChildMatch {
  bool isFound;
  Span span;
};

void matchAll(const std::string& pattern, const std::vector<LabValue>& values, RegexCall call,
              ChildReport& report, const SharedArray<ChildMatch>& matches) {
  boost::regex regex;
  try {
    regex.assign(pattern);
  } catch (const boost::regex_error& error) {
    std::snprintf(report.error.data(), report.error.size(), "%s", error.what());
    report.errorByte = static_cast<std::size_t>(error.position());
    report.ending = ChildReport::kMalformed;
    return;
  }
  boost::smatch match;
  for (std::size_t i = 0; i < values.size(); i++) {
    const std::string& text = values[i].text;
    if (call == RegexCall::kMatch ? boost::regex_match(text, match, regex)
                                  : boost::regex_search(text, match, regex)) {
      matches[i] = {true,
                    {static_cast<std::size_t>(match[0].first - text.begin()),
                     static_cast<std::size_t>(match[0].second - text.begin())}};
    }
  }
  report.ending = ChildReport::kFinished;
}

// Boost bounds one match but not thousands of them, and a thread cannot be stopped.
template <typename Work>
void runInLimitedChild(const Work& work) {
  const pid_t child = fork();
  if (child < 0) {
    throw std::system_error(errno, std::generic_category(), "Cannot try the pattern");
  }
  if (child == 0) {
    const rlimit cpu{kPatternCpuSeconds, kPatternCpuSeconds};
    setrlimit(RLIMIT_CPU, &cpu);
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
      work();
    } catch (const std::exception&) {
      _exit(1);
    }
    _exit(0);
  }
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::string sourceCodeHint(TextView pattern) {
  if (pattern.size() > 1 && pattern.front() == U'"' && pattern.back() == U'"') {
    return "Leave out the quotes: here they are part of the pattern.";
  }
  if (pattern.find(U"\\\\") != TextView::npos) {
    return "Type one backslash here, where a C++ string needs two.";
  }
  if (std::any_of(pattern.begin(), pattern.end(), isSpace)) {
    return "A space in a pattern must match a space, and no field has one.";
  }
  const auto foreign =
      std::find_if(pattern.begin(), pattern.end(), [](char32_t each) { return each > U'~'; });
  return foreign == pattern.end()
             ? ""
             : "The pattern has " + describe(*foreign) + ", and no field does.";
}

}  // namespace

LabResult tryPattern(TextView pattern, Field field, RegexCall call) {
  LabResult result;
  const std::vector<LabValue>& values = labValues(field);
  for (const LabValue& value : values) {
    result.trials.push_back({&value, std::nullopt});
  }
  if (pattern.size() > kLongestPattern) {
    result.problem =
        "The pattern is too long: the limit is " + counted(kLongestPattern, "character") + ".";
    return result;
  }
  result.hint = sourceCodeHint(pattern);
  const std::string bytes = toUtf8(pattern);
  const SharedArray<ChildReport> reports(1);
  const SharedArray<ChildMatch> matches(values.size());
  ChildReport& report = reports[0];
  runInLimitedChild([&] { matchAll(bytes, values, call, report, matches); });

  if (report.ending == ChildReport::kRanAway) {
    result.problem =
        "This pattern runs away, so it was stopped. Look for a repeat inside a repeat.";
  } else if (report.ending == ChildReport::kMalformed) {
    // Boost goes on to quote the pattern, which the page marks by itself.
    const std::string error = report.error.data();
    result.problem = "Boost.Regex says: " +
                     printable(trim(decode(error.substr(0, error.find("The error occurred")))));
    std::size_t at = 0;
    while (at < pattern.size() && toUtf8(pattern.substr(0, at + 1)).size() <= report.errorByte) {
      at++;
    }
    result.problemAt = at;
  } else {
    for (std::size_t i = 0; i < values.size(); i++) {
      if (matches[i].isFound) {
        result.trials[i].match = matches[i].span;
      }
    }
  }
  return result;
}

}  // namespace demo
