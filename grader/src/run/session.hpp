#pragma once

#include <memory>

#include "build/project.hpp"
#include "fenkit_protocol.hpp"
#include "run/outcome.hpp"

namespace fenkit {

struct Request {
  Strings words;  // A driver's function and its inputs, or a whole program's argv.
  bool wholeProgram = false;
  std::optional<std::string> input;  // For stdin. Without it, reading stdin fails the case.
};

// A built program waiting in a sandbox, ready to fork a fresh process for each job. It must live
// and die in one thread.
class Session {
 public:
  Session(Compiler& compiler, SharedExecutable executable, const CaseLimits& limits);
  ~Session();

  // Runs the requests in order in one new process, and stops after the first that does not finish
  // or when `seconds` are used up. Gives at least one outcome.
  std::vector<Outcome> runTogether(const std::vector<Request>& requests, bool mergeStreams,
                                   double seconds);

  const SharedExecutable& executable() const { return executable_; }

 private:
  struct Server;
  struct Packet;
  bool start();
  size_t sendJob(const std::vector<Request>& requests, bool mergeStreams);
  Packet receive();

  Compiler& compiler_;
  SharedExecutable executable_;
  CaseLimits limits_;
  std::unique_ptr<Server> server_;
};

}  // namespace fenkit
