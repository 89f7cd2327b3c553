// HTTP as plain values. Only http.cpp knows the library that speaks it.
#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>

#include "instructor/classroom/listener.hpp"

namespace fenkit {

// A request is refused. The text is for the person who made it.
struct HttpError : std::runtime_error {
  HttpError(int code, const std::string& why) : std::runtime_error(why), status(code) {}
  int status;
};

struct HttpRequest {
  std::string method;
  std::string path;
  std::string peer;                            // The address that it came from.
  std::map<std::string, std::string> headers;  // By their names in lower case.
  // The body is read only once it is wanted. Throws an HttpError past `limit` bytes.
  std::function<std::string(size_t limit)> readBody;

  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
};

struct HttpResponse {
  int status = 200;
  std::string type;
  std::string body;
  std::map<std::string, std::string> headers;
};

// `answer` is called from many threads, and must not throw. Returns only by throwing Interrupted.
[[noreturn]] void serveHttp(Listener& listener,
                            const std::function<HttpResponse(const HttpRequest&)>& answer);

}  // namespace fenkit
