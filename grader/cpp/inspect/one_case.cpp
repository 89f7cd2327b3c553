// Takes the harness's place under the debugger. It runs one case in this very process. The file
// fenkit_case has a function's name and its inputs, each of which ends with a NUL.
#include <fstream>
#include <iostream>
#include <map>
#include <vector>

#define main fenkitUnusedMain
#include "fenkit_driver.hpp"
#undef main

namespace fenkit {
namespace {

std::map<std::string, DriverFunction>& functionsByName() {
  static std::map<std::string, DriverFunction> functions;
  return functions;
}

}  // namespace

Offer::Offer(const char* name, DriverFunction function) {
  functionsByName()[name] = function;
}

void forgetOutput() {}

std::string inQuotes(const char* before, const std::string& text) {
  return before + (" \"" + text) + "\"";
}

bool holdsWithoutCrash(bool (*question)()) {
  return question();
}

// Nothing is caught, so that a debugger stops where a stray exception is thrown.
int answerCases() {
  std::ifstream file("fenkit_case", std::ios::binary);
  std::vector<std::string> words;
  for (std::string word; std::getline(file, word, '\0');) {
    words.push_back(word);
  }
  std::vector<const char*> inputs(words.size());  // The last stays null.
  for (size_t i = 1; i < words.size(); i++) {
    inputs[i - 1] = words[i].c_str();
  }
  const std::string answer = functionsByName().at(words[0])(inputs.data());
  if (!answer.empty()) {
    std::cout << "[Result: " << answer << "]" << std::endl;
  }
  return 0;
}

}  // namespace fenkit
