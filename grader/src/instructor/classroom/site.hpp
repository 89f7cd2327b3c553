// The classroom as a web site: its files, and the guards that stand before every route.
#pragma once

#include "instructor/classroom/address.hpp"
#include "instructor/classroom/routes.hpp"
#include "instructor/classroom/throttle.hpp"

namespace fenkit {

// By the path that each is served at. Throws a GraderFault if CodeMirror is not installed.
Files loadPageFiles();

// A student's, so with visible cases only, but for strangers' code: it must not see `folder`.
GradeOptions classroomOptions(GradeOptions options, const fs::path& folder);

class Site {
 public:
  Site(Room& room, Grader& grader, RoomAddress address, Files pageFiles);

  // As an HttpSite.
  HttpHandler handlerFor(const HttpRequest& request);

 private:
  SharedMember admitStudent(const HttpRequest& request);
  void admitTeacher(const HttpRequest& request, Access access);
  void requireCode(const HttpRequest& request, const std::string& typed);

  const RoomAddress address_;
  const Files pageFiles_;
  WorkQueue queue_;
  Throttle requests_{kRequestsOfAStudent};
  Throttle wrongCodes_{kWrongCodesOfAnAddress};
  Room& room_;
  Assignment warmUps_;
  std::optional<Grader> warmUpGrader_;
  Routes routes_;
};

}  // namespace fenkit
