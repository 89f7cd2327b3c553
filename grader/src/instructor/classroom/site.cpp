#include "instructor/classroom/site.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/places.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr std::chrono::milliseconds kLeastAllowance{1500};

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
  HttpResponse response{200,
                        path.ends_with(".js")    ? "text/javascript; charset=utf-8"
                        : path.ends_with(".css") ? "text/css; charset=utf-8"
                                                 : "text/html; charset=utf-8",
                        bytes,
                        {}};
  if (path.starts_with("/codemirror.")) {
    response.headers["Cache-Control"] = "max-age=86400";
  }
  return response;
}

HttpResponse refusalOf(int status, const std::string& why) {
  HttpResponse response = jsonResponse(Value::table().set("error", printableLines(why)));
  response.status = status;
  if (status == 401) {
    response.headers["WWW-Authenticate"] = "Bearer";
  } else if (status == 429) {
    response.headers["Retry-After"] = "2";
  }
  return response;
}

// A Value takes stack for each level, and time for each pair of keys. So they are counted first.
Value requestBodyFrom(const std::string& json) {
  size_t values = 0;
  bool inText = false;
  for (size_t i = 0; i < json.size(); i++) {
    inText = inText != (json[i] == '"');
    values += !inText && (json[i] == ',' || json[i] == '[' || json[i] == '{') ? 1U : 0U;
    i += json[i] == '\\' ? 1U : 0U;
  }
  if (values > kMostJsonValues) {
    throw HttpError(413, fmt::format("A request may have {} values at most.", kMostJsonValues));
  }
  std::optional<Value> body = json.empty() ? Value::table() : parseJson(json);
  if (!body || body->kind() != Value::Kind::Table) {
    throw HttpError(400, "The request's body must be a JSON object, in UTF-8.");
  }
  return std::move(*body);
}

// By their hashes, so that the time it takes says nothing about the secret.
bool isSecret(const std::string& given, const std::string& secret) {
  return hashOf(given) == hashOf(secret);
}

}  // namespace

const std::string& RouteInput::text(const std::string& key) const {
  if (body[key].kind() != Value::Kind::Text) {
    throw HttpError(400, "The request needs a text under \"" + key + "\".");
  }
  return body[key].text();
}

HttpResponse jsonResponse(const Value& value) {
  return {200, "application/json; charset=utf-8", toJson(value, -1), {}};
}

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

Site::Site(const Assignment& assignment, Room& room, Grader& grader, RoomAddress address,
           Files pageFiles)
    : address_(std::move(address)),
      pageFiles_(std::move(pageFiles)),
      queue_(coreCount(), kLeastAllowance),
      room_(room),
      routes_(studentRoutes(assignment, room, grader, queue_)) {
  routes_.merge(teacherRoutes(assignment, room, grader, queue_, address_.url()));
}

HttpResponse Site::answer(const HttpRequest& request) {
  HttpResponse response;
  try {
    response = route(request);
  } catch (const HttpError& error) {
    response = refusalOf(error.status, error.what());
  } catch (const NoFiles& nothing) {
    response = refusalOf(400, nothing.what());
  } catch (const Refusal& refusal) {
    response = refusalOf(400, refusal.what());
  } catch (const Interrupted&) {
    response = refusalOf(503, "The server is stopping.");
  } catch (const std::exception& fault) {
    // The cause may name paths and people, so only the teacher sees it.
    fmt::print(stderr, "fenkit: {}\n", printableLines(fault.what()));
    response = refusalOf(500,
                         "The server failed, through no fault of yours. Tell the teacher, whose "
                         "terminal has the cause.");
  }
  response.headers.insert(
      {{"Cache-Control", "no-store"},
       {"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
  return response;
}

HttpResponse Site::route(const HttpRequest& request) {
  address_.requireOwnPage(request);
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  const auto file = pageFiles_.find(request.path);
  const auto found = routes_.find(request.path);
  if (file == pageFiles_.end() && found == routes_.end()) {
    throw HttpError(404, "There is nothing at this address.");
  }
  const std::string wanted = found == routes_.end() ? "GET" : found->second.method;
  if (method != wanted) {
    HttpResponse response = refusalOf(405, "This address takes only " + wanted + ".");
    response.headers["Allow"] = wanted;
    return response;
  }
  return found == routes_.end() ? pageFile(file->first, file->second)
                                : found->second.answer(admit(request, found->second.access));
}

RouteInput Site::admit(const HttpRequest& request, Access access) {
  const RoomSettings settings = room_.settings();
  const std::string authorization = request.header("authorization");
  const std::string token =
      lowerCase(authorization).starts_with("bearer ") ? trim(authorization.substr(7)) : "";
  RouteInput input;
  if (access == Access::JoinCode) {
    input.body = requestBodyFrom(request.readBody(kMostAnonymousBodyBytes));
    requireCode(request, input.text("code"));
  } else if (access == Access::Teacher || access == Access::Projector) {
    if (!isSecret(token, settings.teacherKey) &&
        !(access == Access::Projector && isSecret(token, settings.projectorKey))) {
      throw HttpError(401, "This needs the teacher's link, which the terminal has printed.");
    }
    input.body = requestBodyFrom(request.readBody(kMostBodyBytes));
  } else {
    input.student = room_.ownerOf(token);
    if (!input.student) {
      throw HttpError(401, "This link is not valid, or no longer. Ask the teacher for a new one.");
    }
    // A body is charged before it is read: at its stated size, or else at the largest.
    const size_t stated = std::strtoull(request.header("content-length").c_str(), nullptr, 10);
    const bool isPlain =
        request.header("transfer-encoding").empty() && request.header("content-encoding").empty();
    const size_t cost = 1 + (isPlain ? std::min(stated, kMostBodyBytes) : kMostBodyBytes) /
                                kBytesThatCountAsARequest;
    if (!requests_.admits(input.student->id, static_cast<double>(cost))) {
      throw HttpError(429, "That is too many requests. Wait a few seconds.");
    }
    input.student->lastSeen = std::time(nullptr);
    input.body = requestBodyFrom(request.readBody(kMostBodyBytes));
  }
  if (settings.closed && (access == Access::JoinCode || access == Access::StudentAtWork)) {
    throw HttpError(403, "The teacher has closed the room.");
  }
  return input;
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
