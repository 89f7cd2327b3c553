#include <fmt/format.h>
#include <sodium.h>

#include "assignment/hints.hpp"
#include "commands/student_work.hpp"
#include "instructor/classroom/limits.hpp"
#include "instructor/classroom/page_data.hpp"
#include "instructor/classroom/routes.hpp"
#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// A result holds for as long as this stays the same.
std::string versionOfWork(const Files& files, const Grader& grader) {
  return hashOfParts({grader.fingerprint(), hashOfFiles(files)});
}

Value hashesOfFiles(const Files& files) {
  Value hashes = Value::table();
  for (const auto& [name, text] : files) {
    hashes.set(name, hashOf(text));
  }
  return hashes;
}

Value copyData(const KeptCopy& copy) {
  return Value::table().set("name", copy.name).set("file", copy.file).set("time", copy.time);
}

FileChanges changesIn(const Value& files) {
  bool wellFormed = files.kind() == Value::Kind::Table;
  FileChanges changes;
  for (const std::string& name : files.keys()) {
    const Value& text = files[name];
    wellFormed = wellFormed && (text.isNull() || text.kind() == Value::Kind::Text);
    changes[name] = text.isNull() ? std::nullopt : std::optional(text.text());
  }
  if (!wellFormed) {
    throw HttpError(400, "\"files\" must be an object that has each file's text under its name.");
  }
  return changes;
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
  StudentActions(const Assignment& assignment, Room& room, Grader& grader, WorkQueue& queue)
      : assignment_(assignment), room_(room), grader_(grader), queue_(queue) {}

  Value names(const RouteInput& /*input*/) {
    const std::optional<Strings> names = room_.absent();
    return Value::table().set("names", names ? Value(*names) : Value());
  }

  Value join(const RouteInput& input) {
    return Value::table().set("token", room_.join(input.text("name")));
  }

  Value work(const RouteInput& input) {
    const auto lock = input.student->lockWork();
    return workData(*input.student, room_, grader_);
  }

  Value status(const RouteInput& input) {
    const std::optional<QueuePlace> place = queue_.placeOf(input.student->id);
    const auto lock = input.student->lockWork();
    return Value::table()
        .set("version", versionOfWork(input.student->work.files(), grader_))
        .set("closed", room_.settings().closed)
        .set("place", place ? Value(place->number) : Value())
        .set("slow", place && place->lane == Lane::Slow);
  }

  Value save(const RouteInput& input) {
    Files bases;
    for (const std::string& name : input.body["bases"].keys()) {
      bases[name] = input.body["bases"][name].text();
    }
    const auto lock = input.student->lockWork();
    const auto kept = input.student->work.save(changesIn(input.body["files"]), bases);
    const Files files = input.student->work.files();
    return Value::table()
        .set("version", versionOfWork(files, grader_))
        .set("hashes", hashesOfFiles(files))
        .set("kept", Value::listOf(kept, copyData));
  }

  Value record(const RouteInput& input) {
    if (!input.body["files"].isNull()) {
      save(input);
    }
    return toValue(check(*input.student).first);
  }

  Value verdict(const RouteInput& input) { return check(*input.student).second; }

  Value run(const RouteInput& input) {
    if (assignment_.runProgram.empty()) {
      throw HttpError(404, "This assignment has nothing to run.");
    }
    const std::optional<std::string> text =
        input.body["input"].isNull() ? std::nullopt : std::optional(input.text("input"));
    if (text && (text->size() > kMostRunInputBytes || text->find('\0') != std::string::npos)) {
      throw HttpError(400,
                      fmt::format("An input is text of {} bytes at most.", kMostRunInputBytes));
    }
    Trial trial;
    const Graded graded = inTurn(*input.student, Lane::Quick, [&](const Submission& submission) {
      trial = grader_.tryOut(submission, text, true);
      return Record();
    });
    requireGraded(graded.record);
    return trialData(trial).set("version", graded.version);
  }

  Value where(const RouteInput& input) {
    Where found;
    const Graded graded = inTurn(*input.student, Lane::Search, [&](const Submission& submission) {
      Record record = grader_.grade(submission);
      found = whereToLook(grader_, submission, record);
      return record;
    });
    return whereData(graded.record, found).set("version", graded.version);
  }

  Value hint(const RouteInput& input) {
    const std::string& name = input.text("step");
    if (std::none_of(assignment_.steps.begin(), assignment_.steps.end(),
                     [&](const Step& step) { return step.name == name; })) {
      throw HttpError(400, "There is no such step.");
    }
    if (!hasHints(assignment_)) {
      throw HttpError(404, "This assignment has no hints.");
    }
    const auto lock = input.student->lockWork();
    HintProgress progress = takeHint(assignment_, input.student->work.path(), name);
    const size_t total = progress.hints.size();
    progress.hints.resize(std::min(progress.seenBefore + 1, total));
    return Value::table().set("hints", progress.hints).set("total", total);
  }

  Value reset(const RouteInput& input) {
    const auto lock = input.student->lockWork();
    input.student->work.reset(input.text("file"));
    return Value::table();
  }

  Value copies(const RouteInput& input) {
    const auto lock = input.student->lockWork();
    return Value::table().set("copies", Value::listOf(input.student->work.copies(), copyData));
  }

  Value restore(const RouteInput& input) {
    const auto lock = input.student->lockWork();
    input.student->work.restore(input.text("copy"));
    return Value::table();
  }

  // Unpacking can take as much as a check, so it waits in the same queue.
  Value upload(const RouteInput& input) {
    Files parts;
    for (const auto& [name, text] : changesIn(input.body["files"])) {
      parts[name] = bytesOfBase64(text.value_or(""));
    }
    Uploaded uploaded;
    waitAndRun(*input.student, Lane::Quick, [&] {
      const auto lock = input.student->lockWork();
      uploaded = input.student->work.upload(parts);
    });
    return Value::table().set("files", uploaded.files).set("remarks", uploaded.remarks);
  }

 private:
  struct Graded {
    Record record;
    std::string version;
  };

  void waitAndRun(const Member& student, Lane lane, const std::function<void()>& work) {
    if (!queue_.run(student.id, lane, work)) {
      throw HttpError(409, "A later request of yours took the place of this one.");
    }
  }

  // Hands `use` the files as they are when the turn comes. The student may go on typing meanwhile.
  Graded inTurn(Member& student, Lane lane, const std::function<Record(const Submission&)>& use) {
    Graded graded;
    waitAndRun(student, lane, [&] {
      std::unique_lock lock = student.lockWork();
      graded.version = versionOfWork(student.work.files(), grader_);
      try {
        const Submission found = grader_.read({{"", student.work.path()}});
        lock.unlock();
        graded.record = use(found);
      } catch (const std::exception& problem) {
        graded.record = grader_.ungraded(problem);
      }
    });
    if (graded.record.status == Status::GraderFault) {
      throw GraderFault(student.name + ": " + graded.record.message);
    }
    return graded;
  }

  static void requireGraded(const Record& record) {
    if (!hasBeenGraded(record.status)) {
      throw HttpError(400, record.message);
    }
  }

  // The record, and the same as the page shows it.
  std::pair<Record, Value> check(Member& student) {
    const Graded graded = inTurn(student, Lane::Quick, [&](const Submission& submission) {
      return grader_.grade(submission);
    });
    Value verdict = verdictData(graded.record).set("version", graded.version);
    const auto lock = student.lockWork();
    room_.keepVerdict(student, graded.record, verdict);
    return {graded.record, std::move(verdict)};
  }

  const Assignment& assignment_;
  Room& room_;
  Grader& grader_;
  WorkQueue& queue_;
};

}  // namespace

