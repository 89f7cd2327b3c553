#include "run/session.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "fenkit_protocol.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

using protocol::Answer;
using protocol::Event;

constexpr size_t kMaxCasesBytes = size_t{1} << 20;
constexpr size_t kAnswersFull = size_t{4} << 20;
constexpr size_t kStartOfOutput = 400;

Descriptor memoryFile(int flags) {
  Descriptor file(memfd_create("fenkit", MFD_CLOEXEC));
  if (!file || fcntl(file.get(), F_SETFL, flags) != 0) {
    failWithErrno("make a file in memory");
  }
  return file;
}

// Past `bytes`, the file has zeros up to `size`.
void refill(const Descriptor& file, std::string_view bytes, size_t size = 0) {
  if (ftruncate(file.get(), 0) != 0 || ftruncate(file.get(), static_cast<off_t>(size)) != 0 ||
      pwrite(file.get(), bytes.data(), bytes.size(), 0) < 0 ||
      lseek(file.get(), 0, SEEK_SET) != 0) {
    failWithErrno("write a file in memory");
  }
}

Ending endingFor(Breach breach) {
  switch (breach) {
    case Breach::Cpu:
      return Ending::Timeout;
    case Breach::Idle:
      return Ending::Stalled;
    case Breach::TotalTime:
      return Ending::StepTimeout;
    case Breach::Memory:
      return Ending::Memory;
    case Breach::Processes:
      return Ending::Processes;
    default:
      return Ending::Flood;
  }
}

// Return addresses, moved back into their calls. The program is not position-independent, so its
// own are the low ones.
Strings addressesIn(std::string_view bytes) {
  Strings addresses;
  for (uintptr_t address = 0; bytes.size() >= sizeof address; bytes.remove_prefix(sizeof address)) {
    std::memcpy(&address, bytes.data(), sizeof address);
    if (address < 0x7000'0000 && addresses.size() < protocol::kMaxStack) {
      addresses.push_back(fmt::format("{:#x}", address - 1));
    }
  }
  return addresses;
}

// The line of /proc/vmstat that counts the kernel's kills for lack of memory.
std::string memoryKills() {
  const std::string counts = tryReadFile("/proc/vmstat").value_or("");
  const size_t start = std::min(counts.find("oom_kill "), counts.size());
  return counts.substr(start, counts.find('\n', start) - start);
}

}  // namespace

struct Session::End {
  Breach breach = Breach::None;
  std::optional<Event> event;  // Nothing after a breach, or if the server itself has died.
  bool killed = false;         // By SIGKILL, as the kernel tells it.
};

Session::Session(const Sandbox& sandbox, const Runnable& program, const CaseLimits& limits)
    : limits_(limits),
      outputBytes_(limits.outputKilobytes << 10U),
      memoryBytes_(kAnswersFull + 2 * outputBytes_ + 2 * protocol::kMaxAnswerBytes),
      workspace_(sandbox),
      in_(memoryFile(0)),
      out_(memoryFile(O_APPEND)),
      err_(memoryFile(O_APPEND)),
      memory_(memoryFile(0)) {
  const Stopwatch stopwatch("start");
  program.installIn(workspace_);
  cleanState_ = workspace_.state();
  refill(memory_, "", memoryBytes_);
  Strings variables = program.environment;
  // Symbols are bound once, here, rather than again in each fork.
  append(variables, {std::string(protocol::kSwitch) + "=1", "LD_BIND_NOW=1"});
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    failWithErrno("make a socket");
  }
  socket_ = Descriptor(ends[0]);
  {
    const Descriptor theirs(ends[1]);
    const Launch what{{"./program"},
                      variables,
                      {in_.get(), out_.get(), err_.get(), theirs.get(), memory_.get()},
                      0,
                      3 * limits.stepSeconds};
    process_.emplace(workspace_, what,
                     Limits{limits.caseSeconds, limits.caseSeconds, limits.memoryMegabytes << 20U,
                            outputBytes_});
  }
  const End greeting = waitForEnd();
  if (!greeting.event || greeting.event->kind != Event::kReady) {
    process_.reset();
  }
}

