#pragma once

#include "build/builder.hpp"
#include "run/runner.hpp"

namespace fenkit {

// Runs batches on built programs, by name. It must live and die in one thread.
class ProgramRunner {
 public:
  ProgramRunner(const Programs& programs, Builder& builder, const Sandbox& sandbox,
                const CaseLimits& limits)
      : programs_(programs), builder_(builder), sandbox_(sandbox), limits_(limits) {}

  // One with sandboxes of its own.
  ProgramRunner another(const CaseLimits& limits) const {
    return {programs_, builder_, sandbox_, limits};
  }

  // A program that does not start is at fault only if an empty one does. Else, a GraderFault.
  std::vector<Outcome> run(const std::string& program, Batch batch);

  // For programs with combined edits: the one that they are to run from now on, or 0.
  void selectEdit(size_t edit) { edit_ = edit; }
  size_t edit() const { return edit_; }

  bool has(const std::string& program) const { return programs_.at(program)->built; }
  double secondsUsed(const std::string& program) { return runnerOf(program).secondsUsed(); }

 private:
  std::vector<Outcome> runApart(const std::string& program, const Batch& batch);
  Runner& runnerOf(const std::string& program);

  const Programs& programs_;
  Builder& builder_;
  const Sandbox& sandbox_;
  CaseLimits limits_;
  size_t edit_ = 0;
  std::map<const Executable*, Runner> runners_;
};

}  // namespace fenkit
