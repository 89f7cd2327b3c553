#include <fmt/format.h>
#include <sodium.h>

#include "assignment/hints.hpp"
#include "commands/student_work.hpp"
#include "instructor/classroom/limits.hpp"
#include "instructor/classroom/page_data.hpp"
#include "instructor/classroom/routes.hpp"
#include "intake/archive.hpp"
#include "support/hash.hpp"

namespace fenkit {
namespace {

// A result holds for as long as this stays the same.
std::string versionOfWork(const Files& files, const Grader& grader) {
  return hashOfParts({grader.fingerprint(), hashOfFiles(files)});
}

Files hashesOfFiles(Files files) {
  for (auto& [name, text] : files) {
    text = hashOf(text);
  }
  return files;
}

Json hintsData(Strings hints, size_t seen) {
  const size_t total = hints.size();
  hints.resize(std::min(seen, total));
  return {{"hints", hints}, {"total", total}};
}

std::string bytesOfBase64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), nullptr, &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    throw HttpError(400, "An uploaded file must be in base64.");
  }
  bytes.resize(size);
  return bytes;
}

class StudentActions {
 public:
  StudentActions(Room& room, Grader& grader, WorkQueue& queue)
      : assignment_(grader.plan().assignment),
        room_(room),
        grader_(grader),
        queue_(queue),
        ofTheStubs_(grader.grade(Submission{assignment_.stubs(), {}, {}})) {}

  Json names(const RouteInput& /*input*/) { return {{"names", room_.absent()}}; }

  Json join(const RouteInput& input) { return {{"token", room_.join(input.get("name"))}}; }

  Json outline(const RouteInput& /*input*/) { return outline_; }

  Json work(const RouteInput& input) {
    const LockedWork work = workOf(*input.student);
    Json data = workData(*input.student, work, room_, grader_);
    data["hints"] = Json::object();
    for (const Step& step : assignment_.steps) {
      const auto [hints, seen] = hintsSeen(assignment_, work.path(), step.name);
      data["hints"][step.name] = hintsData(hints, seen);
    }
    return data;
  }

  Json status(const RouteInput& input) {
    const std::optional<QueuePlace> place = queue_.placeOf(input.student->id);
    return {{"version", versionOfWork(workOf(*input.student).files(), grader_)},
            {"closed", room_.settings().closed},
            {"place", place ? Json(place->number) : Json()},
            {"slow", place && place->lane == Lane::Slow}};
  }

  Json save(const RouteInput& input) {
    const LockedWork work = workOf(*input.student);
    const auto clashes = work.save(input.get<FileChanges>("files"),
                                   input.get<std::optional<Files>>("bases").value_or(Files()));
    const Files files = work.files();
    return {{"version", versionOfWork(files, grader_)},
            {"hashes", hashesOfFiles(files)},
            {"clashes", clashes}};
  }

  Json record(const RouteInput& input) {
    if (const auto changes = input.get<std::optional<FileChanges>>("files")) {
      workOf(*input.student).save(*changes, {});
    }
    return check(*input.student).first;
  }

  Json verdict(const RouteInput& input) { return check(*input.student).second; }

  Json run(const RouteInput& input) {
    if (assignment_.runProgram.empty()) {
      throw HttpError(404, "This assignment has nothing to run.");
    }
    const auto text = input.get<std::optional<std::string>>("input");
    if (text && (text->size() > kMostRunInputBytes || text->find('\0') != std::string::npos)) {
      throw HttpError(400,
                      fmt::format("An input is text of {} bytes at most.", kMostRunInputBytes));
    }
    return resultInTurn(*input.student, Lane::Quick, [&](const Submission& submission) {
      return trialData(grader_.tryOut(submission, text, true));
    });
  }

  Json where(const RouteInput& input) {
    return resultInTurn(*input.student, Lane::Search, [&](const Submission& submission) {
      const Record record = requireNoFault(grader_.grade(submission));
      return whereData(record, whereToLook(grader_, submission, record));
    });
  }

  Json review(const RouteInput& input) {
    return resultInTurn(*input.student, Lane::Search, [&](const Submission& submission) {
      if (requireNoFault(grader_.grade(submission)).status != Status::Graded) {
        throw HttpError(400, "The review needs code that compiles. Fix the error first.");
      }
      return reviewData(reviewWork(grader_.builder(), submission));
    });
  }

  Json hint(const RouteInput& input) {
    const std::string name = input.get("step");
    if (!hasItem(assignment_.stepNames(), name)) {
      throw HttpError(400, "There is no such step.");
    }
    if (!hasHints(assignment_)) {
      throw HttpError(404, "This assignment has no hints.");
    }
    const auto [hints, seenBefore] = takeHint(assignment_, workOf(*input.student).path(), name);
    return hintsData(hints, seenBefore + 1);
  }

  Json reset(const RouteInput& input) { return workOf(*input.student).reset(input.get("file")); }

  Json copies(const RouteInput& input) {
    const LockedWork work = workOf(*input.student);
    const Copies copies = work.copies();
    Json list = Json::array();
    for (const size_t id : copies.ids()) {
      if (const std::optional<Copy> copy = copies.find(id)) {
        list.emplace_back(*copy).update({{"id", id}, {"files", namesOf(copy->files)}});
      }
    }
    return {{"copies", list}};
  }