// Returns how many of the requests fitted into the job.
size_t Session::writeJob(std::span<const Request* const> requests, const RunMode& mode) {
  std::string bytes(sizeof(protocol::Job), '\0');
  size_t count = 0;
  for (; count < (mode.wholeProgram ? 1 : requests.size()) && bytes.size() < kMaxCasesBytes;
       count++) {
    bytes.append(reinterpret_cast<const char*>(&requests[count]->edit), sizeof(Request::edit));
    bytes += static_cast<char>(requests[count]->words.size());
    for (const std::string& word : requests[count]->words) {
      bytes.append(word.c_str(), word.size() + 1);
    }
  }
  if (bytes.size() > kAnswersFull) {
    throw UsageError(fmt::format("An input is longer than {} MB.", kMaxCasesBytes >> 20U));
  }
  casesEnd_ = bytes.size();
  const protocol::Job job{
      mode.wholeProgram,
      mode.mergeStreams,
      mode.wholeRun,
      mode.traceThrows,
      mode.traceMarks,
      requests.front()->edit,
      static_cast<uint32_t>(mode.keepsAllOutput ? outputBytes_ : kStartOfOutput),
      static_cast<uint32_t>(limits_.caseSeconds * 1000),
      static_cast<uint32_t>(casesEnd_),
      static_cast<uint32_t>(casesEnd_),
      kAnswersFull};
  std::memcpy(bytes.data(), &job, sizeof job);
  refill(memory_, bytes, memoryBytes_);
  refill(in_, requests.front()->input.value_or("\n"));
  refill(out_, "");
  refill(err_, "");
  return count;
}

// All that is read from the shared memory may be anything: the submission can write to it.
size_t Session::answersEnd() const {
  uint32_t end = 0;
  if (pread(memory_.get(), &end, sizeof end, offsetof(protocol::Job, answersEnd)) < 0) {
    failWithErrno("read a file in memory");
  }
  return std::clamp<size_t>(end, casesEnd_, memoryBytes_);
}

std::vector<Outcome> Session::readAnswers(size_t most) const {
  std::string bytes(answersEnd() - casesEnd_, '\0');
  if (pread(memory_.get(), bytes.data(), bytes.size(), static_cast<off_t>(casesEnd_)) < 0) {
    failWithErrno("read a file in memory");
  }
  std::vector<Outcome> outcomes;
  outcomes.reserve(most);
  for (size_t at = 0; outcomes.size() < most && at + sizeof(Answer) <= bytes.size();) {
    Answer answer{};
    std::memcpy(&answer, &bytes[at], sizeof answer);
    at += sizeof answer;
    Outcome& outcome = outcomes.emplace_back();
    outcome.ending = answer.readInput != 0 ? Ending::ReadsInput
                     : answer.threw != 0   ? Ending::Exception
                                           : Ending::Finished;
    std::string stack;
    std::string* const parts[] = {answer.threw != 0 ? &outcome.detail : &outcome.answer,
                                  &outcome.out, &outcome.err, &stack};
    for (size_t part = 0; part < Answer::kParts; part++) {
      if (answer.sizes[part] > 0) {
        at += parts[part]->assign(bytes, at, answer.sizes[part]).size();
      }
    }
    if (!stack.empty()) {
      outcome.stack = addressesIn(stack);
    }
    if (answer.threw != 0) {
      tidyException(outcome);
    }
  }
  return outcomes;
}

std::vector<size_t> Session::readMarks() const {
  std::string flags(protocol::kMarks, '\0');
  if (pread(memory_.get(), flags.data(), flags.size(),
            static_cast<off_t>(memoryBytes_ - flags.size())) < 0) {
    failWithErrno("read a file in memory");
  }
  std::vector<size_t> marks;
  for (size_t mark = 0; mark < flags.size(); mark++) {
    if (flags[mark] != 0) {
      marks.push_back(mark);
    }
  }
  return marks;
}

