#include "run/outcome.hpp"

#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "sandbox/runnable.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

constexpr size_t kReportBytes = 48'000;

struct ReportKind {
  Pattern pattern;  // Its groups, joined, are the detail.
  Ending ending;
};

const std::vector<ReportKind>& reportKinds() {
  static const std::vector<ReportKind> kinds = {
      {Pattern(R"(terminate called after throwing an instance of '.*bad_alloc')"), Ending::Memory},
      {Pattern(R"(terminate called after throwing an instance of '(.*)'\n(?:  what\(\):  (.*))?)"),
       Ending::Exception},
      {Pattern(R"((?:\n?=+\n)?==\d+==ERROR: LeakSanitizer)"), Ending::Leak},
      {Pattern(R"(terminate called (without an active exception))"), Ending::Crash},
      {Pattern(R"((?m)^.*: (Assertion .* failed)\.$)"), Ending::Crash},
      {Pattern(R"([^\s:]+:\d+:\d+: runtime error: (.*))"), Ending::Crash},
      {Pattern(
           R"(==\d+==ERROR: AddressSanitizer: (?:(requested allocation)|allocator is out|out.of))"),
       Ending::Memory},
      {Pattern(R"((?:AddressSanitizer:DEADLYSIGNAL\n)?(?:=+\n)?==\d+==ERROR: AddressSanitizer: )"
               R"((attempting [\w-]+|[\w-]+))"),
       Ending::Crash},
  };
  return kinds;
}

// Addresses differ from run to run, and a record must not.
std::string steadyDetail(std::string_view text) {
  static const Pattern address("0x[0-9a-f]{6,}");
  return address.replace(text.substr(0, text.find('\n')), "0x...").substr(0, 300);
}

Strings stackIn(const std::string& report) {
  static const Pattern frame(R"(^\s+#(\d+) (0x[0-9a-f]+) +\((.*)\+0x)");
  Strings addresses;
  for (const std::string& line : splitLines(report)) {
    const std::optional<Strings> parts = frame.search(line);
    if (parts && (*parts)[3].ends_with("/program") && addresses.size() < 60) {
      addresses.push_back((*parts)[2]);
    }
    if (!addresses.empty() && !parts) {
      break;
    }
  }
  return addresses;
}

// Where the stack runs out is chance, so only the calls that go round and round tell of the cause.
Strings recursionIn(const Strings& stack) {
  Strings repeated;
  for (const std::string& address : stack) {
    if (std::count(stack.begin(), stack.end(), address) > 1) {
      addOnce(repeated, address);
    }
  }
  std::sort(repeated.begin(), repeated.end());
  return repeated.empty() ? stack : repeated;
}

}  // namespace

const char* nameOf(Ending ending) {
  const char* const names[] = {"finished",     "exception",   "crash",       "exit",
                               "reads-input",  "leak",        "not-built",   "timeout",
                               "step-timeout", "reads-input", "not-started", "stalled",
                               "flood",        "memory",      "processes",   "skipped"};
  return names[static_cast<size_t>(ending)];
}

void tidyException(Outcome& outcome) {
  outcome.detail = steadyDetail(outcome.detail);
  if (outcome.detail.starts_with("std::bad_alloc")) {
    outcome.ending = Ending::Memory;
    outcome.detail = "";
  }
}

void explainDeath(int waitStatus, std::string& report, Outcome& outcome) {
  if (WIFSIGNALED(waitStatus)) {
    const int signal = WTERMSIG(waitStatus);
    outcome.ending = signal == SIGXFSZ   ? Ending::Flood
                     : signal == SIGXCPU ? Ending::Timeout
                                         : Ending::Crash;
    const char* const name = sigabbrev_np(signal);
    outcome.detail = "signal " + (name != nullptr ? name : std::to_string(signal));
    return;
  }
  outcome.ending = Ending::Exit;
  outcome.detail = std::to_string(WEXITSTATUS(waitStatus));
  if (WEXITSTATUS(waitStatus) != kSanitizerExitCode) {
    return;
  }
  const size_t tailStart = report.size() - std::min(report.size(), kReportBytes);
  const std::string tail = report.substr(tailStart);
  for (const ReportKind& kind : reportKinds()) {
    if (std::optional<Strings> parts = kind.pattern.search(tail)) {
      const size_t start = tail.find(parts->front());
      parts->erase(parts->begin());
      std::erase(*parts, "");
      outcome.ending = kind.ending;
      outcome.detail = steadyDetail(join(*parts, ": "));
      outcome.stack = stackIn(tail.substr(start));
      if (outcome.detail == "stack-overflow") {
        outcome.stack = recursionIn(outcome.stack);
      }
      report.resize(tailStart + start);
      return;
    }
  }
}

}  // namespace fenkit
