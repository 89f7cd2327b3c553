#include "instructor/classroom/listener.hpp"

#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <cstring>
#include <list>
#include <thread>

#include "instructor/classroom/limits.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace fenkit {
namespace {

constexpr int kMillisecondsBetweenLooks = 100;
constexpr std::chrono::milliseconds kPauseWhenFull{5};

// The address and the port.
std::pair<std::string, int> digitsOf(const sockaddr_storage& address, socklen_t size) {
  char host[NI_MAXHOST] = "";
  char port[NI_MAXSERV] = "0";
  getnameinfo(reinterpret_cast<const sockaddr*>(&address), size, host, sizeof host, port,
              sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
  return {host, std::stoi(port)};
}

void turnOn(const Descriptor& socket, int level, int option) {
  const int yes = 1;
  setsockopt(socket.get(), level, option, &yes, sizeof yes);
}

// The usual 1,024 would leave a full room no descriptor to save a file with.
void allowManyDescriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 8 * kMostConnections));
  setrlimit(RLIMIT_NOFILE, &limit);
}

struct Visit {
  Connection connection;
  std::atomic<bool> over = false;
  std::jthread thread;

  void hangUp() const { shutdown(connection.socket.get(), SHUT_RDWR); }
};

// So that those who connect and then say nothing cannot keep a class out.
void hangUpOnTheLongestSilent(const std::list<Visit>& visits) {
  for (const Visit& visit : visits) {
    if (!visit.connection.beingAnswered) {
      visit.hangUp();
      return;
    }
  }
}

bool startVisit(std::list<Visit>& visits, const Descriptor& listening,
                const std::function<void(Connection&)>& serve) {
  sockaddr_storage peer{};
  socklen_t size = sizeof peer;
  Descriptor socket(accept4(listening.get(), reinterpret_cast<sockaddr*>(&peer), &size,
                            SOCK_CLOEXEC | SOCK_NONBLOCK));
  if (!socket) {
    return false;
  }
  turnOn(socket, IPPROTO_TCP, TCP_NODELAY);
  Visit& visit = visits.emplace_back();
  visit.connection.socket = std::move(socket);
  visit.connection.peer = digitsOf(peer, size).first;
  try {
    visit.thread = std::jthread([&visit, &serve] {
      serve(visit.connection);
      visit.over = true;
    });
    return true;
  } catch (const std::system_error&) {
    visits.pop_back();
    return false;
  }
}

}  // namespace

Listener::Listener(const std::string& host, int port) {
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found)) {
    throw UsageError(fmt::format("Cannot listen on \"{}\": {}.", host, gai_strerror(error)));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  socket_ = Descriptor(socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  turnOn(socket_, SOL_SOCKET, SO_REUSEADDR);
  if (bind(socket_.get(), found->ai_addr, found->ai_addrlen) != 0 ||
      listen(socket_.get(), SOMAXCONN) != 0) {
    throw UsageError(fmt::format(
        "Cannot listen on {}, port {}: {}.", host, port,
        errno == EADDRINUSE ? "it is in use. Choose another with --port N; 0 takes any free one"
        : errno == EADDRNOTAVAIL ? "that is no address of this machine"
                                 : std::strerror(errno)));
  }
  sockaddr_storage bound{};
  socklen_t size = sizeof bound;
  getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&bound), &size);
  std::tie(address_, port_) = digitsOf(bound, size);
}

void Listener::run(const std::function<void(Connection&)>& serve) {
  allowManyDescriptors();
  std::list<Visit> visits;
  try {
    while (true) {
      throwIfInterrupted();
      pollfd knock{socket_.get(), POLLIN, 0};
      const bool knocked = poll(&knock, 1, kMillisecondsBetweenLooks) > 0;
      visits.remove_if([](const Visit& visit) { return visit.over.load(); });
      if (knocked && (visits.size() >= kMostConnections || !startVisit(visits, socket_, serve))) {
        hangUpOnTheLongestSilent(visits);
        std::this_thread::sleep_for(kPauseWhenFull);
      }
    }
  } catch (const Interrupted&) {
    for (const Visit& visit : visits) {
      visit.hangUp();
    }
    throw;
  }
}

}  // namespace fenkit