Session::End Session::waitForEnd() {
  End end;
  end.breach = process_->waitToRead(socket_.get(), [&] { return answersEnd(); });
  if (end.breach != Breach::None) {
    return end;
  }
  Event event{};
  if (recv(socket_.get(), &event, sizeof event, MSG_DONTWAIT) == sizeof event) {
    end.event = event;
    end.killed = event.waitStatus == SIGKILL && process_->hasKilledMember();
  } else {
    end.killed = process_->exitCodeSoon() == 128 + SIGKILL;
  }
  return end;
}

Outcome Session::outcomeOfEnd(const End& end, const Request& request, const RunMode& mode) const {
  Outcome outcome;
  outcome.out = readAll(out_);
  outcome.err = readAll(err_);
  if (end.breach != Breach::None) {
    outcome.ending = endingFor(end.breach);
  } else if (!end.event) {
    outcome.ending = Ending::Crash;
    outcome.detail = "it killed its own sandbox";
  } else if (end.event->kind != Event::kEnded) {
    outcome.ending = Ending::NotStarted;
  } else {
    explainDeath(end.event->waitStatus, mode.mergeStreams ? outcome.out : outcome.err, outcome);
  }
  if (mode.wholeProgram && !mode.wholeRun && outcome.ending == Ending::Exit) {
    outcome.ending = Ending::Finished;
    outcome.answer = "exit status " + outcome.detail;
  }
  if (lseek(in_.get(), 0, SEEK_CUR) > 0 && !request.input) {
    outcome.ending = isLimit(outcome.ending) ? Ending::ReadsForever : Ending::ReadsInput;
    outcome.detail = "";
  }
  if (isLimit(outcome.ending)) {
    outcome.out = outcome.err = "";  // How much got printed is a matter of timing.
  }
  return outcome;
}

std::vector<Outcome> Session::runTogether(std::span<const Request* const> requests,
                                          const RunMode& mode, double& secondsLeft) {
  if (!process_) {
    std::vector<Outcome> outcomes(1);
    outcomes[0].ending = Ending::NotStarted;
    outcomes[0].detail = trim(readAll(err_).substr(0, 600));
    return outcomes;
  }
  const bool filtered = !workspace_.sandbox().syscallFilter().empty();
  const std::string killsBefore = filtered ? "" : memoryKills();
  const CoreTicket ticket;
  const size_t count = writeJob(requests, mode);
  process_->restartClock(secondsLeft);
  send(socket_.get(), "j", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
  const End end = waitForEnd();
  secondsLeft -= process_->secondsUsed();
  // Without the filter, it could have sent that signal itself.
  if (end.killed && (filtered || memoryKills() != killsBefore)) {
    throw GraderFault("The machine killed a running program, perhaps for lack of memory.");
  }
  if (!end.event || end.event->kind != Event::kEnded || end.event->waitStatus == SIGKILL) {
    process_.reset();
  }

  std::vector<Outcome> outcomes = readAnswers(count);
  const bool gaveUp = process_ && end.event->waitStatus == 0 && !outcomes.empty() &&
                      (outcomes.back().ending == Ending::ReadsInput || answersEnd() > kAnswersFull);
  if (outcomes.size() < count && !gaveUp) {
    outcomes.push_back(outcomeOfEnd(end, *requests[outcomes.size()], mode));
  } else if (mode.wholeRun && !gaveUp && outcomes.back().finished()) {
    Outcome exit = outcomeOfEnd(end, *requests[count - 1], mode);
    exit.out.insert(0, outcomes.back().out);
    exit.err.insert(0, outcomes.back().err);
    exit.answer = outcomes.back().answer;
    exit.ending = exit.ending == Ending::Exit ? Ending::Finished : exit.ending;
    outcomes.back() = std::move(exit);
  }
  if (mode.traceMarks) {
    outcomes.back().marks = readMarks();
  }
  return outcomes;
}

}  // namespace fenkit
