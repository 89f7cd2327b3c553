#include "instructor/classroom/address.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

std::string nameOfThisMachine() {
  char name[256] = "";
  gethostname(name, sizeof name - 1);
  return lowerCase(name);
}

// The IPv4 address of the interface with the default route, or else of any that is connected.
std::string addressOnTheNetwork() {
  const std::optional<Strings> route =
      Pattern(R"((?m)^(\S+)\t00000000\t)").search(tryReadFile("/proc/net/route").value_or(""));
  std::string best;
  ifaddrs* all = nullptr;
  getifaddrs(&all);
  for (const ifaddrs* each = all; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr != nullptr && each->ifa_addr->sa_family == AF_INET &&
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING &&
        (best.empty() || (route && (*route)[1] == each->ifa_name))) {
      char digits[INET_ADDRSTRLEN] = "";
      best = inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr,
                       digits, sizeof digits);
    }
  }
  freeifaddrs(all);
  return best.empty() ? "127.0.0.1" : best;
}

std::string originAt(const std::string& host, int port) {
  return fmt::format("http://{}:{}", contains(host, ":") ? "[" + host + "]" : host, port);
}

}  // namespace

bool isLoopback(const std::string& address) {
  return address == "::1" || address.starts_with("127.") || address.starts_with("::ffff:127.");
}

bool isWildcard(const std::string& address) {
  return address == "0.0.0.0" || address == "::";
}

RoomAddress::RoomAddress(const std::string& host, const std::string& bound, int port,
                         const std::string& publicUrl)
    : loopbackUrl_(originAt(isLoopback(bound) ? bound : "127.0.0.1", port) + "/"),
      names_{"localhost", lowerCase(host), nameOfThisMachine(), nameOfThisMachine() + ".local"},
      behindProxy_(!publicUrl.empty()) {
  if (!behindProxy_) {
    origin_ = originAt(isWildcard(bound) ? addressOnTheNetwork() : host, port);
    return;
  }
  const std::optional<Strings> parts =
      Pattern(R"(^(https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?)/?\z)")
          .search(lowerCase(publicUrl));
  if (!parts) {
    throw UsageError(
        "--url takes an address with no path, such as https://lab.example.edu, not \"" + publicUrl +
        "\".");
  }
  origin_ = Pattern("^(https:.*):443$|^(http:.*):80$").replace((*parts)[1], "$1$2");
  names_.push_back((*parts)[2]);
}

void RoomAddress::requireOwnPage(const HttpRequest& request) const {
  static const Pattern hostAndPort(R"(^(?:\d+\.\d+\.\d+\.\d+|\[[0-9a-f:.]+\]|([^:]+))(?::\d+)?\z)");
  const std::string host = lowerCase(request.header("host"));
  const std::optional<Strings> parts = hostAndPort.search(host);
  if (!parts || (!(*parts)[1].empty() && !hasItem(names_, (*parts)[1]))) {
    throw HttpError(403,
                    "This room does not answer to that name. Use the address on the projector. "
                    "The teacher can name another with --url.");
  }
  const std::string origin = lowerCase(request.header("origin"));
  if (!origin.empty() && origin != "http://" + host && origin != origin_) {
    throw HttpError(403, "This room answers only its own pages.");
  }
}

bool RoomAddress::isPrivate(const HttpRequest& request) const {
  static const Pattern ownName(R"((?i)^(localhost|127\.[\d.]+|\[::1\])(:\d+)?\z)");
  if (!isLoopback(request.peer)) {
    return false;
  }
  if (const std::string scheme = request.header("x-forwarded-proto"); !scheme.empty()) {
    return scheme == "https";
  }
  const bool isForwarded = !request.header("x-forwarded-for").empty() ||
                           !request.header("forwarded").empty() ||
                           !ownName.foundIn(request.header("host"));
  return !isForwarded || hasTls();
}

std::string RoomAddress::clientOf(const HttpRequest& request) const {
  const std::string forwarded = trim(split(request.header("x-forwarded-for"), ',').back());
  return behindProxy_ && isLoopback(request.peer) && !forwarded.empty() ? forwarded : request.peer;
}

}  // namespace fenkit
