#include <string>

std::string chant(const std::string& word, const std::string& gap, int times) {
  // TODO(chant): Extra credit. Return the word that many times, with the gap between each two.
  //   For more than 5 times, return "That is too loud."
  return word + gap + std::to_string(times);
}
