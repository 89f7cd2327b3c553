#pragma once

#include <span>

#include "assignment/assignment.hpp"
#include "run/outcome.hpp"
#include "sandbox/process.hpp"
#include "sandbox/runnable.hpp"

namespace fenkit {

struct Request {
  Strings words;  // A driver's function and its inputs, or a whole program's argv.
  std::optional<std::string> input = {};  // For stdin. Without it, reading stdin fails the case.
  const void* family = nullptr;           // After two crashes in one, the rest of it are skipped.
  std::string program = {};               // With Batch::apart, if it is not the batch's.
  uint32_t edit = 0;                      // Which of a program's combined edits to run.
};

struct RunMode {
  bool wholeProgram = false;
  bool wholeRun = false;  // What is printed before main() and after it belongs to the cases too.
  bool mergeStreams = false;
  bool traceThrows = false;
  bool keepsAllOutput = true;  // Otherwise just its start.
  bool traceMarks = false;     // For a program with combined edits.
};

// A built program waiting in a sandbox, ready to fork a fresh process for each job. It must live
// and die in one thread.
class Session {
 public:
  Session(const Sandbox& sandbox, const Runnable& program, const CaseLimits& limits);

  // Runs requests in order in one new process, for as long as that lives and `secondsLeft` last.
  // Gives at least one outcome. Throws a GraderFault if the machine kills the process.
  std::vector<Outcome> runTogether(std::span<const Request* const> requests, const RunMode& mode,
                                   double& secondsLeft);

  // Is all as it was at the start?
  bool isClean() const { return process_ && workspace_.state() == cleanState_; }

 private:
  struct End;
  size_t writeJob(std::span<const Request* const> requests, const RunMode& mode);
  size_t answersEnd() const;
  End waitForEnd();
  std::vector<Outcome> readAnswers(size_t most) const;
  std::vector<size_t> readMarks() const;
  Outcome outcomeOfEnd(const End& end, const Request& request, const RunMode& mode) const;

  CaseLimits limits_;
  size_t outputBytes_;
  size_t memoryBytes_;
  size_t casesEnd_ = 0;
  Workspace workspace_;
  std::string cleanState_;
  Descriptor in_;
  Descriptor out_;
  Descriptor err_;
  Descriptor memory_;
  Descriptor socket_;
  std::optional<Process> process_;
};

}  // namespace fenkit
