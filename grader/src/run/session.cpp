#include "run/session.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstring>

#include "build/linker.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

using protocol::Event;

Descriptor memoryFile(int flags) {
  Descriptor file(memfd_create("fenkit", MFD_CLOEXEC));
  if (!file || fcntl(file.get(), F_SETFL, flags) != 0) {
    failWithErrno("make a file in memory");
  }
  return file;
}

void refill(const Descriptor& file, std::string_view bytes) {
  if (ftruncate(file.get(), 0) != 0 || pwrite(file.get(), bytes.data(), bytes.size(), 0) < 0 ||
      lseek(file.get(), 0, SEEK_SET) != 0) {
    failWithErrno("write a file in memory");
  }
}

// The offsets come from the submission's process, so they may be anything.
std::string slice(const std::string& text, size_t from, size_t to) {
  return from < to && from < text.size() ? text.substr(from, to - from) : "";
}

Ending endingFor(Breach breach) {
  switch (breach) {
    case Breach::Cpu:
      return Ending::Timeout;
    case Breach::Idle:
      return Ending::Stalled;
    case Breach::Memory:
      return Ending::Memory;
    case Breach::Processes:
      return Ending::Processes;
    case Breach::None:
      return Ending::Crash;
    default:
      return Ending::Flood;
  }
}

}  // namespace

struct Session::Server {
  explicit Server(const Sandbox& sandbox) : workspace(sandbox) {}

  Workspace workspace;
  Descriptor in = memoryFile(0);
  Descriptor out = memoryFile(O_APPEND);
  Descriptor err = memoryFile(O_APPEND);
  Descriptor socket;
  std::optional<Process> process;
};

struct Session::Packet {
  std::optional<Event> event;  // Nothing if the server has died, or passed a limit.
  std::string answer;
  Breach breach = Breach::None;
  double seconds = 0;
};

Session::Session(Compiler& compiler, SharedExecutable executable, const CaseLimits& limits)
    : compiler_(compiler), executable_(std::move(executable)), limits_(limits) {}

Session::~Session() = default;

bool Session::start() {
  const Stopwatch stopwatch("start");
  server_ = std::make_unique<Server>(compiler_.tools().sandbox);
  Strings variables = install(*executable_, compiler_, server_->workspace);
  // Symbols are bound once, here, rather than again in each fork.
  append(variables, {std::string(protocol::kSwitch) + "=1", "LD_BIND_NOW=1"});
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    failWithErrno("make a socket");
  }
  server_->socket = Descriptor(ends[0]);
  {
    const Descriptor theirs(ends[1]);
    const Launch what{{"./program"},
                      variables,
                      {server_->in.get(), server_->out.get(), server_->err.get(), theirs.get()},
                      0,
                      3 * limits_.stepSeconds};
    server_->process.emplace(
        server_->workspace, what,
        Limits{limits_.caseSeconds, limits_.caseSeconds, limits_.memoryMegabytes << 20U,
               limits_.outputKilobytes << 10U});
  }
  const Packet greeting = receive();
  return greeting.event && greeting.event->kind == Event::kReady;
}

Session::Packet Session::receive() {
  Packet packet;
  packet.breach = server_->process->waitToRead(server_->socket.get());
  packet.seconds = server_->process->restartClock();
  if (packet.breach == Breach::None) {
    char bytes[sizeof(Event) + protocol::kMaxAnswerBytes];
    const ssize_t size = recv(server_->socket.get(), bytes, sizeof bytes, MSG_DONTWAIT);
    if (size >= static_cast<ssize_t>(sizeof(Event))) {
      std::memcpy(&packet.event.emplace(), bytes, sizeof(Event));
      packet.answer.assign(bytes + sizeof(Event), bytes + size);
    }
  }
  return packet;
}

