#include "grade/endless_loops.hpp"

#include "judge/build_errors.hpp"

namespace fenkit {
namespace {

bool mayBeInLoop(const Verdict& verdict) {
  const Ending ending = verdict.outcome.ending;
  return ending == Ending::Timeout || ending == Ending::Flood || ending == Ending::Memory;
}

}  // namespace

void findEndlessLoop(Verdict& verdict, Batch batch, const Program& program,
                     const Submission& submission, Builder& builder) {
  if (!mayBeInLoop(verdict)) {
    return;
  }
  std::vector<SourceLine> loops;
  Submission marked = submission;
  marked.files = withLoopMarks(submission.files, loops);
  const Programs programs = builder.build({&program}, marked, {"-w"});
  const Executable& executable = *programs.at(program.name);
  if (!executable.built) {
    return;
  }
  const BuildTools& tools = builder.compiler().tools();
  CaseLimits limits = tools.assignment.limits;
  limits.caseSeconds /= 3;  // It is known not to finish.
  batch.mode.traceMarks = true;
  batch.withOrder = false;
  const Outcome outcome = Runner(tools.sandbox, executable.runnable, limits).run(batch)[0];
  if (isLimit(outcome.ending) && !outcome.marks.empty() && outcome.marks[0] < loops.size()) {
    const SourceLine& loop = loops[outcome.marks[0]];
    verdict.place = placeIn(submission.files, loop.file, loop.line);
    verdict.outcome.detail = "in a loop";
  }
}

void findEndlessLoop(ScoredStep& scored, const Plan& plan, const Submission& submission,
                     Builder& builder) {
  const auto verdict = std::ranges::find_if(scored.verdicts, mayBeInLoop);
  if (verdict != scored.verdicts.end() && scored.step->scoring != Scoring::Tests) {
    const std::string& own = verdict->test.kind().program;
    const Program& program = plan.assignment.program(own.empty() ? scored.step->program : own);
    findEndlessLoop(*verdict, batchOf({verdict->test}, *scored.step, program), program, submission,
                    builder);
  }
}

}  // namespace fenkit
