// Takes connections, and gives each a thread.
#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "support/files.hpp"

namespace fenkit {

struct Connection {
  Descriptor socket;
  std::string peer;
  // Off while the peer is being waited for. Such a connection makes room when there are too many.
  std::atomic<bool> beingAnswered = false;
};

class Listener {
 public:
  // Port 0 takes any free one. Throws a UsageError that names the cause.
  Listener(const std::string& host, int port);

  const std::string& address() const { return address_; }  // As digits.
  int port() const { return port_; }

  // Returns only by throwing Interrupted, once every call of `serve` has ended.
  [[noreturn]] void run(const std::function<void(Connection&)>& serve);

 private:
  Descriptor socket_;
  std::string address_;
  int port_ = 0;
};

}  // namespace fenkit
