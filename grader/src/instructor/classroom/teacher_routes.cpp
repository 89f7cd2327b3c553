#include <fmt/format.h>

#include "instructor/classroom/names.hpp"
#include "instructor/classroom/page_data.hpp"
#include "instructor/classroom/routes.hpp"

namespace fenkit {
namespace {

std::string percentEncoded(const std::string& text) {
  std::string encoded;
  for (const char byte : text) {
    const auto number = static_cast<unsigned char>(byte);
    encoded += std::isalnum(number) != 0 ? std::string(1, byte) : fmt::format("%{:02X}", number);
  }
  return encoded;
}

class TeacherActions {
 public:
  TeacherActions(const Assignment& assignment, Room& room, const Grader& grader, WorkQueue& queue,
                 std::string url)
      : assignment_(assignment),
        room_(room),
        grader_(grader),
        queue_(queue),
        url_(std::move(url)) {}

  Value projector(const RouteInput& /*input*/) {
    const RoomSettings settings = room_.settings();
    std::vector<Standing> standings;
    for (const auto& [student, standing] : room_.members()) {
      standings.push_back(standing);
    }
    const std::lock_guard lock(mutex_);
    return summaryOf(standings, assignment_, *grader_.plan().catalogue)
        .set("title", assignment_.title)
        .set("url", url_)
        .set("code", settings.code)
        .set("qr", qrCodeOf(url_ + "#code=" + percentEncoded(settings.code)))
        .set("closed", settings.closed)
        .set("shown", shownCode_);
  }

  Value overview(const RouteInput& /*input*/) {
    const RoomSettings settings = room_.settings();
    Value students = Value::list();
    for (const auto& [student, standing] : room_.members()) {
      students.add(toValue(standing)
                       .set("id", student->id)
                       .set("name", student->name)
                       .set("last_seen", student->lastSeen.load()));
    }
    const std::lock_guard lock(mutex_);
    return Value::table()
        .set("url", url_)
        .set("code", settings.code)
        .set("projector_key", settings.projectorKey)
        .set("closed", settings.closed)
        .set("now", int64_t{std::time(nullptr)})
        .set("waiting", queue_.waiting())
        .set("showing", !shownCode_.isNull())
        .set("absent", room_.absent().value_or(Strings()))
        .set("students", std::move(students));
  }

  Value assignment(const RouteInput& /*input*/) { return assignmentData(assignment_); }

  Value work(const RouteInput& input) {
    const SharedMember student = room_.member(input.text("id"));
    const auto lock = student->lockWork();
    return workData(*student, room_, grader_);
  }

  Value newLink(const RouteInput& input) {
    const std::string token = room_.renewToken(*room_.member(input.text("id")));
    return Value::table()
        .set("link", url_ + "#key=" + token)
        .set("qr", qrCodeOf(url_ + "#key=" + token));
  }

  Value remove(const RouteInput& input) {
    const SharedMember student = room_.member(input.text("id"));
    queue_.cancel(student->id);
    room_.remove(*student);
    return Value::table();
  }

  Value close(const RouteInput& input) {
    if (input.body["closed"].kind() != Value::Kind::Flag) {
      throw HttpError(400, "The request needs true or false under \"closed\".");
    }
    room_.setClosed(input.body["closed"].flag());
    return Value::table();
  }

  Value newCode(const RouteInput& /*input*/) {
    room_.changeCode();
    return Value::table();
  }

  // The text comes from the teacher's page, so the room sees what the teacher saw, whatever the
  // student has typed since. The file's name stays out: students choose some of those.
  Value show(const RouteInput& input) {
    const Strings lines =
        splitLines(withoutName(input.text("text"), room_.member(input.text("id"))->name));
    Value shown = Value::list();
    for (size_t number = std::max<size_t>(input.body["from"].count(), 1);
         number <= std::min(input.body["to"].count(), lines.size()); number++) {
      const std::string& line = lines[number - 1];
      if (!trim(line).empty()) {
        shown.add(Value::table()
                      .set("number", number)
                      .set("text", line.substr(0, line.find_last_not_of(" \t") + 1)));
      }
    }
    if (shown.items().empty()) {
      throw HttpError(400, "Those lines have no code, and comments are never shown.");
    }
    const std::lock_guard lock(mutex_);
    shownCode_ = std::move(shown);
    return Value::table();
  }

  Value hide(const RouteInput& /*input*/) {
    const std::lock_guard lock(mutex_);
    shownCode_ = Value();
    return Value::table();
  }

 private:
  const Assignment& assignment_;
  Room& room_;
  const Grader& grader_;
  WorkQueue& queue_;
  const std::string url_;
  std::mutex mutex_;
  Value shownCode_;
};

}  // namespace

Routes teacherRoutes(const Assignment& assignment, Room& room, const Grader& grader,
                     WorkQueue& queue, const std::string& url) {
  const auto actions = std::make_shared<TeacherActions>(assignment, room, grader, queue, url);
  const auto route = [&](const char* method, Value (TeacherActions::*action)(const RouteInput&),
                         Access access = Access::Teacher) {
    return Route{method, access,
                 [=](const RouteInput& input) { return jsonResponse((*actions.*action)(input)); }};
  };
  return {{"/api/projector", route("GET", &TeacherActions::projector, Access::Projector)},
          {"/api/teacher/room", route("GET", &TeacherActions::overview)},
          {"/api/teacher/assignment", route("GET", &TeacherActions::assignment)},
          {"/api/teacher/work", route("POST", &TeacherActions::work)},
          {"/api/teacher/link", route("POST", &TeacherActions::newLink)},
          {"/api/teacher/remove", route("POST", &TeacherActions::remove)},
          {"/api/teacher/close", route("POST", &TeacherActions::close)},
          {"/api/teacher/code", route("POST", &TeacherActions::newCode)},
          {"/api/teacher/show", route("POST", &TeacherActions::show)},
          {"/api/teacher/hide", route("POST", &TeacherActions::hide)}};
}

}  // namespace fenkit
