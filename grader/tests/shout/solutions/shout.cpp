#include <string>

std::string shout(std::string text) {
  text += '!';
  return text;
}
