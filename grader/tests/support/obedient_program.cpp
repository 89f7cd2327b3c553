// Built with the tests, so that those of `run` need no compiler. Each case does as its input says.
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "fenkit_driver.hpp"

namespace {

struct Talkative {
  Talkative() { std::puts("before main"); }
  ~Talkative() { std::puts("after main"); }
} talkative;

std::string obey(const char* const* inputs) {
  static int calls = 0;
  const std::string order = inputs[0];
  if (order == "abort") {
    std::abort();
  } else if (order == "throw") {
    throw std::runtime_error("Oops");
  } else if (order == "print") {
    std::fputs("out\n", stdout);
    std::fputs("err\n", stderr);
    std::fputs("out\n", stdout);
  } else if (order == "print much") {
    std::puts(std::string(60'000, 'x').c_str());
  } else if (order == "leak") {
    static std::string* volatile leaked = nullptr;
    leaked = new std::string(size_t{4} << 20U, leaked == nullptr ? 'x' : 'y');
  } else if (order == "nap") {
    usleep(400'000);
  } else if (order == "sleep") {
    sleep(20);
  } else if (order == "leave a file") {
    return access("left", F_OK) != 0 && std::fopen("left", "w") != nullptr ? "new" : "found";
  } else if (order == "use a file") {
    std::fclose(std::fopen("brief", "w"));
    std::remove("brief");
  } else if (order == "date the folder") {
    const utimbuf longAgo{1, 1};
    utime(".", &longAgo);
  } else if (order == "open the folder") {
    chmod(".", 0711);
  } else if (order == "name the folder") {
    char path[4096] = "";
    return getcwd(path, sizeof path);
  }
  return std::to_string(++calls);
}

const fenkit::Offer offer("obey", obey);

}  // namespace
