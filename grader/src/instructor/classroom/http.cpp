#include "instructor/classroom/http.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <microhttpd.h>
#include <netdb.h>
#include <sys/resource.h>

#include <cstring>
#include <thread>

#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// A whole class may come from one address, through a proxy. Yet no one address can fill the server.
constexpr unsigned kMostConnections = 3000;
constexpr unsigned kMostConnectionsOfAnAddress = 1000;
constexpr unsigned kMostSilentSeconds = 15;
constexpr size_t kMostHeadBytes = size_t{32} << 10;
// Hanging up on a client that is still sending would lose the answer, so a refused body is read.
constexpr size_t kMostRefusedBytes = size_t{16} << 20;

HttpResponse refusalOf(int status, const std::string& why) {
  HttpResponse response = jsonResponse({{"error", printableLines(why)}}, status);
  if (status == 401) {
    response.headers["WWW-Authenticate"] = "Bearer";
  } else if (status == 429) {
    response.headers["Retry-After"] = "2";
  }
  return response;
}

// The address and the port.
std::pair<std::string, int> digitsOf(const sockaddr* address) {
  char host[NI_MAXHOST] = "";
  char port[NI_MAXSERV] = "0";
  getnameinfo(address, address->sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6),
              host, sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
  return {host, std::stoi(port)};
}

HttpRequest requestOn(MHD_Connection* connection, const char* method, const char* path) {
  const auto* peer = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
  HttpRequest request{method, path, digitsOf(peer->client_addr).first, {}};
  const auto addHeader = [](void* target, MHD_ValueKind, const char* name, const char* value) {
    std::string& all = static_cast<HttpRequest*>(target)->headers[lowerCase(name)];
    all.append(all.empty() ? "" : ", ").append(value != nullptr ? value : "");
    return MHD_YES;
  };
  MHD_get_connection_values(connection, MHD_HEADER_KIND, addHeader, &request);
  return request;
}

MHD_Result sendResponse(MHD_Connection* connection, HttpResponse response) {
  // A connection that stayed open would hold a thread, and a browser keeps up to six.
  response.headers.insert({{"Content-Type", response.type},
                           {"Connection", "close"},
                           {"Cache-Control", "no-store"},
                           {"Cross-Origin-Resource-Policy", "same-origin"},
                           {"Referrer-Policy", "same-origin"},
                           {"X-Content-Type-Options", "nosniff"},
                           {"X-Frame-Options", "DENY"}});
  const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> message(
      MHD_create_response_from_buffer(response.body.size(), response.body.data(),
                                      MHD_RESPMEM_MUST_COPY),
      MHD_destroy_response);
  for (const auto& [name, value] : response.headers) {
    MHD_add_response_header(message.get(), name.c_str(), value.c_str());
  }
  return MHD_queue_response(connection, static_cast<unsigned>(response.status), message.get());
}

// The library calls this for the head, for each piece of the body, and once more at the end.
MHD_Result onRequest(void* site, MHD_Connection* connection, const char* path, const char* method,
                     const char* /*version*/, const char* piece, size_t* pieceSize, void** state) {
  auto* exchange = static_cast<HttpExchange*>(*state);
  if (exchange == nullptr) {
    const HttpRequest request = requestOn(connection, method, path);
    *state = exchange = new HttpExchange(*static_cast<const HttpSite*>(site), request);
    if (request.statedBodyBytes() <= kMostRefusedBytes) {
      return MHD_YES;
    }
  } else if (*pieceSize > 0) {
    return exchange->receive({piece, std::exchange(*pieceSize, 0)}) ? MHD_YES : MHD_NO;
  }
  return sendResponse(connection, exchange->response());
}

void onRequestEnd(void* /*unused*/, MHD_Connection* /*connection*/, void** state,
                  MHD_RequestTerminationCode /*how*/) {
  delete static_cast<HttpExchange*>(std::exchange(*state, nullptr));
}

