#include "judge/found_mend.hpp"

#include "judge/record.hpp"

namespace fenkit {

namespace {

std::vector<Mistake> placedAt(const Edit& edit, std::vector<Mistake> causes) {
  for (Mistake& cause : causes) {
    cause.provenAt = edit.file + ":" + std::to_string(edit.line);
  }
  return causes;
}

// What the catalogue named in a step, if `edit` is the first to help there. Its guesses at code
// with lines set aside are not the student's mistakes.
std::vector<Mistake> namedCauses(const Record& record, const StepResult& step, const Edit& edit) {
  const std::vector<Edit>& edits = record.mend->edits;
  const auto first =
      std::ranges::find_if(edits, [&](const Edit& each) { return hasItem(each.steps, step.name); });
  const bool isNamed = first != edits.end() && first->kind == edit.kind &&
                       first->steps == edit.steps && !(record.buildError && first == edits.begin());
  return isNamed ? step.mistakes : std::vector<Mistake>();
}

// The catalogue knows the assignment, so its name for the mistake comes before that of the slip.
Mistake causeOf(const Record& record, const Edit& edit) {
  if (record.buildError && !record.buildError->mistake.name.empty() &&
      edit.kind == record.mend->edits[0].kind) {
    return record.buildError->mistake;
  }
  for (const StepResult& step : record.steps) {
    if (const std::vector<Mistake> named = namedCauses(record, step, edit); !named.empty()) {
      return named[0];
    }
  }
  return {edit.kind, edit.cause.empty() ? edit.look : edit.cause};
}

void setCauses(StepResult& step, const std::vector<Mistake>& causes) {
  const auto isNamed = [&](const std::string& name) {
    return std::ranges::any_of(step.mistakes,
                               [&](const Mistake& each) { return each.name == name; });
  };
  step.mistakes.clear();
  for (const Mistake& cause : causes) {
    if (!isNamed(cause.name)) {
      step.mistakes.push_back(cause);
    }
  }
  for (Failure& failure : step.failures) {
    failure.mistake = isNamed(failure.mistake) ? failure.mistake : causes[0].name;
  }
  if (step.buildError) {
    step.buildError->mistake = causes[0];
  }
}

}  // namespace

void addMend(Record& record, const std::optional<Mend>& mend) {
  record.mend = mend;
  if (!mend || !mend->proven || mend->edits.empty()) {
    return;
  }
  const Record guessed = record;
  if (record.buildError) {
    record.buildError->mistake = placedAt(mend->edits[0], {causeOf(guessed, mend->edits[0])})[0];
  }
  for (StepResult& step : record.steps) {
    std::vector<Mistake> causes;
    for (const Edit& edit : mend->edits) {
      if (hasItem(edit.steps, step.name)) {
        const std::vector<Mistake> named = namedCauses(guessed, step, edit);
        append(causes, placedAt(edit, named.empty() ? std::vector{causeOf(guessed, edit)} : named));
      }
    }
    if (!causes.empty()) {
      setCauses(step, causes);
    }
  }
}

// NOLINTBEGIN(readability-identifier-naming): the library names these.
FENKIT_JSON_FIELDS(Edit, file, line, kind, before, after, look, steps, cause)

void to_json(Json& json, const Mend& mend) {
  json = {{"score", mend.score},
          {"edits", mend.edits},
          {"proven", mend.proven},
          {"edit_count", mend.editCount},
          {"extra_credit", mend.extraCredit},
          {"compiles", mend.compiles}};
}

void from_json(const Json& json, Mend& mend) {
  mend = {json.at("score"),      json.at("edits"),        json.at("proven"),
          json.at("edit_count"), json.at("extra_credit"), json.at("compiles")};
}
// NOLINTEND(readability-identifier-naming)

}  // namespace fenkit
