#include "mend/where.hpp"

#include "mend/search.hpp"

namespace fenkit {
namespace {

Value spotValue(const Spot& spot) {
  return Value::table()
      .set("file", spot.place.file)
      .set("line", spot.place.line)
      .set("kind", spot.kind)
      .set("before", spot.place.text)
      .set("look", spot.look);
}

Value suspectValue(const Place& place) {
  return Value::table().set("file", place.file).set("line", place.line).set("text", place.text);
}

}  // namespace

Where whereToLook(Grader& grader, const Submission& submission, const Record& record,
                  const KeepGoing& keepGoing) {
  SearchResult findings = searchForMend(grader, submission, record, keepGoing);
  if (!findings.mend) {
    return {{}, 0, std::move(findings.suspects)};
  }
  Where where{{}, findings.mend->score, {}};
  for (const Edit& edit : findings.mend->edits) {
    where.spots.push_back({{edit.file, edit.line, 0, edit.before}, edit.kind, edit.look});
  }
  return where;
}

Value toValue(const Record& record, const Where& where) {
  const Value mend =
      Value::table().set("score", where.score).set("edits", Value::listOf(where.spots, spotValue));
  return toValue(record)
      .set("mend", where.spots.empty() ? Value() : mend)
      .set("suspects", Value::listOf(where.suspects, suspectValue));
}

}  // namespace fenkit
