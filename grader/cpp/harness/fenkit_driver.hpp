// For drivers: the small sources that turn a case into calls to a student's code. A driver only
// reports what happened. The expected values stay in the grader's process.
#ifndef FENKIT_DRIVER_HPP
#define FENKIT_DRIVER_HPP

#include <string>

namespace fenkit {

// Takes a case's inputs and gives its answer. An exception that escapes fails the case.
using DriverFunction = std::string (*)(const char* const* inputs);

// `static const fenkit::Offer name("name", function);` makes a function available to cases.
struct Offer {
  Offer(const char* name, DriverFunction function);
};

// What the case has printed so far is not judged.
void forgetOutput();

std::string inQuotes(const char* before, const std::string& text);

// Asks in a process of its own, whose output is dropped. A crash there counts as no.
bool holdsWithoutCrash(bool (*question)());

int answerCases();

}  // namespace fenkit

int main() {  // NOLINT(misc-definitions-in-headers): each program has one driver.
  return fenkit::answerCases();
}

#endif
