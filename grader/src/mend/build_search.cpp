// Mends code that does not compile or link, an error at a time. Each try is a compile.
#include <tuple>

#include "build/diagnostics.hpp"
#include "mend/clues.hpp"
#include "mend/search.hpp"

namespace fenkit {
namespace {

constexpr size_t kTriesForAnError = 12;
constexpr size_t kTriesForALaterError = 6;  // The edit before it may have been a wrong turn.
constexpr size_t kTriesAfterOneBuilds = 3;

bool isOfTheLinker(const BuildError& error) {
  return error.message.starts_with("undefined reference") ||
         error.message.starts_with("multiple definition");
}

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
      if (std::optional<Change> change =
              changeAt(file, {file.line(line).at + from - 1, to - from}, text,
                       usualSlips().named("fix-it"), to > from ? 2 : 1)) {
        change->anywhere = text.starts_with('#');
        change->changesLogic = to > from && !wordsIn(text).empty();
        if (!switchesCodeOff(file, *change)) {
          changes.push_back(std::move(*change));
        }
      }
    }
  }
  return changes;
}

struct Attempt {
  EditedWork work;
  Change change;
  int rank = 0;
};

// The likeliest first.
Changes changesFor(const Search& search, const EditedWork& work, const BuildError& error,
                   const SourceFiles& files, const Clues& clues) {
  Changes changes = braceChanges(files);
  append(changes, movesIn(files, clues));
  append(changes, changesIn(files, usualSlips(), clues, Purpose::Build));
  // Asking for them costs a compile, which a sure edit can do without.
  if (!isOfTheLinker(error) && std::ranges::none_of(changes, [&](const Change& each) {
        return rankOf(each, clues.distances) <= 1;
      })) {
    append(changes,
           fixItsFor(search.buildError(work, {"-fdiagnostics-parseable-fixits"}).value_or(error),
                     files));
  }
  std::erase_if(changes, [&](const Change& change) {
    return change.cost > 0 && !change.anywhere &&
           distanceOf(change, clues.distances) == LineDistances::kFar;
  });
  const auto order = [&](const Change& change) {
    const bool isNear = change.file == error.place.file;
    const size_t caret =
        fileNamed(files, change.file).offsetAt(error.place.line, error.place.column + 1);
    const size_t gap = std::max(caret, change.span.at) - std::min(caret, change.span.end());
    return std::tuple(rankOf(change, clues.distances), distanceOf(change, clues.distances),
                      change.elsewhere.empty(), !isNear, gap < 2 + change.span.size ? 0 : gap);
  };
  std::ranges::stable_sort(
      changes, [&](const Change& one, const Change& other) { return order(one) < order(other); });
  return changes;
}

std::vector<Attempt> attemptsFor(const Search& search, const EditedWork& work,
                                 const BuildError& error) {
  const SourceFiles files = search.sources(work);
  const Clues clues = cluesFromError(error, search.grader().plan().assignment, files);
  const size_t most = work.editCount() == 0 ? kTriesForAnError : kTriesForALaterError;
  std::vector<Attempt> attempts;
  std::set<Files> seen;
  for (const Change& change : changesFor(search, work, error, files, clues)) {
    if (attempts.size() == most) {
      break;
    }
    EditedWork next = work.with(change);
    if (search.couldGain(next.editCount()) && seen.insert(next.submission().files).second) {
      attempts.push_back({std::move(next), change, rankOf(change, clues.distances)});
    }
  }
  return attempts;
}

// One error can hide others, so a likely edit need only move the first error on.
bool isProgress(const BuildError& before, const BuildError& after, const Change& change) {
  const size_t sameLine = before.place.line + (contains(change.text, "\n") ? 1 : 0);
  const bool isLater = after.place.file != before.place.file || after.place.line > sameLine;
  const bool isOther = after.message != before.message || isLater;
  const bool stopsCompiling = isOfTheLinker(before) && !isOfTheLinker(after);
  return !change.changesLogic && isOther && !stopsCompiling &&
         (errorCount(after.fullText) < errorCount(before.fullText) || change.cost == 0 ||
          (change.cost == 1 && isLater));
}

// No small edit makes code of a sentence.
bool isInProse(const BuildError& error) {
  static const Pattern words(R"(^\s*(?:[A-Za-z][a-z']*,? +){4}[^;{(]*$)");
  return words.foundIn(error.place.text);
}

// Nor does one finish a statement at which a file ends.
bool isWhereItBreaksOff(const BuildError& error, const SourceFile& file) {
  const size_t last = file.code.find_last_not_of(" \n");
  return !file.outline.functions.empty() && !file.outline.functions.back().body.isWhole &&
         file.outline.functions.back().body.span.end() > last &&
         !contains(";}", file.code.substr(last, 1)) && error.place.file == file.name &&
         error.place.line >= file.lineAt(last);
}

}  // namespace

std::optional<GradedWork> mendBuild(Search& search, const EditedWork& work,
                                    const BuildError& error) {
  if (isInProse(error) || std::ranges::any_of(search.sources(work), [&](const SourceFile& file) {
        return isWhereItBreaksOff(error, file);
      })) {
    return std::nullopt;
  }
  std::optional<GradedWork> best;
  // An edit that is about as likely as one that builds may score more.
  int lastRank = std::numeric_limits<int>::max();
  Budget rivals(kTriesAfterOneBuilds);
  for (const Attempt& attempt : attemptsFor(search, work, error)) {
    if (attempt.rank > lastRank || (best && rivals.take(1) == 0) || search.builds.take(1) == 0) {
      break;
    }
    if (const std::optional<BuildError> next = search.buildError(attempt.work)) {
      if (best || !isProgress(error, *next, attempt.change)) {
        continue;
      }
      if (attempt.work.editCount() > search.partlyMended.size()) {
        search.partlyMended.push_back(attempt.work);
      }
      if ((best = mendBuild(search, attempt.work, *next))) {
        break;
      }
    } else if (search.grades.take(1) > 0) {
      GradedWork built = search.grade(attempt.work);
      if (built.isPerfect()) {
        return built;
      }
      // A guess at what was meant is believed only if it makes everything pass.
      if (!attempt.change.changesLogic && (!best || built.record.score > best->record.score)) {
        best = std::move(built);
        lastRank = std::min(lastRank, attempt.rank + (attempt.rank > 0 ? 1 : 0));
      }
    }
  }
  return best;
}

}  // namespace fenkit
