#include <fmt/format.h>

#include "instructor/classroom/limits.hpp"
#include "instructor/classroom/page_data.hpp"
#include "instructor/classroom/projected_code.hpp"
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

struct ShownCode {
  std::string id;  // Of its author.
  std::string text;
};
FENKIT_JSON_FIELDS(ShownCode, id, text)

std::string requireProjectable(std::string code) {
  if (code.size() > kMostProjectedBytes) {
    throw HttpError(413, "That is too much for the projector. Select fewer lines.");
  }
  return code;
}

class TeacherActions {
 public:
  TeacherActions(Room& room, const Grader& grader, WorkQueue& queue, std::string url)
      : assignment_(grader.plan().assignment),
        room_(room),
        grader_(grader),
        queue_(queue),
        url_(std::move(url)) {}

  Json projector(const RouteInput& /*input*/) {
    const RoomSettings settings = room_.settings();
    std::vector<Progress> everyone;
    for (const Account& account : room_.accounts()) {
      everyone.push_back(account.progress);
    }
    Json summary = summaryOf(everyone, assignment_, *grader_.plan().catalogue);
    summary.update({{"title", assignment_.title},
                    {"url", url_},
                    {"code", settings.code},
                    {"qr", qrCodeOf(url_ + "#code=" + percentEncoded(settings.code))},
                    {"closed", settings.closed},
                    {"shown", shown().value_or(ShownCode()).text}});
    return summary;
  }

  Json overview(const RouteInput& /*input*/) {
    const RoomSettings settings = room_.settings();
    Json students = Json::array();
    for (const auto& [student, foldedName, tokenHash, progress] : room_.accounts()) {
      students.emplace_back(progress).update({{"id", student->id},
                                              {"name", student->name},
                                              {"last_seen", student->lastSeen.load()},
                                              {"needs_link", tokenHash.empty()}});
    }
    return {{"url", url_},
            {"code", settings.code},
            {"projector_key", settings.projectorKey},
            {"closed", settings.closed},
            {"now", std::time(nullptr)},
            {"waiting", queue_.waiting()},
            {"shown", shown()},
            {"absent", room_.absent().value_or(Strings())},
            {"students", std::move(students)}};
  }

  Json assignment(const RouteInput& /*input*/) { return assignmentData(assignment_); }

  Json work(const RouteInput& input) {
    const SharedMember student = studentIn(input);
    return workData(*student, student->lockWork(assignment_), room_, grader_);
  }

  Json newLink(const RouteInput& input) {
    const std::string link = url_ + "#key=" + room_.renewToken(studentIn(input));
    return {{"link", link}, {"qr", qrCodeOf(link)}};
  }

  Json remove(const RouteInput& input) {
    const SharedMember student = studentIn(input);
    queue_.cancel(student->id);
    room_.remove(*student);
    const std::lock_guard lock(mutex_);
    if (shown_ && shown_->id == student->id) {
      shown_.reset();
    }
    return Json::object();
  }

  Json close(const RouteInput& input) {
    room_.setClosed(input.get<bool>("closed"));
    return Json::object();
  }

  Json newCode(const RouteInput& /*input*/) {
    room_.changeCode();
    return Json::object();
  }

  // The text comes from the teacher's page, so it is what the teacher saw, whatever the student
  // has typed since. Everyone's name goes, so that a gap says nothing about who wrote it.
  Json preview(const RouteInput& input) {
    const std::string code =
        excerptOf(input.get("text"), input.get<size_t>("from"), input.get<size_t>("to"));
    if (code.empty()) {
      throw HttpError(400, "Those lines have no code, and comments are left out.");
    }
    Strings names = room_.absent().value_or(Strings());
    for (const Account& account : room_.accounts()) {
      names.push_back(account.member->name);
    }
    return {{"text", withoutNames(requireProjectable(code), names, commonWords_)}};
  }

  Json show(const RouteInput& input) {
    const std::lock_guard lock(mutex_);
    shown_ = {studentIn(input)->id, requireProjectable(input.get("text"))};
    return Json::object();
  }

  Json hide(const RouteInput& /*input*/) {
    const std::lock_guard lock(mutex_);
    shown_.reset();
    return Json::object();
  }

 private:
  SharedMember studentIn(const RouteInput& input) { return room_.account(input.get("id")).member; }

  std::optional<ShownCode> shown() {
    const std::lock_guard lock(mutex_);
    return shown_;
  }

  const Assignment& assignment_;
  Room& room_;
  const Grader& grader_;
  WorkQueue& queue_;
  const std::string url_;
  const std::set<std::string> commonWords_ = commonWordsOf(assignment_);
  std::mutex mutex_;
  std::optional<ShownCode> shown_;
};

}  // namespace

Routes teacherRoutes(Room& room, const Grader& grader, WorkQueue& queue, const std::string& url) {
  const auto actions = std::make_shared<TeacherActions>(room, grader, queue, url);
  const auto route = [&](const char* method, auto action) {
    return jsonRoute(method, Access::Teacher, actions, action);
  };
  return {
      {"/api/projector", jsonRoute("GET", Access::Projector, actions, &TeacherActions::projector)},
      {"/api/teacher/room", route("GET", &TeacherActions::overview)},
      {"/api/teacher/assignment", route("GET", &TeacherActions::assignment)},
      {"/api/teacher/work", route("POST", &TeacherActions::work)},
      {"/api/teacher/link", route("POST", &TeacherActions::newLink)},
      {"/api/teacher/remove", route("POST", &TeacherActions::remove)},
      {"/api/teacher/close", route("POST", &TeacherActions::close)},
      {"/api/teacher/code", route("POST", &TeacherActions::newCode)},
      {"/api/teacher/preview", route("POST", &TeacherActions::preview)},
      {"/api/teacher/show", route("POST", &TeacherActions::show)},
      {"/api/teacher/hide", route("POST", &TeacherActions::hide)}};
}

}  // namespace fenkit
