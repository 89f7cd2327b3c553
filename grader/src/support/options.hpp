#pragma once

#include <cstdint>
#include <functional>

#include "support/text.hpp"

namespace fenkit {

// What one command takes: its flags, and the plain words between them. It fills the variables that
// it is given, and writes the help. CLI11 would add a quarter to a student's first build, and
// getopt_long() would take "--no" for "--no-sandbox".
class Options {
 public:
  enum Need { kOptional, kRequired };

  Options(std::string command, std::string summary);

  // `names` is "--yes", or with a letter "-y,--yes".
  void flag(const std::string& names, bool& target, const std::string& help);
  // `usage` is "--out DIR".
  void text(const std::string& usage, std::string& target, const std::string& help,
            Need need = kOptional);
  // One that may come many times.
  void texts(const std::string& usage, Strings& target, const std::string& help);
  void number(const std::string& usage, uint64_t& target, uint64_t least, uint64_t most,
              const std::string& help);

  void word(const std::string& name, std::string& target, const std::string& help,
            Need need = kOptional);
  // All the rest. After the first, only a flag's very name is not one of them: "-K" is.
  void words(const std::string& name, Strings& target, const std::string& help);

  void footer(std::string text) { footer_ = std::move(text); }

  // False if it has printed the help instead. Throws a UsageError.
  bool parse(const Strings& arguments);
  bool given(const std::string& name) const;

 private:
  struct Entry {
    std::string usage;
    std::string help;
    std::function<void(const std::string&)> take;
    Need need = kOptional;
    bool repeats = false;
    size_t count = 0;

    bool isWord() const { return !usage.starts_with('-'); }
    bool takesValue() const { return contains(usage, " "); }
    std::string name() const { return split(split(usage, ' ')[0], ',').back(); }
  };

  size_t takeFlag(const std::string& argument, const std::string* next);
  Entry* entryForNextWord();
  void take(Entry& entry, const std::string& value) const;
  std::string help() const;
  [[noreturn]] void refuse(const std::string& problem) const;

  std::string command_;
  std::string summary_;
  std::string footer_;
  std::vector<Entry> entries_;
};

// One line of a list in a help text.
std::string helpLine(const std::string& name, const std::string& help);

}  // namespace fenkit