  Json restore(const RouteInput& input) {
    return workOf(*input.student).restore(input.get<size_t>("copy"));
  }

  // Unpacking can take as much as a check, so it waits in the same queue.
  Json upload(const RouteInput& input) {
    auto parts = input.get<Files>("files");
    size_t bytes = 0;
    for (auto& [name, text] : parts) {
      text = bytesOfBase64(text);
      bytes += text.size();
    }
    if (bytes > kMostUploadBytes) {
      throw HttpError(413, kUploadLimitInWords);
    }
    Replacement replacement;
    waitAndRun(*input.student, Lane::Quick,
               [&] { replacement = workOf(*input.student).upload(parts); });
    return replacement;
  }

 private:
  LockedWork workOf(Member& student) const { return student.lockWork(assignment_); }

  void waitAndRun(const Member& student, Lane lane, const std::function<void()>& work) {
    if (!queue_.run(student.id, lane, work)) {
      throw HttpError(409, "A later request of yours took the place of this one.");
    }
  }

  // The files as they are now, and what grading makes of them. The student may then go on typing.
  Submission readWork(Member& student, Files& files) {
    const LockedWork work = workOf(student);
    files = work.files();
    return grader_.read({{"", work.path()}});
  }

  // What `use` gives when the turn has come, with the version of the work that it is about.
  Json resultInTurn(Member& student, Lane lane, const std::function<Json(const Submission&)>& use) {
    Json result;
    Files files;
    waitAndRun(student, lane, [&] { result = use(readWork(student, files)); });
    result["version"] = versionOfWork(files, grader_);
    return result;
  }

  // The record, and the same as the page shows it.
  std::pair<Record, Json> check(Member& student) {
    Record record;
    Files files;
    try {
      waitAndRun(student, Lane::Quick,
                 [&] { record = requireNoFault(checkWork(grader_, readWork(student, files))); });
    } catch (const Refusal& refusal) {
      record = grader_.ungraded(refusal);
    }
    Json verdict = verdictData(record, assignment_);
    verdict["version"] = versionOfWork(files, grader_);
    const LockedWork work = workOf(student);
    const bool compiles = record.status == Status::Graded;
    work.copies().keep(
        {files, Copy::Reason::Checked, compiles ? std::optional(record.score) : std::nullopt});
    if (!assignment_.isWarmUps()) {
      const Progress before = room_.account(student.id).progress;
      room_.keepVerdict(student, progressAfter(before, record, ofTheStubs_, std::time(nullptr)),
                        verdict);
    }
    return {std::move(record), std::move(verdict)};
  }

  const Assignment& assignment_;
  Room& room_;
  Grader& grader_;
  WorkQueue& queue_;
  const Json outline_ = assignmentData(assignment_);
  const Record ofTheStubs_;
};

}  // namespace

Json workData(const Member& student, const LockedWork& work, const Room& room,
              const Grader& grader) {
  const Files files = work.files();
  return {{"id", student.id},
          {"name", student.name},
          {"files", files},
          {"hashes", hashesOfFiles(files)},
          {"version", versionOfWork(files, grader)},
          {"verdict", grader.plan().assignment.isWarmUps() ? Json() : room.verdictOf(student)}};
}

Routes studentRoutes(Room& room, Grader& grader, WorkQueue& queue) {
  const Assignment& assignment = grader.plan().assignment;
  const auto actions = std::make_shared<StudentActions>(room, grader, queue);
  const auto reading = [&](auto action) {
    return jsonRoute("GET", Access::Student, actions, action);
  };
  const auto working = [&](auto action) {
    return jsonRoute("POST", Access::StudentAtWork, actions, action);
  };
  const auto zip = [&assignment](const RouteInput& input) -> HttpResponse {
    return {200, "application/zip",
            makeZip(filesToHandIn(assignment, input.student->lockWork(assignment).path()))};
  };
  const std::string api = assignment.isWarmUps() ? "/api/practice/" : "/api/";
  Routes routes = {{api + "assignment", reading(&StudentActions::outline)},
                   {api + "work", reading(&StudentActions::work)},
                   {api + "status", reading(&StudentActions::status)},
                   {api + "copies", reading(&StudentActions::copies)},
                   {api + "save", working(&StudentActions::save)},
                   {api + "verdict", working(&StudentActions::verdict)},
                   {api + "hint", working(&StudentActions::hint)},
                   {api + "reset", working(&StudentActions::reset)},
                   {api + "restore", working(&StudentActions::restore)}};
  if (!assignment.isWarmUps()) {
    routes.insert(
        {{"/api/names", jsonRoute("POST", Access::JoinCode, actions, &StudentActions::names)},
         {"/api/join", jsonRoute("POST", Access::JoinCode, actions, &StudentActions::join)},
         {"/api/pack", {"GET", Access::Student, zip}},
         {"/api/check", working(&StudentActions::record)},
         {"/api/run", working(&StudentActions::run)},
         {"/api/where", working(&StudentActions::where)},
         {"/api/review", working(&StudentActions::review)},
         {"/api/upload", working(&StudentActions::upload)}});
  }
  return routes;
}

}  // namespace fenkit
