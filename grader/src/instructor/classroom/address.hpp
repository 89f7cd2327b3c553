// Where the room is found, and which requests are truly meant for it.
#pragma once

#include "instructor/classroom/http.hpp"
#include "support/text.hpp"

namespace fenkit {

bool isLoopback(const std::string& address);
// Does it stand for every address of this machine?
bool isWildcard(const std::string& address);

class RoomAddress {
 public:
  // `host` is what was asked for, and `bound` its digits. `publicUrl` is a proxy's, or empty.
  // Throws a UsageError if that is more than a scheme, a host and a port.
  RoomAddress(const std::string& host, const std::string& bound, int port,
              const std::string& publicUrl);

  // What students type. It ends with a slash.
  std::string url() const { return origin_ + "/"; }

  // Throws an HttpError if the request comes from another site's page. Such a page may also reach
  // this port under a name of its own, by pointing that name here.
  void requireOwnPage(const HttpRequest& request) const;

  // Where the teacher's pages answer: at a proxy with TLS, or else on this machine alone.
  std::string teacherUrl() const { return hasTls() ? url() : loopbackUrl_; }

  // Did it come from this machine, or through TLS to a proxy on it? Then no one could listen in.
  bool isPrivate(const HttpRequest& request) const;

  // Behind a proxy on this machine, that is the address which the proxy saw.
  std::string clientOf(const HttpRequest& request) const;

 private:
  bool hasTls() const { return origin_.starts_with("https:"); }

  std::string origin_;
  std::string loopbackUrl_;
  Strings names_;
  bool behindProxy_;
};

}  // namespace fenkit