// The usual 1,024 would leave a full server no descriptor to save a file with.
void allowManyDescriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::clamp(rlim_t{3} * kMostConnections, limit.rlim_cur, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

HttpResponse jsonResponse(const Json& json, int status) {
  return {status, "application/json; charset=utf-8", jsonText(json, -1)};
}

HttpExchange::HttpExchange(const HttpSite& site, const HttpRequest& request) {
  try {
    handler_ = site(request);
    if (request.statedBodyBytes() > handler_.mostBodyBytes) {
      throw HttpError(413, handler_.limitInWords);
    }
  } catch (...) {
    refusal_ = std::current_exception();
  }
}

bool HttpExchange::receive(std::string_view bytes) {
  receivedBytes_ += bytes.size();
  if (!refusal_ && receivedBytes_ > handler_.mostBodyBytes) {
    refusal_ = std::make_exception_ptr(HttpError(413, handler_.limitInWords));
  }
  body_ += refusal_ ? "" : bytes;
  return receivedBytes_ <= kMostRefusedBytes;
}

HttpResponse HttpExchange::response() {
  try {
    if (refusal_) {
      std::rethrow_exception(refusal_);
    }
    return handler_.answer(body_);
  } catch (const HttpError& error) {
    return refusalOf(error.status, error.what());
  } catch (const Interrupted&) {
    return refusalOf(503, "The server is stopping.");
  } catch (const std::exception& fault) {
    // The cause may name paths and people, so only the teacher sees it.
    fmt::print(stderr, "fenkit: {}\n", printableLines(fault.what()));
    return refusalOf(500,
                     "The server failed, through no fault of yours. The teacher can read the "
                     "cause where it was started.");
  }
}

HttpListener::HttpListener(const std::string& host, int port) {
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found)) {
    throw UsageError(fmt::format("Cannot listen on \"{}\": {}.", host, gai_strerror(error)));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  socket_ = Descriptor(socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const int yes = 1;
  setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  if (bind(socket_.get(), found->ai_addr, found->ai_addrlen) != 0 ||
      listen(socket_.get(), SOMAXCONN) != 0) {
    throw UsageError(fmt::format(
        "Cannot listen on {}, port {}: {}.", host, port,
        errno == EADDRINUSE ? "it is in use. Choose another with --port N; 0 takes any free one"
        : errno == EADDRNOTAVAIL ? "that is no address of this machine"
                                 : std::strerror(errno)));
  }
  getsockname(socket_.get(), found->ai_addr, &found->ai_addrlen);
  std::tie(address_, port_) = digitsOf(found->ai_addr);
}

std::shared_ptr<MHD_Daemon> HttpListener::serve(const HttpSite& site) const {
  allowManyDescriptors();
  // The library closes its copy of the socket when it stops.
  MHD_Daemon* const daemon =
      MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC,
                       0, nullptr, nullptr, onRequest, const_cast<HttpSite*>(&site),        //
                       MHD_OPTION_LISTEN_SOCKET, fcntl(socket_.get(), F_DUPFD_CLOEXEC, 0),  //
                       MHD_OPTION_CONNECTION_LIMIT, kMostConnections,                       //
                       MHD_OPTION_PER_IP_CONNECTION_LIMIT, kMostConnectionsOfAnAddress,     //
                       MHD_OPTION_CONNECTION_TIMEOUT, kMostSilentSeconds,                   //
                       MHD_OPTION_CONNECTION_MEMORY_LIMIT, kMostHeadBytes,                  //
                       MHD_OPTION_NOTIFY_COMPLETED, onRequestEnd, nullptr, MHD_OPTION_END);
  if (daemon == nullptr) {
    failWithErrno("start the web server");
  }
  return {daemon, MHD_stop_daemon};
}

void waitUntilInterrupted() {
  while (true) {
    throwIfInterrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

}  // namespace fenkit
