// Builds the programs in which many edits are combined. What they show is only a hint: an edit
// counts once it has been made to the real files and graded.
#pragma once

#include "grade/grader.hpp"
#include "grade/program_runner.hpp"
#include "mend/edit_combiner.hpp"

namespace fenkit {

// A case, and the step that it belongs to.
struct StepCase {
  const StepPlan* step;
  Case test;
  size_t edit = 0;  // Otherwise the one that the runner has selected.
};

using StepCases = std::vector<StepCase>;

// Which of the combiner's marks were run.
using Coverage = std::set<size_t>;

class CombinedProgram {
 public:
  // Edits that do not compile are left out of `alternatives`.
  CombinedProgram(Grader& grader, const std::vector<const StepGroup*>& stepGroups,
                  Submission submission, const EditCombiner& combiner,
                  std::map<size_t, Alternative> alternatives);

  // If not, the code is of a kind in which edits cannot be combined.
  bool isBuilt() const { return !programs_.empty(); }
  bool has(size_t edit) const { return alternatives_.contains(edit); }

  // It must live and die in one thread.
  ProgramRunner runner(const CaseLimits& limits) const;

  // These run the edit that `runner` has selected. StepCases share a process where they can.
  std::vector<Verdict> run(ProgramRunner& runner, const StepCases& cases) const;
  Coverage coverage(ProgramRunner& runner, const StepCases& cases) const;

 private:
  std::vector<Outcome> outcomesOf(ProgramRunner& runner, const StepCases& cases,
                                  bool withMarks) const;

  Grader& grader_;
  std::map<size_t, Alternative> alternatives_;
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
