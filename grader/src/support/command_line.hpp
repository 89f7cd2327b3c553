#pragma once

#include <CLI/CLI.hpp>
#include <cstdio>
#include <utility>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace fenkit {

// The command has printed its help, and does nothing else. Exit code 0.
struct HelpShown {};

// One call of one command. The command declares its flags as on any CLI::App, and then reads them.
class CommandLine : public CLI::App {
 public:
  CommandLine(const std::string& command, const std::string& summary, Strings words)
      : CLI::App(summary, command), words_(std::move(words)) {}

  // Throws a UsageError, or HelpShown.
  void read() {
    try {
      parse(Strings(words_.rbegin(), words_.rend()));
    } catch (const CLI::CallForHelp&) {
      std::fputs(help().c_str(), stdout);
      throw HelpShown();
    } catch (const CLI::ParseError& error) {
      refuse(error.what());
    }
  }

  // The same, for a command that takes free input. After its first word, "-K" is input too.
  Strings readWithInput() {
    allow_extras();
    read();
    Strings input = remaining();
    if (!input.empty() && input[0] == "--") {
      return {input.begin() + 1, input.end()};
    }
    for (const std::string& word : input) {
      const size_t dashes = word.find_first_not_of('-');
      const bool mayBeFlag = dashes == 2 || (dashes == 1 && &word == input.data());
      if (mayBeFlag && std::isalpha(static_cast<unsigned char>(word[dashes])) != 0) {
        refuse(CLI::ExtrasError(Strings{word}).what());
      }
    }
    return input;
  }

  CLI::Option* addNumber(const std::string& flag, uint64_t& number, int64_t least, int64_t most,
                         const std::string& help) {
    // CLI11 would read 010 as eight.
    const auto decimal = [](const std::string& text) {
      return text.empty() ? text
                          : text.substr(std::min(text.find_first_not_of('0'), text.size() - 1));
    };
    return add_option(flag, number, help)
        ->transform(decimal)
        ->check(CLI::Range(least, most))
        ->option_text("N");
  }

 private:
  [[noreturn]] void refuse(const std::string& problem) const {
    throw UsageError(problem + "\nSee `" + get_name() + " --help`.");
  }

  Strings words_;
};

}  // namespace fenkit
