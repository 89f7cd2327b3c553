// Mends code that builds, but crashes, hangs or gives a wrong result.
#include "mend/leads.hpp"
#include "mend/search.hpp"

namespace fenkit {

std::optional<GradedDraft> mendBehaviour(Search& search, const GradedDraft& now) {
  const SourceFiles files = search.sources(now.draft);
  const Leads leads = leadsFromFailures(now.record, files);
  Changes changes =
      changesIn(files, usualSlips(), cluesFromFailures(now.record), Purpose::Behaviour);
  std::stable_sort(changes.begin(), changes.end(), [&](const Change& one, const Change& other) {
    return leads.rankOf(one) < leads.rankOf(other);
  });
  for (size_t i = 0; i < changes.size() && search.grades.take(1) > 0; i++) {
    GradedDraft next = search.grade(now.draft.with(changes[i]));
    if (next.draft.edits().size() <= kMaxEdits && next.record.score > now.record.score &&
        finishesSomething(now.record, next.record)) {
      return next;
    }
  }
  return std::nullopt;
}

}  // namespace fenkit
