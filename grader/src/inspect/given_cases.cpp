#include "inspect/given_cases.hpp"

#include "support/places.hpp"

namespace fenkit {

std::string givenCasesSource() {
  return readFile(fenkitRoot() / "grader/cpp/inspect/given_cases.cpp");
}

std::string givenCasesFile(const std::vector<Request>& requests) {
  std::string bytes;
  for (const Request& request : requests) {
    bytes += std::to_string(request.words.size()) + '\0';
    for (const std::string& word : request.words) {
      bytes += word + '\0';
    }
  }
  return bytes;
}

}  // namespace fenkit
