// Builds the programs that many edits are woven into. What they show is only a lead: an edit
// counts once it has been made to the real files and graded.
#pragma once

#include "grade/grader.hpp"
#include "grade/program_runner.hpp"
#include "mend/weave.hpp"

namespace fenkit {

// A case, and the step that it belongs to.
struct Probe {
  const StepPlan* step;
  Case test;
};

using Probes = std::vector<Probe>;

// Which of the weaver's marks were run.
using Coverage = std::set<size_t>;

class Sifter {
 public:
  // Edits that do not compile are left out of `seats`.
  Sifter(Grader& grader, const std::vector<const StepGroup*>& stepGroups, Submission submission,
         const Weaver& weaver, std::map<size_t, Seat> seats);

  // If not, the code is of a kind that cannot be woven.
  bool isBuilt() const { return !programs_.empty(); }
  bool has(size_t edit) const { return seats_.contains(edit); }

  // It must live and die in one thread.
  ProgramRunner runner(const CaseLimits& limits) const;

  // These run the edit that `runner` obeys. Probes share a process where they can.
  std::vector<Verdict> run(ProgramRunner& runner, const Probes& probes) const;
  Coverage coverage(ProgramRunner& runner, const Probes& probes) const;

 private:
  std::vector<Outcome> outcomesOf(ProgramRunner& runner, const Probes& probes,
                                  bool withMarks) const;

  Grader& grader_;
  std::map<size_t, Seat> seats_;
  Programs programs_;
};

// Up to `most` of them, evenly spread, with the first and the last.
template <typename Item>
std::vector<Item> spreadOver(const std::vector<Item>& items, size_t most) {
  std::vector<Item> chosen;
  for (size_t i = 0; i < std::min(most, items.size()); i++) {
    chosen.push_back(
        items[items.size() <= most || i == 0 ? i : i * (items.size() - 1) / (most - 1)]);
  }
  return chosen;
}

}  // namespace fenkit
