// The stage `run`: from a program and requests to outcomes. It is never told what is expected.
#pragma once

#include "assignment/fitted_cases.hpp"
#include "run/session.hpp"

namespace fenkit {

// Requests that share a process. They get a new one only after a crash.
struct Batch {
  std::vector<Request> requests;
  RunMode mode = {};
  bool withOrder = false;  // Run it again with stderr sent to stdout, for Outcome::both.
  bool apart = false;      // Each request is a batch of its own: see ProgramRunner.
};

Request requestFor(const Call& call, Strings inputs, const Program& program);
Request requestFor(const Case& test, const Program& program);
Batch batchOf(const std::vector<Case>& cases, const Step& step, const Program& program);

// It must live and die in one thread.
class Runner {
 public:
  Runner(const Sandbox& sandbox, const Runnable& program, const CaseLimits& limits)
      : sandbox_(sandbox), program_(program), limits_(limits) {}

  // One outcome for each request. After a limit is passed, the rest are Skipped. Each process
  // starts from the same clean state.
  std::vector<Outcome> run(const Batch& batch);

  // CPU and idle time, for all batches so far.
  double secondsUsed() const { return secondsUsed_; }

 private:
  std::vector<Outcome> runOnce(std::span<const Request> requests, const RunMode& mode);

  const Sandbox& sandbox_;
  const Runnable& program_;
  CaseLimits limits_;
  std::unique_ptr<Session> session_;
  double secondsUsed_ = 0;
};

}  // namespace fenkit
