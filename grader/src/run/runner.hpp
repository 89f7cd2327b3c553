#pragma once

#include <functional>

#include "assignment/assignment.hpp"
#include "run/session.hpp"

namespace fenkit {

Request requestFor(const Case& test, const Call& call, const Program& program);

enum class Sharing {
  Alone,       // A process for each case. This defines the right result.
  AsIfAlone,   // Many cases to a process, while that gives the same result.
  OneProcess,  // In order in one process, with a new one only after a crash.
};

struct Series {
  std::vector<Request> requests;
  Sharing sharing = Sharing::Alone;
  bool withOrder = false;                                    // Also fill in Outcome::both.
  double seconds = 0;                                        // For all of it.
  std::function<bool(size_t index, const Outcome&)> passes;  // For AsIfAlone.
};

// One outcome for each request. After a limit is passed, the rest are Skipped.
std::vector<Outcome> runSeries(Session& session, const Series& series);

// The innermost of `stack` that lies in one of `files`, as {file, line}.
std::optional<std::pair<std::string, size_t>> findLine(Compiler& compiler,
                                                       const Executable& executable,
                                                       const Strings& stack, const Files& files);

}  // namespace fenkit
