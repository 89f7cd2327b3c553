#include "support/options.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

#include "support/errors.hpp"

namespace fenkit {
namespace {

// Not "-", "-1", "---" or "- a".
bool looksLikeFlag(const std::string& argument) {
  const size_t dashes = argument.starts_with("--") ? 2 : 1;
  return argument.starts_with('-') &&
         std::isalpha(static_cast<unsigned char>(argument[dashes])) != 0;
}

}  // namespace

std::string helpLine(const std::string& name, const std::string& help) {
  return fmt::format("  {:<23} {}\n", name, help);
}

Options::Options(std::string command, std::string summary)
    : command_(std::move(command)), summary_(std::move(summary)) {
  entries_.push_back({"-h,--help", "Print this help", [](const std::string&) {}, kOptional, true});
}

void Options::flag(const std::string& names, bool& target, const std::string& help) {
  const auto read = [&target, name = split(names, ',').back()](const std::string& value) {
    target = hasItem(Strings{"", "true", "yes", "on", "1"}, value);
    if (!target && !hasItem(Strings{"false", "no", "off", "0"}, value)) {
      throw UsageError(fmt::format("{} takes true or false, not \"{}\".", name, value));
    }
  };
  entries_.push_back({names, help, read, kOptional, true});
}

void Options::text(const std::string& usage, std::string& target, const std::string& help,
                   Need need) {
  entries_.push_back({usage, help, [&](const std::string& value) { target = value; }, need});
}

void Options::texts(const std::string& usage, Strings& target, const std::string& help) {
  entries_.push_back(
      {usage, help, [&](const std::string& value) { target.push_back(value); }, kOptional, true});
}

void Options::number(const std::string& usage, uint64_t& target, uint64_t least, uint64_t most,
                     const std::string& help) {
  const auto read = [&target, name = split(usage, ' ')[0], least, most](const std::string& text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), target);
    if (error != std::errc() || end != text.data() + text.size() || target < least ||
        target > most) {
      throw UsageError(fmt::format("{} takes a whole number from {} to {}, not \"{}\".", name,
                                   least, most, text));
    }
  };
  entries_.push_back({usage, help, read});
}

void Options::word(const std::string& name, std::string& target, const std::string& help,
                   Need need) {
  text(name, target, help, need);
}

void Options::words(const std::string& name, Strings& target, const std::string& help) {
  texts(name, target, help);
}

bool Options::given(const std::string& name) const {
  return std::any_of(entries_.begin(), entries_.end(),
                     [&](const Entry& entry) { return entry.count > 0 && entry.name() == name; });
}

void Options::refuse(const std::string& problem) const {
  throw UsageError(fmt::format("{}\nSee `{} --help`.", problem, command_));
}

void Options::take(Entry& entry, const std::string& value) const {
  if (entry.count++ > 0 && !entry.repeats) {
    refuse(entry.name() + " is given twice.");
  }
  entry.take(value);
}

Options::Entry* Options::entryForNextWord() {
  for (Entry& entry : entries_) {
    if (entry.isWord() && (entry.count == 0 || entry.repeats)) {
      return &entry;
    }
  }
  return nullptr;
}

// Returns how many arguments the flag takes up: 1, or 2 with its value. 0 if there is no such flag.
size_t Options::takeFlag(const std::string& argument, const std::string* next) {
  const size_t equals = argument.find('=');
  const std::string name = argument.substr(0, equals);
  const auto entry = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& each) {
    return each.name() == name || each.usage.starts_with(argument + ",");
  });
  if (entry == entries_.end()) {
    return 0;
  }
  if (equals != std::string::npos || !entry->takesValue()) {
    take(*entry, equals != std::string::npos ? argument.substr(equals + 1) : "");
    return 1;
  }
  if (next == nullptr) {
    refuse(argument + " needs a value.");
  }
  take(*entry, *next);
  return 2;
}

bool Options::parse(const Strings& arguments) {
  bool onlyWords = false;
  for (size_t i = 0; i < arguments.size() && !given("--help"); i++) {
    const std::string& argument = arguments[i];
    Entry* const word = entryForNextWord();
    const bool amidWords = word != nullptr && word->count > 0;
    if (argument == "--" && !onlyWords && !amidWords) {
      onlyWords = true;
      continue;
    }
    const bool mayBeFlag = !onlyWords && looksLikeFlag(argument);
    const size_t taken =
        mayBeFlag ? takeFlag(argument, i + 1 < arguments.size() ? &arguments[i + 1] : nullptr) : 0;
    if (taken > 0) {
      i += taken - 1;
    } else if (word == nullptr || (mayBeFlag && (!amidWords || argument[1] == '-'))) {
      refuse("This was not expected: " + argument);
    } else {
      take(*word, argument);
    }
  }
  if (given("--help")) {
    std::fputs(help().c_str(), stdout);
    return false;
  }
  for (const Entry& entry : entries_) {
    if (entry.need == kRequired && entry.count == 0) {
      refuse(entry.name() + " is required.");
    }
  }
  return true;
}

std::string Options::help() const {
  std::string call = command_ + " [OPTIONS]";
  std::string words;
  std::string flags;
  for (const Entry& entry : entries_) {
    if (entry.need == kRequired) {
      call += " " + entry.usage;
    } else if (entry.isWord()) {
      call += " [" + entry.usage + "]";
    }
    (entry.isWord() ? words : flags) += helpLine(entry.usage, entry.help);
  }
  return fmt::format("{}\nUsage: {}\n\n{}{}{}", summary_, call, words, flags,
                     footer_.empty() ? "" : "\n" + footer_ + "\n");
}

}  // namespace fenkit
