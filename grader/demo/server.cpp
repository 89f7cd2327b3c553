#include "server.hpp"

#include <fmt/format.h>

#include <mutex>

#include "instructor/classroom/http.hpp"
#include "lesson.hpp"
#include "paste.hpp"
#include "regex_lab.hpp"

namespace fenkit::demo {
namespace {

constexpr size_t kLargestBody = size_t{32} * 1024;

// Another site can reach this port through the teacher's browser, under its own name.
// Any port will do, since a tunnel may change it.
void requireOwnPage(const HttpRequest& request) {
  static const Pattern loopbackHost(R"((?i)^(127\.0\.0\.1|localhost)(:\d+)?$)");
  const std::string host = request.header("host");
  const std::string origin = request.header("origin");
  if (!loopbackHost.foundIn(host) || (!origin.empty() && origin != "http://" + host)) {
    throw HttpError(403, "The demo answers only its own page, at 127.0.0.1 or localhost.");
  }
}

Json answerBoard(const std::string& typed) {
  const bool isTooLong = characterCount(typed) > kLongestLine && !hasFenTag(typed);
  return boardJson(isTooLong ? readingOfLongLine() : readFen(typed));
}

// One at a time: the reference borrows std::cout, and the lab forks.
HttpHandler answeringWith(const std::function<Json(const std::string& typed)>& answer) {
  const auto inTurn = [answer](const std::string& body) {
    static std::mutex turn;
    const std::lock_guard<std::mutex> lock(turn);
    return jsonResponse(answer(asText(body)));
  };
  return {inTurn, kLargestBody, fmt::format("A request may have {} bytes at most.", kLargestBody)};
}

HttpHandler handlerFor(const HttpRequest& request, const HttpResponse& page) {
  static const Pattern labPath(R"(^/lab/(castling|en-passant)/(match|search)\z)");
  requireOwnPage(request);
  if (request.path == "/" && (request.method == "GET" || request.method == "HEAD")) {
    return {[&page](const std::string&) { return page; }};
  }
  if (request.method == "POST" && request.path == "/board") {
    return answeringWith(answerBoard);
  }
  if (const auto lab = labPath.search(request.path); request.method == "POST" && lab) {
    const Field field = (*lab)[1] == "castling" ? kCastling : kEnPassant;
    const RegexCall call = (*lab)[2] == "match" ? RegexCall::kMatch : RegexCall::kSearch;
    return answeringWith([=](const std::string& typed) { return tryPattern(typed, field, call); });
  }
  throw HttpError(404, "There is nothing at this address.");
}

}  // namespace

void serve(int port, std::ostream& out, std::ostream& err) {
  const HttpResponse page{200, "text/html; charset=utf-8", lessonPage(true)};
  const HttpSite site = [&](const HttpRequest& request) { return handlerFor(request, page); };
  const HttpListener listener("127.0.0.1", port);
  [[maybe_unused]] const auto server = listener.serve(site);
  out << fmt::format("http://{}:{}/\n", listener.address(), listener.port()) << std::flush;
  err << "Open that address in a browser on this computer. Ctrl+C stops the demo.\n";
  waitUntilInterrupted();
}

}  // namespace fenkit::demo
