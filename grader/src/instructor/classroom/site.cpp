#include "instructor/classroom/site.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/places.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr std::chrono::milliseconds kLeastAllowance{1500};
constexpr const char* kOnlyInPrivate =
    "The teacher's page opens only on the server's own machine, or through https. Anywhere else, "
    "others on the network could read its key.";

std::string codeMirrorFiles(const Strings& names) {
  const fs::path folder =
      environment("FENKIT_CODEMIRROR").value_or("/usr/share/javascript/codemirror");
  std::string all;
  for (const std::string& name : names) {
    if (!fs::exists(folder / name)) {
      throw GraderFault(fmt::format(
          "The editor needs CodeMirror 5, and there is no {}. Install it: sudo apt-get install "
          "libjs-codemirror. Or name its folder in FENKIT_CODEMIRROR.",
          (folder / name).string()));
    }
    all += readFile(folder / name) + "\n";
  }
  return all;
}

HttpResponse pageFile(const std::string& path, const std::string& bytes) {
  return {200,
          path.ends_with(".js")    ? "text/javascript; charset=utf-8"
          : path.ends_with(".css") ? "text/css; charset=utf-8"
                                   : "text/html; charset=utf-8",
          bytes,
          {{"Cache-Control", path.starts_with("/codemirror.") ? "max-age=86400" : "no-store"},
           {"Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
            "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}}};
}

HttpHandler answeringWith(HttpResponse response) {
  return {[response = std::move(response)](const std::string&) { return response; },
          kMostAnonymousBodyBytes};
}

// Json takes time for each pair of an object's keys, and stack for each level. So the parser is
// stopped as soon as there are too many.
Json requestBodyFrom(const std::string& text) {
  size_t values = 0;
  const auto count = [&](int depth, Json::parse_event_t event, const Json&) {
    values += event != Json::parse_event_t::key ? 1U : 0U;
    if (values > kMostJsonValues || depth > kMostJsonDepth) {
      throw HttpError(413, fmt::format("A request may have {} values, {} levels deep, at most.",
                                       kMostJsonValues, kMostJsonDepth));
    }
    return true;
  };
  Json body = text.empty() ? Json::object() : Json::parse(text, count, false);
  if (!body.is_object()) {
    throw HttpError(400, "The request's body must be a JSON object, in UTF-8.");
  }
  return body;
}

std::string bearerTokenOf(const HttpRequest& request) {
  const std::string authorization = request.header("authorization");
  return lowerCase(authorization).starts_with("bearer ") ? trim(authorization.substr(7)) : "";
}

// By their hashes, so that the time it takes says nothing about the secret.
bool isSecret(const std::string& given, const std::string& secret) {
  return hashOf(given) == hashOf(secret);
}

}  // namespace

Files loadPageFiles() {
  Files files;
  for (const std::string folder : {"classroom", "shared"}) {
    for (auto& [name, bytes] : readFolder(fenkitRoot() / "grader/web" / folder)) {
      const std::string page = fs::path(name).stem();
      files[!name.ends_with(".html") ? fmt::format("/{}/{}", folder, name)
            : page == "student"      ? "/"
                                     : "/" + page] = std::move(bytes);
    }
  }
  files["/codemirror.css"] = codeMirrorFiles({"lib/codemirror.css"});
  files["/codemirror.js"] =
      codeMirrorFiles({"lib/codemirror.js", "mode/clike/clike.js", "addon/edit/matchbrackets.js",
                       "addon/edit/closebrackets.js", "addon/comment/comment.js"});
  return files;
}

GradeOptions classroomOptions(GradeOptions options, const fs::path& folder) {
  options.audience = Audience::Student;
  options.untrusted = true;
  options.secrets = {folder};
  return options;
}

Site::Site(Room& room, Grader& grader, RoomAddress address, Files pageFiles)
    : address_(std::move(address)),
      pageFiles_(std::move(pageFiles)),
      queue_(coreCount(), kLeastAllowance),
      room_(room),
      routes_(studentRoutes(room, grader, queue_)) {
  routes_.merge(teacherRoutes(room, grader, queue_, address_.url()));
  if (const Plan& plan = grader.plan(); !plan.assignment.warmUpFiles.empty()) {
    warmUps_ = loadAssignment(plan.assignment.home, kWarmUps);
    routes_.merge(studentRoutes(room, warmUpGrader_.emplace(warmUps_, plan.options), queue_));
  }
}

HttpHandler Site::handlerFor(const HttpRequest& request) {
  address_.requireOwnPage(request);
  const auto file = pageFiles_.find(request.path);
  const auto found = routes_.find(request.path);
  if (file == pageFiles_.end() && found == routes_.end()) {
    throw HttpError(404, "There is nothing at this address.");
  }
  const std::string method = found == routes_.end() ? "GET" : found->second.method;
  if (method != (request.method == "HEAD" ? "GET" : request.method)) {
    HttpResponse refusal =
        jsonResponse({{"error", "This address takes only " + method + "."}}, 405);
    refusal.headers["Allow"] = method;
    return answeringWith(refusal);
  }
  if (request.path == "/teacher" && !address_.isPrivate(request)) {
    return answeringWith({403, "text/plain; charset=utf-8", kOnlyInPrivate});
  }
  if (file != pageFiles_.end()) {
    return answeringWith(pageFile(file->first, file->second));
  }

  const Route& route = found->second;
  SharedMember student;
  if (route.access == Access::Teacher || route.access == Access::Projector) {
    admitTeacher(request, route.access);
  } else if (route.access != Access::JoinCode) {
    student = admitStudent(request);
  }
  const auto answer = [this, &route, request, student](const std::string& body) {
    const RouteInput input{requestBodyFrom(body), student};
    if (route.access == Access::JoinCode) {
      requireCode(request, input.get("code"));
    }
    if ((route.access == Access::JoinCode || route.access == Access::StudentAtWork) &&
        room_.settings().closed) {
      throw HttpError(403, "The teacher has closed the room.");
    }
    try {
      return route.answer(input);
    } catch (const Refusal& refusal) {
      throw HttpError(400, refusal.what());
    }
  };
  return route.access == Access::JoinCode
             ? HttpHandler{answer, kMostAnonymousBodyBytes,
                           "That is too long for a name or a code."}
             : HttpHandler{answer, kMostBodyBytes, kUploadLimitInWords};
}

void Site::admitTeacher(const HttpRequest& request, Access access) {
  const std::string token = bearerTokenOf(request);
  if (access == Access::Projector && isSecret(token, room_.settings().projectorKey)) {
    return;
  }
  if (access == Access::Teacher && !address_.isPrivate(request)) {
    throw HttpError(403, kOnlyInPrivate);
  }
  if (!address_.isPrivate(request) || !isSecret(token, room_.teacherKey())) {
    throw HttpError(401, "This needs the teacher's link, which the server printed at its start.");
  }
}

SharedMember Site::admitStudent(const HttpRequest& request) {
  SharedMember student = room_.ownerOf(bearerTokenOf(request));
  if (!student) {
    throw HttpError(401, "This link is not valid, or no longer. Ask the teacher for a new one.");
  }
  // A body is charged before it is read: at its stated size, or else at the largest.
  const size_t bytes = request.header("transfer-encoding").empty()
                           ? std::min(request.statedBodyBytes(), kMostBodyBytes)
                           : kMostBodyBytes;
  const size_t cost = 1 + bytes / kBytesThatCountAsARequest;
  if (!requests_.admits(student->id, static_cast<double>(cost))) {
    throw HttpError(429, "That is too many requests. Wait a few seconds.");
  }
  student->lastSeen = std::time(nullptr);
  return student;
}

// Past the allowance the right code is refused too, or guessing would not be slowed at all.
void Site::requireCode(const HttpRequest& request, const std::string& typed) {
  const bool isRight = isSecret(folded(typed), folded(room_.settings().code));
  if (!wrongCodes_.admits(address_.clientOf(request), isRight ? 0 : 1)) {
    throw HttpError(429, "There have been too many wrong codes. Wait a few seconds.");
  }
  if (!isRight) {
    throw HttpError(403, "That is not this room's code.");
  }
}

}  // namespace fenkit
