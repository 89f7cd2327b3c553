#include "mend/where.hpp"

#include "mend/search.hpp"

namespace fenkit {

Where whereToLook(Grader& grader, const Submission& submission, const Record& record) {
  Search search(grader, submission, record, {});
  const std::vector<GradedWork> mends = mendsOnVisibleCases(search, submission, record);
  if (mends.empty()) {
    return {{}, 0, std::move(search.suspects)};
  }
  const GradedWork best = withoutNeedlessEdits(search, mends[0]);
  Where where{{}, best.record.score, {}};
  for (const Edit& edit : best.work.edits(best.record)) {
    where.spots.push_back({{edit.file, edit.line, 0, edit.before}, edit.kind, edit.look});
  }
  return where;
}

Json whereJson(const Record& record, const Where& where) {
  Json json = record;
  json["mend"] = where.spots.empty() ? Json() : Json{{"score", where.score}};
  for (const auto& [place, kind, look] : where.spots) {
    json["mend"]["edits"].push_back({{"file", place.file},
                                     {"line", place.line},
                                     {"kind", kind},
                                     {"before", place.text},
                                     {"look", look}});
  }
  json["suspects"] = Json::array();
  for (const Place& place : where.suspects) {
    json["suspects"].push_back({{"file", place.file}, {"line", place.line}, {"text", place.text}});
  }
  return json;
}

}  // namespace fenkit
