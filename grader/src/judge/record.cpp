#include "judge/record.hpp"

namespace fenkit {
namespace {

constexpr int kResultFormat = 1;
const Strings kStatusNames = {"graded", "does_not_compile", "no_files", "refused", "grader_fault"};
const Strings kStepStatusNames = {"passed", "failed", "skipped"};

template <typename Enum>
Enum enumNamed(const Strings& names, const Value& name) {
  return static_cast<Enum>(std::find(names.begin(), names.end() - 1, name.text()) - names.begin());
}

Value placeValue(const Place& place) {
  if (place.file.empty()) {
    return {};
  }
  return Value::table()
      .set("file", place.file)
      .set("line", place.line)
      .set("column", place.column)
      .set("text", place.text);
}

Place placeFrom(const Value& value) {
  return {value["file"].text(), value["line"].count(), value["column"].count(),
          value["text"].text()};
}

Value differenceValue(const Difference& difference) {
  return Value::table()
      .set("channel", difference.channel)
      .set("line", difference.line)
      .set("column", difference.column)
      .set("cut_before", difference.cutBefore)
      .set("cut_after", difference.cutAfter)
      .set("before", difference.before)
      .set("expected", difference.expected)
      .set("actual", difference.actual)
      .set("more_expected", difference.moreExpected)
      .set("more_actual", difference.moreActual)
      .set("nothing_printed", difference.nothingPrinted)
      .set("description", difference.description);
}

Difference differenceFrom(const Value& value) {
  return {
      value["channel"].text(),      value["line"].count(),           value["column"].count(),
      value["cut_before"].count(),  value["cut_after"].flag(),       value["before"].texts(),
      value["expected"].texts(),    value["actual"].texts(),         value["more_expected"].count(),
      value["more_actual"].count(), value["nothing_printed"].flag(), value["description"].text()};
}

Value failureValue(const Failure& failure) {
  return Value::table()
      .set("rule", failure.rule)
      .set("input", failure.input)
      .set("mark_start", failure.markStart)
      .set("mark_size", failure.markSize)
      .set("hidden", failure.hidden)
      .set("problem", failure.problem)
      .set("place", placeValue(failure.place))
      .set("difference", failure.difference ? differenceValue(*failure.difference) : Value())
      .set("mistake", failure.mistake)
      .set("only_after_others", failure.onlyAfterOthers)
      .set("call", failure.call)
      .set("inputs", failure.inputs);
}

Failure failureFrom(const Value& value) {
  const Value& difference = value["difference"];
  return {value["rule"].text(),
          value["input"].text(),
          value["mark_start"].count(),
          value["mark_size"].count(),
          value["hidden"].flag(),
          value["problem"].text(),
          placeFrom(value["place"]),
          difference.isNull() ? std::nullopt : std::optional(differenceFrom(difference)),
          value["mistake"].text(),
          value["only_after_others"].flag(),
          value["call"].text(),
          value["inputs"].texts()};
}

Value buildErrorValue(const BuildError& error) {
  return Value::table()
      .set("place", placeValue(error.place))
      .set("message", error.message)
      .set("mistake", error.mistake.name)
      .set("explanation", error.mistake.explanation)
      .set("full_text", error.fullText);
}

Value stepValue(const StepResult& step) {
  Value explanations = Value::table();
  for (const Mistake& mistake : step.mistakes) {
    explanations.set(mistake.name, mistake.explanation);
  }
  return Value::table()
      .set("name", step.name)
      .set("status", nameOf(step.status))
      .set("score", step.score)
      .set("max_score", step.maxScore)
      .set("extra_credit", step.extraCredit)
      .set("cases_passed", step.casesPassed)
      .set("cases_total", step.casesTotal)
      .set("summary", step.summary)
      .set("working", step.working)
      .set("mistakes", explanations.keys())
      .set("explanations", explanations)
      .set("failures", Value::listOf(step.failures, failureValue))
      .set("build_error", step.buildError ? buildErrorValue(*step.buildError) : Value())
      .set("source_bytes", step.sourceBytes ? Value(*step.sourceBytes) : Value());
}

StepResult stepFrom(const Value& value) {
  StepResult step;
  step.name = value["name"].text();
  step.status = enumNamed<StepStatus>(kStepStatusNames, value["status"]);
  step.score = static_cast<int>(value["score"].integer());
  step.maxScore = static_cast<int>(value["max_score"].integer());
  step.extraCredit = value["extra_credit"].flag();
  step.casesPassed = value["cases_passed"].count();
  step.casesTotal = value["cases_total"].count();
  step.summary = value["summary"].text();
  step.working = value["working"].text();
  for (const std::string& name : value["mistakes"].texts()) {
    step.mistakes.push_back({name, value["explanations"][name].text()});
  }
  for (const Value& failure : value["failures"].items()) {
    step.failures.push_back(failureFrom(failure));
  }
  if (const Value& error = value["build_error"]; !error.isNull()) {
    step.buildError = {placeFrom(error["place"]), error["message"].text(),
                       Mistake{error["mistake"].text(), error["explanation"].text()},
                       error["full_text"].text()};
  }
  if (!value["source_bytes"].isNull()) {
    step.sourceBytes = value["source_bytes"].count();
  }
  return step;
}

Value editValue(const Edit& edit) {
  return Value::table()
      .set("file", edit.file)
      .set("line", edit.line)
      .set("kind", edit.kind)
      .set("before", edit.before)
      .set("after", edit.after)
      .set("look", edit.look)
      .set("steps", edit.steps);
}

Value mendValue(const Mend& mend) {
  return Value::table().set("score", mend.score).set("edits", Value::listOf(mend.edits, editValue));
}

Mend mendFrom(const Value& value) {
  Mend mend{static_cast<int>(value["score"].integer()), {}};
  for (const Value& edit : value["edits"].items()) {
    mend.edits.push_back({edit["file"].text(), edit["line"].count(), edit["kind"].text(),
                          edit["before"].text(), edit["after"].text(), edit["look"].text(),
                          edit["steps"].texts()});
  }
  return mend;
}

}  // namespace

const char* nameOf(Status status) {
  return kStatusNames[static_cast<size_t>(status)].c_str();
}

const char* nameOf(StepStatus status) {
  return kStepStatusNames[static_cast<size_t>(status)].c_str();
}

void addMend(Record& record, const std::optional<Mend>& mend) {
  record.mend = mend;
  for (StepResult& step : record.steps) {
    std::vector<Mistake> causes;
    for (const Edit& edit : mend ? mend->edits : std::vector<Edit>()) {
      if (hasItem(edit.steps, step.name) && (causes.empty() || causes.back().name != edit.kind)) {
        causes.push_back({edit.kind, edit.look, "", edit.file + ":" + std::to_string(edit.line)});
      }
    }
    if (causes.empty()) {
      continue;
    }
    step.mistakes = causes;
    for (Failure& failure : step.failures) {
      failure.mistake = causes[0].name;
    }
    if (step.buildError) {
      step.buildError->mistake = causes[0];
    }
  }
}

Value toValue(const Record& record) {
  const bool hasScore = record.status != Status::GraderFault;
  Strings allNotes = record.notes;
  append(allNotes, record.instructorNotes);
  return Value::table()
      .set("format", kResultFormat)
      .set("status", nameOf(record.status))
      .set("message", record.message)
      .set("score", hasScore ? Value(record.score) : Value())
      .set("max_score", record.maxScore)
      .set("extra_credit", hasScore ? Value(record.extraCredit) : Value())
      .set("steps", Value::listOf(record.steps, stepValue))
      .set("first_to_mend", record.firstToMend)
      .set("repairs", record.repairs)
      .set("notes", allNotes)
      .set("instructor_notes", record.instructorNotes)
      .set("seed", static_cast<int64_t>(record.seed))
      .set("strict", record.strict)
      .set("mend", record.mend ? mendValue(*record.mend) : Value());
}

Record recordFrom(const Value& value) {
  Record record;
  record.status = enumNamed<Status>(kStatusNames, value["status"]);
  record.message = value["message"].text();
  record.score = static_cast<int>(value["score"].integer());
  record.maxScore = static_cast<int>(value["max_score"].integer());
  record.extraCredit = static_cast<int>(value["extra_credit"].integer());
  for (const Value& step : value["steps"].items()) {
    record.steps.push_back(stepFrom(step));
  }
  record.firstToMend = value["first_to_mend"].text();
  record.repairs = value["repairs"].texts();
  record.notes = value["notes"].texts();
  record.instructorNotes = value["instructor_notes"].texts();
  std::erase_if(record.notes,
                [&](const std::string& note) { return hasItem(record.instructorNotes, note); });
  record.seed = static_cast<uint64_t>(value["seed"].integer());
  record.strict = value["strict"].flag();
  if (!value["mend"].isNull()) {
    record.mend = mendFrom(value["mend"]);
  }
  return record;
}

}  // namespace fenkit
