// Takes the harness's place under the debugger and in the search for leaks. It runs the cases in
// the file fenkit_cases, in this very process, and then ends as any program does.
#include <cstdio>
#include <exception>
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

// A case is the number of its words, then the words: a function's name and its inputs. Each of
// those ends with a NUL.
std::vector<std::string> readCase(std::istream& file) {
  std::string count;
  std::vector<std::string> words(std::getline(file, count, '\0') ? std::stoul(count) : 0);
  for (std::string& word : words) {
    std::getline(file, word, '\0');
  }
  return words;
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
  std::ifstream file("fenkit_cases", std::ios::binary);
  for (std::vector<std::string> words; !(words = readCase(file)).empty();) {
    std::vector<const char*> inputs;
    for (size_t i = 1; i < words.size(); i++) {
      inputs.push_back(words[i].c_str());
    }
    inputs.push_back(nullptr);
    const std::string answer = functionsByName().at(words[0])(inputs.data());
    if (!answer.empty()) {
      std::cout << "[Result: " << answer << "]" << std::endl;
    }
  }
  return 0;
}

}  // namespace fenkit
