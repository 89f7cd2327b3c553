// A web server, for the classroom and the demo. Only http.cpp knows the library that speaks HTTP.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <vector>

#include "support/files.hpp"
#include "support/json.hpp"

struct MHD_Daemon;

namespace fenkit {

// A request is refused. The text is for the person who made it.
struct HttpError : std::runtime_error {
  HttpError(int code, const std::string& why) : std::runtime_error(why), status(code) {}
  int status;
};

// All of a request but its body.
struct HttpRequest {
  std::string method;
  std::string path;
  std::string peer;                            // The address that it came from.
  std::map<std::string, std::string> headers;  // By their names in lower case.

  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
  size_t statedBodyBytes() const {
    return std::strtoull(header("content-length").c_str(), nullptr, 10);
  }
};

struct HttpResponse {
  int status = 200;
  std::string type;
  std::string body;
  std::map<std::string, std::string> headers = {};
};

HttpResponse jsonResponse(const Json& json, int status = 200);

struct HttpHandler {
  std::function<HttpResponse(const std::string& body)> answer;
  size_t mostBodyBytes = 0;
  std::string limitInWords = "This request takes no body.";
};

// Chooses the handler before any of the body is kept. Both are called from many threads, and
// refuse by throwing an HttpError.
using HttpSite = std::function<HttpHandler(const HttpRequest&)>;

// One request, from its head to its answer. Whatever the site throws becomes {"error": TEXT}.
class HttpExchange {
 public:
  HttpExchange(const HttpSite& site, const HttpRequest& request);

  // False once so much has been refused that reading on is not worth it.
  bool receive(std::string_view bytes);
  HttpResponse response();

 private:
  HttpHandler handler_;
  std::string body_;
  size_t receivedBytes_ = 0;
  std::exception_ptr refusal_;
};

class HttpListener {
 public:
  // Port 0 takes any free one. Throws a UsageError that names the cause.
  HttpListener(const std::string& host, int port);

  const std::string& address() const { return address_; }  // As digits.
  int port() const { return port_; }

  // Answers, with a thread for each connection, until the result is destroyed. That waits for the
  // handlers which are running. Call it once.
  [[nodiscard]] std::shared_ptr<MHD_Daemon> serve(const HttpSite& site) const;

 private:
  Descriptor socket_;
  std::string address_;
  int port_ = 0;
};

// Returns only by throwing Interrupted.
[[noreturn]] void waitUntilInterrupted();

}  // namespace fenkit
