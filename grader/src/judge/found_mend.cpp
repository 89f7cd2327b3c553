#include "judge/found_mend.hpp"

#include "judge/record.hpp"

namespace fenkit {

void addMend(Record& record, const std::optional<Mend>& mend) {
  record.mend = mend;
  for (StepResult& step : record.steps) {
    std::vector<Mistake> causes;
    for (const Edit& edit : mend && mend->proven ? mend->edits : std::vector<Edit>()) {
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

// NOLINTBEGIN(readability-identifier-naming): the library names these.
FENKIT_JSON_FIELDS(Edit, file, line, kind, before, after, look, steps, cause)

void to_json(Json& json, const Mend& mend) {
  json = {{"score", mend.score},
          {"edits", mend.edits},
          {"proven", mend.proven},
          {"edit_count", mend.editCount}};
}

// An older record lacks the keys that have a default here.
void from_json(const Json& json, Mend& mend) {
  mend = {json.at("score").get<int>(), {}, json.value("proven", true)};
  for (const Json& stored : json.at("edits")) {
    Json edit = Edit();
    edit.update(stored);
    mend.edits.push_back(edit.get<Edit>());
  }
  mend.editCount = json.value("edit_count", mend.edits.size());
}
// NOLINTEND(readability-identifier-naming)

}  // namespace fenkit
