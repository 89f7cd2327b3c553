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
  Json body;
  SharedMember student;  // If it is one who asks.

  // Throws an HttpError if the body has nothing of that type there.
  template <typename Type = std::string>
  Type get(const std::string& key) const {
    try {
      return body.value(key, Json()).get<Type>();
    } catch (const Json::exception&) {
      throw HttpError(400, "The request's \"" + key + "\" is missing, or has the wrong form.");
    }
  }
};

struct Route {
  std::string method;
  Access access;
  std::function<HttpResponse(const RouteInput&)> answer;
};
using Routes = std::map<std::string, Route>;  // By path.

// A route that answers with what a member function of `actions` gives.
template <typename Actions>
Route jsonRoute(const char* method, Access access, const std::shared_ptr<Actions>& actions,
                Json (Actions::*action)(const RouteInput&)) {
  return {method, access,
          [=](const RouteInput& input) { return jsonResponse((*actions.*action)(input)); }};
}

// The student's files, their version, and the last verdict.
Json workData(const Member& student, const LockedWork& work, const Room& room,
              const Grader& grader);

// For the assignment of `grader`. If that is the warm-ups, they are fewer, and under
// /api/practice/.
Routes studentRoutes(Room& room, Grader& grader, WorkQueue& queue);
Routes teacherRoutes(Room& room, const Grader& grader, WorkQueue& queue, const std::string& url);

}  // namespace fenkit
