#include "run/runner.hpp"

#include "intake/file_names.hpp"
#include "support/stopwatch.hpp"

namespace fenkit {
namespace {

bool sameBehaviour(const Outcome& one, const Outcome& other) {
  return one.ending == other.ending && one.answer == other.answer && one.out == other.out &&
         one.err == other.err;
}

// Nothing if cases that share a process turn out to affect each other.
std::optional<std::vector<Outcome>> runOnce(Session& session, const Series& series, Sharing sharing,
                                            bool mergeStreams) {
  const std::vector<Request>& requests = series.requests;
  std::vector<Outcome> outcomes;
  double secondsLeft = series.seconds;
  std::vector<size_t> doubtful;  // They failed after others had run in their process.
  std::optional<Ending> toConfirm;
  while (outcomes.size() < requests.size() &&
         (outcomes.empty() || !isLimit(outcomes.back().ending))) {
    const auto next = requests.begin() + static_cast<ptrdiff_t>(outcomes.size());
    std::vector<Outcome> batch = session.runTogether(
        {next, sharing == Sharing::Alone ? next + 1 : requests.end()}, mergeStreams, secondsLeft);
    // The limit on output is for a whole process, so passing it says nothing about one case.
    if (toConfirm && toConfirm != Ending::Flood && toConfirm != batch.front().ending) {
      return std::nullopt;
    }
    toConfirm.reset();
    if (sharing == Sharing::AsIfAlone && batch.size() > 1 && !batch.back().finished()) {
      toConfirm = batch.back().ending;
      batch.pop_back();  // It runs again, as the first of the next process.
    }
    for (size_t i = 0; i < batch.size(); i++) {
      if (sharing == Sharing::AsIfAlone && i > 0 && !series.passes(outcomes.size(), batch[i])) {
        doubtful.push_back(outcomes.size());
      }
      secondsLeft -= batch[i].seconds;
      outcomes.push_back(std::move(batch[i]));
    }
    if (secondsLeft < 0 && !isLimit(outcomes.back().ending)) {
      outcomes.back() = Outcome();
      outcomes.back().ending = Ending::Timeout;
      outcomes.back().detail = "step";
    }
  }
  for (const size_t index : doubtful) {
    if (outcomes[index].finished() &&
        !sameBehaviour(outcomes[index],
                       session.runTogether({requests[index]}, mergeStreams, series.seconds)[0])) {
      return std::nullopt;
    }
  }
  outcomes.resize(requests.size());
  return outcomes;
}

}  // namespace

Request requestFor(const Case& test, const Call& call, const Program& program) {
  Request request;
  request.wholeProgram = program.driver.empty();
  request.words = {request.wholeProgram ? "./" + program.name : call.function};
  if (call.inputOnStdin && request.wholeProgram) {
    request.input = test.inputs.front() + "\n";
  } else {
    append(request.words, test.inputs);
  }
  return request;
}

std::vector<Outcome> runSeries(Session& session, const Series& series) {
  const Sharing sharing =
      series.withOrder && series.sharing == Sharing::AsIfAlone ? Sharing::Alone : series.sharing;
  std::optional<std::vector<Outcome>> outcomes = runOnce(session, series, sharing, false);
  if (!outcomes) {
    outcomes = runOnce(session, series, Sharing::Alone, false);
  }
  if (series.withOrder) {
    Series again = series;
    again.requests.resize(
        static_cast<size_t>(std::find_if(outcomes->begin(), outcomes->end(),
                                         [](const Outcome& each) { return isLimit(each.ending); }) -
                            outcomes->begin()));
    const std::vector<Outcome> merged = *runOnce(session, again, sharing, true);
    for (size_t i = 0; i < merged.size(); i++) {
      (*outcomes)[i].both = merged[i].out;
    }
  }
  return std::move(*outcomes);
}

std::optional<std::pair<std::string, size_t>> findLine(Compiler& compiler,
                                                       const Executable& executable,
                                                       const Strings& stack, const Files& files) {
  const std::optional<fs::path> tool = findProgram("addr2line");
  if (stack.empty() || !tool) {
    return std::nullopt;
  }
  const Stopwatch stopwatch("find-line");
  const Workspace workspace(compiler.tools().sandbox);
  workspace.add("program", executable.bytes);
  Strings command = {*tool, "-e", "program"};
  append(command, stack);
  static const Pattern place(R"(^(?!.*/include/)(.*):(\d{1,9})\b)");
  for (const std::string& line : splitLines(runToEnd(workspace, command, kToolLimits).output)) {
    const std::optional<Strings> parts = place.search(line);
    if (parts && files.contains(baseName((*parts)[1])) && (*parts)[2] != "0") {
      return std::pair(baseName((*parts)[1]), std::stoul((*parts)[2]));
    }
  }
  return std::nullopt;
}

}  // namespace fenkit
