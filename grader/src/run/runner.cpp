#include "run/runner.hpp"

namespace fenkit {
namespace {

// A crash costs as much time as a hundred cases.
constexpr int kCrashesPerFamily = 2;

bool endsItsProcess(Ending ending) {
  return ending != Ending::Finished && ending != Ending::Exception;
}

bool canAddUp(Ending ending) {
  return ending == Ending::Memory || ending == Ending::Flood || ending == Ending::Processes;
}

}  // namespace

Request requestFor(const Call& call, Strings inputs, const Program& program) {
  const bool wholeProgram = program.driver.empty();
  Request request{std::move(inputs)};
  if (call.inputOnStdin && wholeProgram) {
    request.input = join(std::exchange(request.words, {}), "\n") + "\n";
  }
  request.words.insert(request.words.begin(), wholeProgram ? "./" + program.name : call.function);
  return request;
}

Request requestFor(const Case& test, const Program& program) {
  const CaseGroup& group = test.kind();
  Request request{{"./program"}};
  if (test.call().kind == Call::Kind::Described) {
    request = requestFor(test.call(), test.inputs(), program);
  } else if (test.call().kind == Call::Kind::InputFile) {
    append(request.words, group.arguments);
    request.input = group.standardInput;
  } else {
    // An exception that escapes then ends the program, which shows the line that threw it.
    const std::string& name = group.inputs[0];
    const std::string typed = replaceAll(name, ".", "/*.");
    append(
        request.words,
        {"--gtest_catch_exceptions=0",
         "--gtest_filter=" +
             (group.hasInstances ? name + "/*:*/" + name + "/*:" + typed + ":*/" + typed : name)});
  }
  request.program = group.program;
  request.family = group.generated ? &group : nullptr;
  return request;
}

Batch batchOf(const std::vector<Case>& cases, const Step& step, const Program& program) {
  Batch batch;
  batch.mode.wholeProgram = program.driver.empty();
  batch.mode.wholeRun = batch.mode.wholeProgram ? !program.tests.empty() : step.wholeRun;
  batch.apart = step.runsEachCaseApart;
  batch.mode.keepsAllOutput = false;
  batch.requests.reserve(cases.size());
  for (const Case& test : cases) {
    const Call& call = test.call();
    batch.requests.push_back(requestFor(test, program));
    batch.mode.keepsAllOutput |= call.judged.size() > 1 || call.judged[0] != Channel::Answer;
    batch.withOrder |= call.judged.back() == Channel::Order;
  }
  return batch;
}

std::vector<Outcome> Runner::runOnce(std::span<const Request> requests, const RunMode& mode) {
  std::vector<Outcome> outcomes(requests.size());
  std::vector<const Request*> waiting;
  for (const Request& request : requests) {
    waiting.push_back(&request);
  }
  std::map<const void*, int> crashes;
  double secondsLeft = limits_.stepSeconds;
  Ending last = Ending::Finished;
  while (!waiting.empty() && !isLimit(last)) {
    if (!session_ || !session_->isClean()) {
      session_.reset();
      session_ = std::make_unique<Session>(sandbox_, program_, limits_);
    }
    std::vector<Outcome> done = session_->runTogether(waiting, mode, secondsLeft);
    // What earlier cases have leaked is no fault of this one, so it gets a process of its own.
    if (done.size() > 1 && canAddUp(done.back().ending) && !mode.wholeRun) {
      done.pop_back();
    }
    last = secondsLeft < 0 ? Ending::StepTimeout : done.back().ending;
    const void* const family = waiting[done.size() - 1]->family;
    for (size_t i = 0; i < done.size(); i++) {
      outcomes[static_cast<size_t>(waiting[i] - requests.data())] = std::move(done[i]);
    }
    waiting.erase(waiting.begin(), waiting.begin() + std::ssize(done));
    if (family != nullptr && endsItsProcess(last) && ++crashes[family] == kCrashesPerFamily) {
      std::erase_if(waiting, [&](const Request* request) { return request->family == family; });
    }
  }
  secondsUsed_ += limits_.stepSeconds - secondsLeft;
  if (last == Ending::StepTimeout) {
    outcomes.assign(requests.size(), Outcome());
    outcomes[0].ending = Ending::StepTimeout;
  }
  return outcomes;
}

std::vector<Outcome> Runner::run(const Batch& batch) {
  std::vector<Outcome> outcomes = runOnce(batch.requests, batch.mode);
  if (batch.withOrder) {
    const auto limit =
        std::ranges::find_if(outcomes, [](const Outcome& each) { return isLimit(each.ending); });
    RunMode merged = batch.mode;
    merged.mergeStreams = true;
    size_t index = 0;
    for (Outcome& again :
         runOnce({batch.requests.data(), static_cast<size_t>(limit - outcomes.begin())}, merged)) {
      outcomes[index++].both = std::move(again.out);
    }
  }
  return outcomes;
}

}  // namespace fenkit
