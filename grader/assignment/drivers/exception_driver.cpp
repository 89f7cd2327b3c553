// Nothing that the student wrote is used as const, so that dropping a const costs nothing.
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"
#include "fenkit_driver.hpp"

namespace exception_driver {

std::string getMessage(const char* const* inputs) {
  std::string text = inputs[0];
  InvalidFenException error(text);
  return fenkit::inQuotes("gives", error.getMessage());
}

std::string what(const char* const* inputs) {
  std::string text = inputs[0];
  InvalidFenException error(text);
  return fenkit::inQuotes("gives", error.what());
}

std::string catchAsBase(const char* const* inputs) {
  std::string text = inputs[0];
  try {
    throw InvalidFenException(text);
  } catch (std::exception& caught) {
    auto* error = dynamic_cast<InvalidFenException*>(&caught);
    return error != nullptr ? fenkit::inQuotes("gives", error->getMessage()) : "is another class";
  } catch (...) {
    return "is not caught as a std::exception";
  }
}

std::string outliveText(const char* const* inputs) {
  auto* text = new std::string(inputs[0]);
  InvalidFenException error(*text);
  delete text;
  return fenkit::inQuotes("gives", error.getMessage());
}

std::string twoExceptions(const char* const* inputs) {
  std::string firstText = inputs[0];
  std::string secondText = inputs[1];
  InvalidFenException first(firstText);
  InvalidFenException second(secondText);
  return fenkit::inQuotes("gives", first.getMessage());
}

const fenkit::Offer offers[] = {{"get-message", getMessage},
                                {"what", what},
                                {"catch-as-base", catchAsBase},
                                {"outlive-text", outliveText},
                                {"two-exceptions", twoExceptions}};

}  // namespace exception_driver
