#include <string>

std::string chant(const std::string& word, const std::string& gap, int times) {
  if (times > 5) {
    return "That is too loud.";
  }
  std::string result;
  for (int i = 0; i < times; i++) {
    result += (i > 0 ? gap : "") + word;
  }
  return result;
}