// Returns how many of the requests fitted into the job.
size_t Session::sendJob(const std::vector<Request>& requests, bool mergeStreams) {
  const bool wholeProgram = requests.front().wholeProgram;
  std::string job = {wholeProgram ? protocol::kProgram : protocol::kCalls,
                     static_cast<char>(mergeStreams)};
  size_t count = 0;
  for (const Request& request : requests) {
    const std::string words = join(request.words, std::string(1, '\0')) + '\0';
    if (job.size() + words.size() >= protocol::kMaxJobBytes || (wholeProgram && count == 1)) {
      break;
    }
    job += static_cast<char>(request.words.size()) + words;
    count++;
  }
  if (count == 0) {
    throw GraderFault("An input is longer than " + std::to_string(protocol::kMaxJobBytes) +
                      " bytes.");
  }
  refill(server_->in, requests.front().input.value_or("\n"));
  refill(server_->out, "");
  refill(server_->err, "");
  send(server_->socket.get(), job.data(), job.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  return count;
}

std::vector<Outcome> Session::runTogether(const std::vector<Request>& requests, bool mergeStreams,
                                          double seconds) {
  if (!server_ && !start()) {
    // No code of the student's has run yet. Only a program too large to load is their doing.
    const std::string report = trim(readAll(server_->err).substr(0, 600));
    server_.reset();
    if (!contains(report, "Shadow memory range interleaves")) {
      throw GraderFault("A compiled program does not start on this machine. " + report);
    }
    std::vector<Outcome> outcomes(1);
    outcomes[0].ending = Ending::Memory;
    return outcomes;
  }
  const CoreTicket ticket;
  const size_t count = sendJob(requests, mergeStreams);
  std::vector<Packet> answers;
  Packet last = receive();
  for (; last.event && last.event->kind == Event::kAnswered && answers.size() < count;
       last = receive()) {
    seconds -= last.seconds;
    answers.push_back(last);
    if (seconds < 0 || last.event->inputRead != 0) {
      break;
    }
  }
  if (last.event && last.event->kind == Event::kCannotFork) {
    throw GraderFault("This machine cannot start another process.");
  }
  const bool ended = last.event && last.event->kind == Event::kEnded;
  const bool cutShort = !answers.empty() && (seconds < 0 || answers.back().event->inputRead != 0);
  const std::string printed[2] = {readAll(server_->out), readAll(server_->err)};
  const bool inputRead = lseek(server_->in.get(), 0, SEEK_CUR) > 0;
  if (!ended) {
    server_.reset();
  }

  std::vector<Outcome> outcomes;
  uint32_t from[2] = {0, 0};
  for (const Packet& packet : answers) {
    Outcome& outcome = outcomes.emplace_back();
    outcome.ending = packet.event->inputRead != 0 ? Ending::ReadsInput : Ending::Finished;
    outcome.answer = packet.answer;
    outcome.seconds = packet.seconds;
    for (const size_t stream : {0U, 1U}) {
      (stream == 0 ? outcome.out : outcome.err) =
          slice(printed[stream], std::max(from[stream], packet.event->judgedFrom[stream]),
                packet.event->end[stream]);
      from[stream] = packet.event->end[stream];
    }
  }
  if (answers.size() < count && !cutShort) {
    Outcome& outcome = outcomes.emplace_back();
    outcome.out = slice(printed[0], from[0], printed[0].size());
    outcome.err = slice(printed[1], from[1], printed[1].size());
    outcome.seconds = last.seconds;
    if (ended) {
      explainDeath(last.event->waitStatus, mergeStreams ? outcome.out : outcome.err, outcome);
    } else {
      outcome.ending = endingFor(last.breach);
      outcome.detail = last.breach == Breach::None ? "it killed its own sandbox" : "";
    }
    if (requests.front().wholeProgram && outcome.ending == Ending::Exit) {
      outcome.ending = Ending::Finished;
    }
    if (inputRead && !requests.front().input) {
      outcome.detail = isLimit(outcome.ending) ? "reads-input" : "";
      outcome.ending = isLimit(outcome.ending) ? Ending::Stalled : Ending::ReadsInput;
    }
    if (isLimit(outcome.ending)) {
      outcome.out = outcome.err = "";  // How much got printed is a matter of timing.
    }
  }
  return outcomes;
}

}  // namespace fenkit
