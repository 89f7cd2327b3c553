#include <string>

std::string shout(std::string text) {
  // TODO(words): Return the text with an exclamation mark after it.
  // TODO(empty): Make sure that this works for the empty text.
  return text;
}