Value workData(const Member& student, const Room& room, const Grader& grader) {
  const Files files = student.work.files();
  Value texts = Value::table();
  for (const auto& [name, text] : files) {
    texts.set(name, text);
  }
  return Value::table()
      .set("id", student.id)
      .set("name", student.name)
      .set("files", texts)
      .set("hashes", hashesOfFiles(files))
      .set("version", versionOfWork(files, grader))
      .set("verdict", room.verdictOf(student));
}

Routes studentRoutes(const Assignment& assignment, Room& room, Grader& grader, WorkQueue& queue) {
  const auto actions = std::make_shared<StudentActions>(assignment, room, grader, queue);
  const auto json = [&](Value (StudentActions::*action)(const RouteInput&)) {
    return [=](const RouteInput& input) { return jsonResponse((*actions.*action)(input)); };
  };
  const auto outline = [response = jsonResponse(assignmentData(assignment))](const RouteInput&) {
    return response;
  };
  const auto zip = [&assignment](const RouteInput& input) {
    const auto lock = input.student->lockWork();
    return HttpResponse{
        200, "application/zip", makeZip(filesToHandIn(assignment, input.student->work.path())), {}};
  };
  return {{"/api/names", {"POST", Access::JoinCode, json(&StudentActions::names)}},
          {"/api/join", {"POST", Access::JoinCode, json(&StudentActions::join)}},
          {"/api/assignment", {"GET", Access::Student, outline}},
          {"/api/work", {"GET", Access::Student, json(&StudentActions::work)}},
          {"/api/status", {"GET", Access::Student, json(&StudentActions::status)}},
          {"/api/copies", {"GET", Access::Student, json(&StudentActions::copies)}},
          {"/api/pack", {"GET", Access::Student, zip}},
          {"/api/save", {"POST", Access::StudentAtWork, json(&StudentActions::save)}},
          {"/api/check", {"POST", Access::StudentAtWork, json(&StudentActions::record)}},
          {"/api/verdict", {"POST", Access::StudentAtWork, json(&StudentActions::verdict)}},
          {"/api/run", {"POST", Access::StudentAtWork, json(&StudentActions::run)}},
          {"/api/where", {"POST", Access::StudentAtWork, json(&StudentActions::where)}},
          {"/api/hint", {"POST", Access::StudentAtWork, json(&StudentActions::hint)}},
          {"/api/reset", {"POST", Access::StudentAtWork, json(&StudentActions::reset)}},
          {"/api/restore", {"POST", Access::StudentAtWork, json(&StudentActions::restore)}},
          {"/api/upload", {"POST", Access::StudentAtWork, json(&StudentActions::upload)}}};
}

}  // namespace fenkit
