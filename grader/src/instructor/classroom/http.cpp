// cpp-httplib reads and writes the messages. Its own sockets are not used: they put no bound on
// the size or the duration of a request's head, and let only five connections wait to be taken.
#include "instructor/classroom/http.hpp"

#include <httplib.h>
#include <poll.h>

#include "instructor/classroom/limits.hpp"
#include "support/text.hpp"

namespace fenkit {
namespace {

constexpr std::chrono::seconds kTimeForAHead{10};
constexpr std::chrono::seconds kTimeForABody{60};
constexpr std::chrono::seconds kTimeToHangUp{2};
constexpr size_t kMostPathBytes = 200;

// A socket that gives only so many bytes, for only so long.
class BoundedStream final : public httplib::Stream {
 public:
  explicit BoundedStream(int socket) : socket_(socket) {}

  void allow(size_t bytes, std::chrono::seconds time) {
    bytesLeft_ = bytes;
    deadline_ = std::chrono::steady_clock::now() + time;
  }

  ssize_t read(char* target, size_t size) override {
    if (unread_.empty()) {
      const ssize_t count = waitFor(POLLIN) ? recv(socket_, block_, sizeof block_, 0) : -1;
      if (count <= 0) {
        return count;
      }
      unread_ = {block_, static_cast<size_t>(count)};
    }
    const size_t count = unread_.copy(target, std::min(size, bytesLeft_));
    unread_.remove_prefix(count);
    bytesLeft_ -= count;
    return count > 0 ? static_cast<ssize_t>(count) : -1;
  }

  ssize_t write(const char* bytes, size_t size) override {
    for (size_t done = 0; done < size;) {
      const ssize_t count =
          waitFor(POLLOUT) ? send(socket_, bytes + done, size - done, MSG_NOSIGNAL) : -1;
      if (count < 0) {
        return -1;
      }
      done += static_cast<size_t>(count);
    }
    return static_cast<ssize_t>(size);
  }

  // Closing with a refused body still unread would reset the connection, and lose the answer.
  void finish() {
    shutdown(socket_, SHUT_WR);
    allow(0, kTimeToHangUp);
    while (waitFor(POLLIN) && recv(socket_, block_, sizeof block_, 0) > 0) {
    }
    shutdown(socket_, SHUT_RDWR);
  }

  // Each release of the library asks for some of these, so none can say `override`.
  // NOLINTBEGIN
  bool is_readable() const { return true; }
  bool is_writable() const { return true; }
  bool wait_readable() const { return true; }
  bool wait_writable() const { return true; }
  void get_remote_ip_and_port(std::string&, int&) const {}
  void get_local_ip_and_port(std::string&, int&) const {}
  socket_t socket() const { return socket_; }
  time_t duration() const { return 0; }
  // NOLINTEND

 private:
  bool waitFor(short event) const {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now());
    pollfd wanted{socket_, event, 0};
    return left.count() > 0 && poll(&wanted, 1, static_cast<int>(left.count())) > 0;
  }

  int socket_;
  char block_[4096] = {};
  std::string_view unread_;
  size_t bytesLeft_ = 0;
  std::chrono::steady_clock::time_point deadline_;
};

// The library's handlers are shared by all threads, and are not told which connection they serve.
struct Exchange {
  Connection& connection;
  BoundedStream stream;
};
thread_local Exchange* exchangeOfThread = nullptr;

std::string bodyOf(const httplib::Request& request, const httplib::ContentReader& reader,
                   size_t limit) {
  std::string body;
  if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) {
    return body;
  }
  bool fits =
      std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10) <= limit;
  exchangeOfThread->connection.beingAnswered = false;
  exchangeOfThread->stream.allow(2 * limit, kTimeForABody);  // Chunks take some room too.
  const bool whole = fits && reader([&](const char* bytes, size_t size) {
                       fits = body.append(bytes, size).size() <= limit;
                       return fits;
                     });
  exchangeOfThread->connection.beingAnswered = true;
  if (!fits) {
    throw HttpError(413, "That is too large: a request may have " + std::to_string(limit >> 10U) +
                             " KB at most.");
  }
  if (!whole) {
    throw HttpError(400, "The request did not arrive whole.");
  }
  return body;
}

// Takes out what would make the library do costly or needless things: ranges, forms and Brotli.
void simplify(httplib::Request& request) {
  request.path.resize(std::min(request.path.size(), kMostPathBytes));
  request.ranges.clear();
  request.headers.erase("Content-Type");
  const bool takesGzip = contains(request.get_header_value("Accept-Encoding"), "gzip");
  request.headers.erase("Accept-Encoding");
  request.set_header("Accept-Encoding", takesGzip ? "gzip" : "identity");
}

class HttpSpeaker : public httplib::Server {
 public:
  explicit HttpSpeaker(const std::function<HttpResponse(const HttpRequest&)>& answer)
      : answer_(answer) {
    set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      if (request.method == "POST") {
        return HandlerResponse::Unhandled;
      }
      respond(request, response, [](size_t) { return std::string(); });
      return HandlerResponse::Handled;
    });
    Post("[^]*", [this](const httplib::Request& request, httplib::Response& response,
                        const httplib::ContentReader& reader) {
      respond(request, response, [&](size_t limit) { return bodyOf(request, reader, limit); });
    });
  }

  // One request for each connection, so that the body of a refused one is never read as the next.
  void serve(Connection& connection) {
    Exchange exchange{connection, BoundedStream(connection.socket.get())};
    exchangeOfThread = &exchange;
    exchange.stream.allow(kMostHeadBytes, kTimeForAHead);
    try {
      readAndAnswer(*this, exchange.stream);
    } catch (const std::exception&) {
      connection.beingAnswered = false;  // The library throws on some malformed heads.
    }
    exchange.stream.finish();
    exchangeOfThread = nullptr;
  }

 private:
  // Newer releases of the library take the addresses too.
  template <typename Self>
  static void readAndAnswer(Self& self, httplib::Stream& stream) {
    bool closed = false;
    if constexpr (requires { self.process_request(stream, true, closed, simplify); }) {
      self.process_request(stream, true, closed, simplify);
    } else {
      self.process_request(stream, "", 0, "", 0, true, closed, simplify);
    }
  }

  void respond(const httplib::Request& request, httplib::Response& response,
               std::function<std::string(size_t)> readBody) const {
    Connection& connection = exchangeOfThread->connection;
    HttpRequest plain{request.method, request.path, connection.peer, {}, std::move(readBody)};
    for (const auto& [name, value] : request.headers) {
      std::string& all = plain.headers[lowerCase(name)];
      all += (all.empty() ? "" : ", ") + value;
    }
    connection.beingAnswered = true;
    const HttpResponse answer = answer_(plain);
    connection.beingAnswered = false;
    exchangeOfThread->stream.allow(0, kTimeForABody);
    response.status = answer.status;
    // NOLINTNEXTLINE(readability-redundant-string-cstr): older releases take no std::string.
    response.set_content(answer.body, answer.type.c_str());
    response.headers.insert(answer.headers.begin(), answer.headers.end());
  }

  const std::function<HttpResponse(const HttpRequest&)>& answer_;
};

}  // namespace

void serveHttp(Listener& listener, const std::function<HttpResponse(const HttpRequest&)>& answer) {
  HttpSpeaker speaker(answer);
  listener.run([&](Connection& connection) { speaker.serve(connection); });
}

}  // namespace fenkit
