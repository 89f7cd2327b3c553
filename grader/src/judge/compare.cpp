#include "judge/compare.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kContextLines = 1;
constexpr size_t kShownLines = 3;
constexpr size_t kBytesBefore = 56;
constexpr size_t kLineBytes = 72;

using Lines = std::vector<std::string_view>;

std::string nameOfCharacterAt(std::string_view text, size_t at) {
  if (at >= text.size()) {
    return "nothing more";
  }
  const Character character = firstCharacter(text.substr(at));
  const std::string shown = printable(text.substr(at, character.size));
  if (character.code == '\n') {
    return at == 0 || text[at - 1] == '\n' ? "a blank line" : "the end of the line";
  }
  static const std::map<int, std::string> names = {{-1, "a byte that is not text"},
                                                   {0, "an invisible NUL character"},
                                                   {'\t', "a tab"},
                                                   {'\r', "a carriage return"},
                                                   {0x1b, "a terminal escape code"},
                                                   {0xa0, "a no-break space"},
                                                   {0x2013, "an en dash"},
                                                   {0x2014, "an em dash"},
                                                   {0x2018, "a curly quote"},
                                                   {0x2019, "a curly quote"},
                                                   {0x201c, "a curly quote"},
                                                   {0x201d, "a curly quote"},
                                                   {'\'', "a straight quote"},
                                                   {'.', "a dot"}};
  if (names.contains(character.code)) {
    return fmt::format("{} ({})", names.at(character.code), shown);
  }
  return character.code == ' '   ? "a space"
         : character.code < 0x80 ? "'" + shown + "'"
                                 : fmt::format("'{}' (U+{:04X})", shown, character.code);
}

// If `longer` only has lines of its own at `first`, and then goes on like `shorter`, cuts both
// after those. One stray line would otherwise make all the right ones below it look wrong.
bool cutAfterInsertion(Lines& longer, Lines& shorter, size_t first) {
  const size_t surplus = longer.size() - std::min(longer.size(), shorter.size());
  for (size_t count = 1; count <= std::min(surplus, kShownLines) && first < shorter.size();
       count++) {
    if (longer[first + count] == shorter[first]) {
      longer.resize(first + count);
      shorter.resize(first);
      return true;
    }
  }
  return false;
}

// The numbers of the two are paired in order. A whole number is expected exactly.
std::string withCloseNumbersAsExpected(const std::string& expected, const std::string& actual,
                                       double tolerance) {
  static const Pattern number(R"((?<![\w.+-])-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)");
  const auto wanted = number.findAll(expected);
  const auto got = number.findAll(actual);
  std::string result;
  size_t copied = 0;
  for (size_t i = 0; i < std::min(wanted.size(), got.size()); i++) {
    const std::string right = wanted[i][0].of(expected);
    const double value = std::strtod(right.c_str(), nullptr);
    const double error = std::abs(std::strtod(got[i][0].of(actual).c_str(), nullptr) - value);
    // 0.3 - 0.2 is a little more than 0.1 in binary.
    const double allowed = tolerance * std::max(1.0, std::abs(value)) * (1 + 1e-9);
    if (error <= (right.find_first_of(".eE") == std::string::npos ? 0 : allowed)) {
      result.append(actual, copied, got[i][0].at - copied).append(right);
      copied = got[i][0].end();
    }
  }
  return result.append(actual, copied);
}

}  // namespace

std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::string judgedText(const Outcome& outcome, Channel channel, const Call& call) {
  if (channel != Channel::Stdout || call.lines == 0) {
    const std::string* const texts[] = {&outcome.answer, &outcome.out, &outcome.err, &outcome.both};
    return *texts[static_cast<size_t>(channel)];
  }
  const std::vector<std::string_view> lines = linesOf(outcome.out);
  const size_t count = std::min(lines.size(), static_cast<size_t>(std::abs(call.lines)));
  const size_t first = call.lines > 0 ? 0 : lines.size() - count;
  std::string text;
  for (size_t i = first; i < first + count; i++) {
    text += lines[i];
  }
  return text;
}

std::string forgiven(const std::string& text, Channel channel, bool strict) {
  if (strict || channel == Channel::Answer) {
    return text;
  }
  Strings lines = split(replaceAll(text, "\r\n", "\n"), '\n');
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return join(lines, "\n");
}

std::optional<Mismatch> findMismatch(const Case& test, const Outcome& outcome, bool strict) {
  const bool leaks = outcome.ending == Ending::Leak;
  if (!outcome.finished() && !leaks) {
    return std::nullopt;
  }
  for (const Channel channel : test.call().judged) {
    const std::string wanted = test.expected(channel);
    std::string actual = judgedText(outcome, channel, test.call());
    if (channel == Channel::Answer && leaks && test.call().kind != Call::Kind::GoogleTest) {
      continue;  // The report of the leak has taken the place of its exit status.
    }
    if (channel == Channel::Stdout && test.call().tolerance > 0) {
      actual = withCloseNumbersAsExpected(wanted, actual, test.call().tolerance);
    }
    const bool isAnyRefusal = channel == Channel::Answer && test.kind().invalid &&
                              !actual.empty() && actual == test.call().anyRefusal;
    if (actual != wanted && !isAnyRefusal) {
      Mismatch mismatch{channel, forgiven(wanted, channel, strict),
                        forgiven(actual, channel, strict)};
      if (mismatch.expected != mismatch.actual) {
        return mismatch;
      }
    }
  }
  return std::nullopt;
}

