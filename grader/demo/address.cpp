#include "address.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "fault.hpp"
#include "position.hpp"

namespace demo {
namespace {

constexpr TextView kHexDigits = U"0123456789abcdef";
constexpr TextView kRankLike = U"KQRBNPkqrbnp0123456789";
constexpr TextView kFieldBreaks = U" _+";

Text decodePercentsOnce(TextView text) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); i++) {
    const Text digits = lowerCase(text.substr(i + 1, 2));
    if (text[i] == U'%' && digits.size() == 2 && consistsOf(digits, kHexDigits)) {
      bytes += static_cast<char>(kHexDigits.find(digits[0]) * 16 + kHexDigits.find(digits[1]));
      i += 2;
    } else {
      bytes += toUtf8(text.substr(i, 1));
    }
  }
  return decode(bytes);
}

std::optional<TextView> fenParameter(TextView address) {
  const Text lower = lowerCase(address);
  constexpr TextView kKey = U"fen=";
  for (std::size_t at = lower.find(kKey); at != Text::npos; at = lower.find(kKey, at + 1)) {
    if (at == 0 || contains(U"?&#;", address[at - 1])) {  // ';' ends the "&amp;" of HTML.
      const TextView rest = address.substr(at + kKey.size());
      return rest.substr(0, rest.find_first_of(U"&#"));
    }
  }
  return std::nullopt;
}

// A rank with one wrong letter is still a rank.
bool isWord(TextView segment) {
  const auto isForeign = [](char32_t character) { return !contains(kRankLike, character); };
  return segment.empty() || std::count_if(segment.begin(), segment.end(), isForeign) > 1;
}

// The ranks are path segments like any other, so they are told from "analysis" by their looks.
// A faulty rank stays in the FEN, to be explained later.
std::optional<TextView> fenInPath(TextView path) {
  const std::vector<Span> segments = split(path, U'/');
  const auto rankIn = [&](std::size_t i) {
    const TextView segment = segments[i].of(path);
    return segment.substr(0, segment.find_first_of(U" _+[.?#&"));
  };
  const auto isWholeRank = [&](std::size_t i) {
    return consistsOf(rankIn(i), kRankLike) && squaresIn(rankIn(i)) == kBoardSide;
  };
  const auto hasFields = [&](std::size_t i) {
    return segments[i].of(path).find_first_of(kFieldBreaks) != TextView::npos;
  };

  std::size_t last = 0;
  std::size_t wholeRanks = 0;
  for (std::size_t i = 0; i < segments.size(); i++) {
    wholeRanks += isWholeRank(i) ? 1U : 0U;
    const bool endsRanks = wholeRanks > 2 && hasFields(i);
    const bool followsRank = i == last + 1 && !isWord(rankIn(i));
    if (isWholeRank(i) || endsRanks || followsRank) {
      last = i;
    }
    if (endsRanks || (wholeRanks > 2 && contains(segments[i].of(path), U'?'))) {
      break;
    }
  }
  if (wholeRanks <= 2) {
    return std::nullopt;
  }
  std::size_t first = last < kBoardSide ? 0 : last + 1 - kBoardSide;
  while (first < last && isWord(rankIn(first))) {
    first++;
  }
  while (first > 0 && isValidRank(rankIn(first - 1))) {  // A ninth rank is not dropped.
    first--;
  }
  const std::size_t end = std::min(path.find_first_of(U"/.?#&", segments[last].start), path.size());
  return Span{segments[first].start, end}.of(path);
}

}  // namespace

bool isAddress(TextView text) {
  const TextView head = text.substr(0, text.find_first_of(U"/?# "));
  const bool hasScheme = head.size() > 1 && text.substr(head.size() - 1, 3) == U"://";
  const std::size_t dot = head.rfind(U'.');
  const bool hasHost = dot != TextView::npos && dot > 0 && head.size() < text.size() &&
                       consistsOf(head.substr(dot + 1), U"abcdefghijklmnopqrstuvwxyz") &&
                       !consistsOf(head, U"KQRBNPkqrbnp0123456789.");
  return hasScheme || hasHost || (!contains(text, U' ') && fenParameter(text));
}

std::optional<Text> fenInAddress(TextView address) {
  // Decoded, for an address inside another one, as mail filters wrap them.
  const Text decoded = decodePercents(address);
  std::optional<TextView> found = fenParameter(address);
  if (!found) {
    found = fenParameter(decoded);
  }
  if (!found) {
    found = fenInPath(decoded);
  }
  if (!found) {
    return std::nullopt;
  }
  Text fen = decodePercents(*found);
  std::replace_if(
      fen.begin(), fen.end(), [](char32_t character) { return contains(kFieldBreaks, character); },
      U' ');
  return fen;
}

// Twice, since an address that passed through a second program has %252F for a slash.
Text decodePercents(TextView text) {
  return contains(text, U'%') ? decodePercentsOnce(decodePercentsOnce(text)) : Text(text);
}

}  // namespace demo
