// Mends code that does not compile or link, an error at a time. Each try is a compile.
#include <tuple>

#include "mend/leads.hpp"
#include "mend/search.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

constexpr size_t kTriesAtOnce = 2;
constexpr size_t kTriesForAnError = 14;
constexpr size_t kTriesForALaterError = 6;  // The edit before it may have been a wrong turn.
constexpr size_t kTriesAfterOneBuilds = 4;

Changes fixItsFor(const BuildError& error, const SourceFiles& files) {
  static const Pattern fixIt(
      R"re((?m)^fix-it:"(?:\./)?([^"]+)":\{(\d{1,6}):(\d{1,6})-\2:(\d{1,6})\}:"(.*)"$)re");
  static const Pattern escape(R"(\\(["\\]))");
  Changes changes;
  for (const std::vector<Span>& match : fixIt.findAll(error.fullText)) {
    const auto part = [&](size_t group) { return match[group].of(error.fullText); };
    const size_t line = std::stoul(part(2));
    const size_t from = std::stoul(part(3));
    const size_t to = std::stoul(part(4));
    for (const SourceFile& file : files) {
      if (file.name != part(1) || line < 1 || line > file.lineCount() || from < 1 || to < from ||
          to > file.line(line).size + 1) {
        continue;
      }
      const std::string text = escape.replace(replaceAll(part(5), "\\n", "\n"), "$1");
      // A guess at a name is often wild: "did you mean 'wcsstr'?"
      if (std::optional<Change> change = changeAt(file, {file.line(line).at + from - 1, to - from},
                                                  text, usualSlips().fixIt, to > from ? 2 : 1)) {
        change->anywhere = text.starts_with('#');
        changes.push_back(std::move(*change));
      }
    }
  }
  return changes;
}

std::vector<std::pair<Draft, int>> draftsFor(Search& search, const Draft& draft,
                                             const BuildError& error) {
  const SourceFiles files = search.sources(draft);
  const Clues clues = cluesFromError(error, search.grader().plan().assignment);
  const Leads leads = leadsFromError(error, clues, files);
  Changes changes = changesIn(files, usualSlips(), clues, Purpose::Build);
  // Asking for them costs a compile, which a sure edit can do without.
  if (std::none_of(changes.begin(), changes.end(),
                   [&](const Change& change) { return leads.rankOf(change) <= 1; })) {
    append(changes,
           fixItsFor(search.buildError(draft, {"-fdiagnostics-parseable-fixits"}).value_or(error),
                     files));
  }
  std::erase_if(changes, [&](const Change& change) {
    return change.cost > 0 && !change.anywhere &&
           leads.distanceOf(change.file, change.line) == Leads::kFar;
  });
  const auto order = [&](const Change& change) {
    const SourceFile& file = fileNamed(files, change.file);
    const bool isNear = file.name == error.place.file && error.place.line <= file.lineCount();
    const size_t caret = isNear ? file.line(error.place.line).at + error.place.column : 0;
    const size_t gap = std::max(caret, change.span.at) - std::min(caret, change.span.end());
    return std::tuple(leads.rankOf(change), !isNear, gap < 2 + change.span.size ? 0 : gap);
  };
  std::stable_sort(changes.begin(), changes.end(), [&](const Change& one, const Change& other) {
    return order(one) < order(other);
  });
  std::vector<std::pair<Draft, int>> drafts;
  std::vector<Files> seen;
  for (size_t i = 0; i < changes.size() && drafts.size() < kTriesForAnError; i++) {
    Draft next = draft.with(changes[i]);
    const size_t known = seen.size();
    addOnce(seen, next.submission().files);
    if (seen.size() > known && next.edits().size() <= kMaxEdits) {
      drafts.emplace_back(std::move(next), changes[i].cost);
    }
  }
  return drafts;
}

size_t errorCount(const BuildError& error) {
  static const Pattern each(": (?:fatal )?error: |undefined reference|multiple definition");
  return each.findAll(error.fullText).size();
}

// One error can hide others, so a likely edit need only move the first error on.
bool isProgress(const BuildError& before, const BuildError& after, int cost) {
  const bool isOther = after.message != before.message || after.place.line > before.place.line + 1;
  const bool isLater =
      after.place.file != before.place.file || after.place.line > before.place.line + 1;
  return cost < kCostOfDropping &&
         ((errorCount(after) < errorCount(before) && (isOther || isLater)) ||
          (cost == 0 && isOther) || (cost == 1 && isOther && isLater));
}

struct Unbuilt {
  Draft draft;
  BuildError error;
};

std::optional<GradedDraft> mendErrors(Search& search, const Unbuilt& now, size_t depth) {
  const std::vector<std::pair<Draft, int>> drafts = draftsFor(search, now.draft, now.error);
  std::optional<GradedDraft> best;
  size_t end = std::min(drafts.size(), depth == 0 ? kTriesForAnError : kTriesForALaterError);
  for (size_t first = 0; first < end && !search.isSpent(); first += kTriesAtOnce) {
    std::vector<std::optional<BuildError>> errors(
        search.builds.take(std::min(kTriesAtOnce, end - first)));
    forEachInParallel(errors.size(), errors.size(),
                      [&](size_t i) { errors[i] = search.buildError(drafts[first + i].first); });
    std::optional<Unbuilt> nearer;
    for (size_t i = 0; i < errors.size(); i++) {
      const auto& [draft, cost] = drafts[first + i];
      if (errors[i]) {
        if (isProgress(now.error, *errors[i], cost) &&
            (!nearer || errorCount(*errors[i]) < errorCount(nearer->error))) {
          nearer = {draft, *errors[i]};
        }
      } else if (search.grades.take(1) > 0) {
        GradedDraft built = search.grade(draft);
        if (built.record.score == built.record.maxScore) {
          return built;
        }
        if (cost < kCostOfDropping && firstBuildError(built.record) == nullptr &&
            (!best || built.record.score > best->record.score)) {
          best = std::move(built);
          end = std::min(end, first + kTriesAfterOneBuilds);
        }
      }
    }
    if (nearer && !best && depth < kMaxEdits) {
      if (std::optional<GradedDraft> built = mendErrors(search, *nearer, depth + 1)) {
        return built;
      }
    }
  }
  return best;
}

}  // namespace

std::optional<GradedDraft> mendBuild(Search& search, const GradedDraft& now) {
  return mendErrors(search, {now.draft, *firstBuildError(now.record)}, 0);
}

}  // namespace fenkit