// One hunk, from the first difference to the last. A student mends the first one and runs again,
// so a minimal diff would show no more, and would take quadratic time on a flood of output.
Difference describe(const Mismatch& mismatch) {
  const std::string& expected = mismatch.expected;
  const std::string& actual = mismatch.actual;
  size_t at = static_cast<size_t>(
      std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end()).first -
      expected.begin());
  at = std::min(characterStart(expected, at), characterStart(actual, at));

  Difference difference;
  difference.channel = nameOf(mismatch.channel);
  difference.nothingPrinted = actual.empty();
  // An answer is one line, whatever it holds.
  const bool isAnswer = mismatch.channel == Channel::Answer;
  const auto nameAt = [&](const std::string& text) {
    const bool isClosingQuote = isAnswer && at + 1 == text.size() && text[at] == '"';
    return isClosingQuote ? "the end of the text" : nameOfCharacterAt(text, at);
  };
  difference.description =
      fmt::format("Expected {}, but found {}.", nameAt(expected), nameAt(actual));
  Lines wanted = isAnswer ? Lines{expected} : linesOf(expected);
  Lines got = isAnswer ? Lines{actual} : linesOf(actual);
  size_t first = 0;
  for (; first < wanted.size() && first < got.size() && wanted[first] == got[first]; first++) {
    at -= wanted[first].size();
  }
  while (wanted.size() > first && got.size() > first && wanted.back() == got.back()) {
    wanted.pop_back();
    got.pop_back();
  }
  if (!cutAfterInsertion(got, wanted, first)) {
    cutAfterInsertion(wanted, got, first);
  }
  difference.line = first + 1;
  if (wanted.size() == first || got.size() == first) {
    at = 0;  // Whole lines are missing, or extra.
    if (got.size() > first && !expected.empty()) {
      const bool blank = std::count(got.begin() + static_cast<ptrdiff_t>(first), got.end(), "\n") ==
                         std::ssize(got) - static_cast<ptrdiff_t>(first);
      difference.description =
          "Found " + countOf(got.size() - first, blank ? "extra blank line" : "extra line") + ".";
    } else if (wanted.size() > first) {
      difference.description = "Missing " + countOf(wanted.size() - first, "line") + ".";
    }
  } else if (at > kBytesBefore) {
    difference.cutBefore = characterStart(wanted[first], at - kBytesBefore / 2);
  }
  difference.column = at - difference.cutBefore;

  const auto keep = [&](const Lines& lines, size_t from, size_t to) {
    Strings kept;
    for (size_t i = from; i < std::min(to, lines.size()); i++) {
      std::string_view line = lines[i].substr(i == first ? difference.cutBefore : 0);
      line.remove_suffix(line.ends_with('\n') && !isAnswer ? 1 : 0);
      difference.cutAfter = difference.cutAfter || line.size() > kLineBytes;
      kept.emplace_back(line.substr(0, characterStart(line, kLineBytes)));
    }
    return kept;
  };
  difference.before = keep(wanted, first - std::min(first, kContextLines), first);
  difference.expected = keep(wanted, first, first + kShownLines);
  difference.actual = keep(got, first, first + kShownLines);
  difference.moreExpected = wanted.size() - first - difference.expected.size();
  difference.moreActual = got.size() - first - difference.actual.size();
  return difference;
}

Difference describePart(const std::string& expected, const std::string& printed, int lines) {
  Lines wanted = linesOf(expected);
  Lines all = linesOf(printed);
  if (lines > 0) {  // Then it is the end of the part that is sought.
    std::reverse(wanted.begin(), wanted.end());
    std::reverse(all.begin(), all.end());
  }
  const auto fitAt = [&](size_t start) {
    size_t equal = 0;
    for (size_t i = 0; i < wanted.size() && start + i < all.size(); i++) {
      equal += wanted[i] == all[start + i] ? 1U : 0U;
    }
    return equal;
  };
  size_t best = all.size() - std::min(all.size(), static_cast<size_t>(std::abs(lines)));
  for (size_t start = all.size(); start-- > 0;) {
    best = fitAt(start) > fitAt(best) ? start : best;
  }
  std::string part;
  for (size_t i = best; i < all.size(); i++) {
    part += all[lines > 0 ? all.size() - 1 - (i - best) : i];
  }
  Difference difference = describe({Channel::Stdout, expected, part});
  difference.line += lines > 0 ? 0 : best;
  return difference;
}

}  // namespace fenkit
