#include "server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <stdexcept>

#include "lesson.hpp"
#include "paste.hpp"
#include "regex_lab.hpp"

namespace fenkit::demo {
namespace {

using httplib::Request;
using httplib::Response;
using Routing = httplib::Server::HandlerResponse;

constexpr const char* kLoopback = "127.0.0.1";
constexpr size_t kLargestBody = size_t{32} * 1024;

Routing refuse(Response& response, int status, const std::string& why) {
  response.status = status;
  response.set_content(why + '\n', "text/plain; charset=utf-8");
  return Routing::Handled;
}

// Runs before the body is read.
Routing screen(const Request& request, Response& response) {
  // Another site can reach this port through the teacher's browser, under its own name.
  // Any port will do, since a tunnel may change it.
  static const Pattern loopbackHost(R"((?i)^(127\.0\.0\.1|localhost)(:\d+)?$)");
  const std::string host = request.get_header_value("Host");
  if (!loopbackHost.foundIn(host) ||
      (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)) {
    return refuse(response, 403, "The demo answers only its own page, at 127.0.0.1 or localhost.");
  }
  // The library's own limit covers neither chunked nor compressed bodies, nor one of no length.
  const bool hasBody = request.method != "GET" && request.method != "HEAD";
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      (hasBody && !request.has_header("Content-Length"))) {
    return refuse(response, 411, "A request needs a plain body with a Content-Length.");
  }
  if (std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10) >
      kLargestBody) {
    return refuse(response, 413, fmt::format("A request may have {} bytes at most.", kLargestBody));
  }
  return Routing::Unhandled;
}

Value answerBoard(const Request& request) {
  const std::string typed = asText(request.body);
  const bool isTooLong = characterCount(typed) > kLongestLine && !hasFenTag(typed);
  return boardValue(isTooLong ? readingOfLongLine() : readFen(typed));
}

Value answerLab(const Request& request) {
  const Field field = request.matches[1] == "castling" ? kCastling : kEnPassant;
  const RegexCall call = request.matches[2] == "match" ? RegexCall::kMatch : RegexCall::kSearch;
  return tryPattern(asText(request.body), field, call);
}

// One at a time: the reference borrows std::cout, and the lab forks.
httplib::Server::Handler answerWith(Value (*answer)(const Request&)) {
  return [answer](const Request& request, Response& response) {
    static std::mutex turn;
    const std::lock_guard<std::mutex> lock(turn);
    try {
      response.set_content(toJson(answer(request), -1), "application/json; charset=utf-8");
    } catch (const std::exception& error) {
      refuse(response, 500, error.what());
    }
  };
}

int bindToLoopback(httplib::Server& server, int port) {
  // The library's default is SO_REUSEPORT, with which two demos would share a port unawares.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  const int bound = port == 0                              ? server.bind_to_any_port(kLoopback)
                    : server.bind_to_port(kLoopback, port) ? port
                                                           : -1;
  if (bound < 0) {
    const std::string cause = errno == EADDRINUSE
                                  ? "it is in use, perhaps by a demo that is still running"
                                  : std::strerror(errno);
    throw std::runtime_error(fmt::format(
        "Cannot listen on port {}: {}. Choose another with --port N; --port 0 takes any free one.",
        port, cause));
  }
  return bound;
}

}  // namespace

void serve(int port, std::ostream& out, std::ostream& err) {
  const std::string page = lessonPage(true);
  httplib::Server server;
  server.set_pre_routing_handler(screen);
  // On a connection that stayed open, the unread body of a refused request would be the next one.
  server.set_keep_alive_max_count(1);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"}});
  server.Get("/", [&page](const Request&, Response& response) {
    response.set_content(page, "text/html; charset=utf-8");
  });
  server.Post("/board", answerWith(answerBoard));
  server.Post("/lab/(castling|en-passant)/(match|search)", answerWith(answerLab));

  const int bound = bindToLoopback(server, port);
  out << fmt::format("http://{}:{}/\n", kLoopback, bound) << std::flush;
  err << "Open that address in a browser on this computer. Ctrl+C stops the demo.\n";
  if (!server.listen_after_bind()) {
    throw std::runtime_error("The server stopped taking connections.");
  }
}

}  // namespace fenkit::demo
