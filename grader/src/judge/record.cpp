#include "judge/record.hpp"

#include <map>
#include <utility>

#include "support/errors.hpp"

namespace fenkit {
namespace {

constexpr int kResultFormat = 1;
const Strings kStatusNames = {"graded", "does_not_compile", "no_files", "refused", "grader_fault"};
const Strings kStepStatusNames = {"passed", "failed", "skipped"};

template <typename Enum>
Enum enumNamed(const Strings& names, const std::string& name) {
  return static_cast<Enum>(std::find(names.begin(), names.end() - 1, name) - names.begin());
}

// Writes a field of a const struct under its key, and reads that of any other. So one list of keys
// serves both ways.
template <typename Field>
void keyed(Json& json, const char* key, const Field& field) {
  json[key] = field;
}

template <typename Field>
void keyed(const Json& json, const char* key, Field& field) {
  if (json.contains(key) && !json[key].is_null()) {
    json[key].get_to(field);
  }
}

void placeKeys(auto& json, auto& place) {
  keyed(json, "file", place.file);
  keyed(json, "line", place.line);
  keyed(json, "column", place.column);
  keyed(json, "text", place.text);
}

void differenceKeys(auto& json, auto& difference) {
  keyed(json, "channel", difference.channel);
  keyed(json, "line", difference.line);
  keyed(json, "column", difference.column);
  keyed(json, "cut_before", difference.cutBefore);
  keyed(json, "cut_after", difference.cutAfter);
  keyed(json, "before", difference.before);
  keyed(json, "expected", difference.expected);
  keyed(json, "actual", difference.actual);
  keyed(json, "more_expected", difference.moreExpected);
  keyed(json, "more_actual", difference.moreActual);
  keyed(json, "nothing_printed", difference.nothingPrinted);
  keyed(json, "description", difference.description);
}

void failureKeys(auto& json, auto& failure) {
  keyed(json, "rule", failure.rule);
  keyed(json, "input", failure.input);
  keyed(json, "mark_start", failure.markStart);
  keyed(json, "mark_size", failure.markSize);
  keyed(json, "hidden", failure.hidden);
  keyed(json, "problem", failure.problem);
  keyed(json, "place", failure.place);
  keyed(json, "difference", failure.difference);
  keyed(json, "mistake", failure.mistake);
  keyed(json, "only_after_others", failure.onlyAfterOthers);
  keyed(json, "call", failure.call);
  keyed(json, "inputs", failure.inputs);
}

void buildErrorKeys(auto& json, auto& error) {
  keyed(json, "place", error.place);
  keyed(json, "message", error.message);
  keyed(json, "mistake", error.mistake.name);
  keyed(json, "explanation", error.mistake.explanation);
  keyed(json, "full_text", error.fullText);
}

void stepKeys(auto& json, auto& step, auto& status, auto& mistakes, auto& explanations) {
  keyed(json, "name", step.name);
  keyed(json, "status", status);
  keyed(json, "score", step.score);
  keyed(json, "max_score", step.maxScore);
  keyed(json, "extra_credit", step.extraCredit);
  keyed(json, "cases_passed", step.casesPassed);
  keyed(json, "cases_total", step.casesTotal);
  keyed(json, "summary", step.summary);
  keyed(json, "working", step.working);
  keyed(json, "mistakes", mistakes);
  keyed(json, "explanations", explanations);
  keyed(json, "failures", step.failures);
  keyed(json, "build_error", step.buildError);
  keyed(json, "source_bytes", step.sourceBytes);
}

void setAsideKeys(auto& json, auto& lines) {
  keyed(json, "file", lines.file);
  keyed(json, "first_line", lines.firstLine);
  keyed(json, "last_line", lines.lastLine);
}

void recordKeys(auto& json, auto& record, auto& status) {
  keyed(json, "status", status);
  keyed(json, "message", record.message);
  keyed(json, "score", record.score);
  keyed(json, "max_score", record.maxScore);
  keyed(json, "extra_credit", record.extraCredit);
  keyed(json, "steps", record.steps);
  keyed(json, "build_error", record.buildError);
  keyed(json, "set_aside", record.setAside);
  keyed(json, "first_to_mend", record.firstToMend);
  keyed(json, "repairs", record.repairs);
  keyed(json, "notes", record.notes);
  keyed(json, "instructor_notes", record.instructorNotes);
  keyed(json, "seed", record.seed);
  keyed(json, "strict", record.strict);
  keyed(json, "mend", record.mend);
}

}  // namespace

Record requireNoFault(Record record) {
  if (record.status == Status::GraderFault) {
    throw GraderFault(record.message);
  }
  return record;
}

const char* nameOf(Status status) {
  return kStatusNames[static_cast<size_t>(status)].c_str();
}

const char* nameOf(StepStatus status) {
  return kStepStatusNames[static_cast<size_t>(status)].c_str();
}

// NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses)
#define FENKIT_JSON_KEYS(Type, keys)             \
  void to_json(Json& json, const Type& item) {   \
    keys(json, item);                            \
  }                                              \
  void from_json(const Json& json, Type& item) { \
    keys(json, item);                            \
  }

FENKIT_JSON_KEYS(Difference, differenceKeys)
FENKIT_JSON_KEYS(SetAside, setAsideKeys)

void to_json(Json& json, const Place& place) {
  if (!place.file.empty()) {
    placeKeys(json, place);
  }
}

void from_json(const Json& json, Place& place) {
  placeKeys(json, place);
}

FENKIT_JSON_KEYS(Failure, failureKeys)
FENKIT_JSON_KEYS(BuildError, buildErrorKeys)

void to_json(Json& json, const StepResult& step) {
  Strings names;
  Json explanations = Json::object();
  for (const Mistake& mistake : step.mistakes) {
    addOnce(names, mistake.name);
    explanations[mistake.name] = mistake.explanation;
  }
  const std::string status = nameOf(step.status);
  stepKeys(json, step, status, std::as_const(names), std::as_const(explanations));
}

void from_json(const Json& json, StepResult& step) {
  std::string status;
  Strings names;
  std::map<std::string, std::string> explanations;
  stepKeys(json, step, status, names, explanations);
  step.status = enumNamed<StepStatus>(kStepStatusNames, status);
  for (const std::string& name : names) {
    step.mistakes.push_back({name, explanations[name]});
  }
}

void to_json(Json& json, const Record& record) {
  const std::string status = nameOf(record.status);
  json["format"] = kResultFormat;
  recordKeys(json, record, status);
  for (const std::string& note : record.instructorNotes) {
    json["notes"].push_back(note);
  }
  if (record.status == Status::GraderFault) {
    json["score"] = json["extra_credit"] = nullptr;
  }
}

void from_json(const Json& json, Record& record) {
  std::string status;
  recordKeys(json, record, status);
  record.status = enumNamed<Status>(kStatusNames, status);
  std::erase_if(record.notes,
                [&](const std::string& note) { return hasItem(record.instructorNotes, note); });
}
// NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses)

}  // namespace fenkit
