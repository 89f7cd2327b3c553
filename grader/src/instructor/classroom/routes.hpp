// What the classroom's pages can ask for. docs/classroom.md lists the routes.
#pragma once

#include "grade/grader.hpp"
#include "instructor/classroom/http.hpp"
#include "instructor/classroom/room.hpp"
#include "instructor/classroom/work_queue.hpp"

namespace fenkit {

enum class Access {
  JoinCode,       // In the body. All others have a bearer token.
  Student,        // Also after the room has closed.
  StudentAtWork,  // Only while it is open.
  Projector,
  Teacher,
};

struct RouteInput {
  Value body;
  SharedMember student;  // If it is one who asks.

  // Throws an HttpError if the body has no such text.
  const std::string& text(const std::string& key) const;
};

struct Route {
  std::string method;
  Access access;
  std::function<HttpResponse(const RouteInput&)> answer;
};
using Routes = std::map<std::string, Route>;  // By path.

HttpResponse jsonResponse(const Value& value);

// The student's files, their version, and the last verdict. Hold lockWork().
Value workData(const Member& student, const Room& room, const Grader& grader);

Routes studentRoutes(const Assignment& assignment, Room& room, Grader& grader, WorkQueue& queue);
Routes teacherRoutes(const Assignment& assignment, Room& room, const Grader& grader,
                     WorkQueue& queue, const std::string& url);

}  // namespace fenkit
