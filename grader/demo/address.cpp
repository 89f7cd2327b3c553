#include "address.hpp"

#include <charconv>

#include "fault.hpp"

namespace fenkit::demo {
namespace {

std::string decodePercentsOnce(std::string_view text) {
  std::string bytes;
  for (size_t i = 0; i < text.size(); i++) {
    unsigned char byte = 0;
    const char* const digits = text.data() + i + 1;
    const bool isEscape = text[i] == '%' && i + 2 < text.size() &&
                          std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    bytes += isEscape ? static_cast<char>(byte) : text[i];
    i += isEscape ? 2 : 0;
  }
  return bytes;
}

std::optional<std::string> fenParameter(std::string_view address) {
  static const Pattern parameter("(?i)(?:^|[?&#;])fen=([^&#]*)");  // ';' ends HTML's "&amp;".
  const std::optional<Strings> parts = parameter.search(address);
  return parts ? std::optional((*parts)[1]) : std::nullopt;
}

// The ranks are path segments like any other, so they are told from "analysis" by their looks.
// A faulty rank, or a ninth, stays in the FEN, to be explained later.
std::optional<std::string> fenInPath(std::string_view path) {
  static const std::string rank =  // It may have one wrong letter.
      R"((?=[^/])[KQRBNPkqrbnp\d]*+(?:[^/ _+[.?#&][KQRBNPkqrbnp\d]*+)?)";
  static const Pattern rankAlone("^" + rank + "$");
  static const Pattern ranksAndFields("[/=](" + rank + "(?:/[^/ _+?#&]*+){2,})/(" + rank +
                                      R"((?:[ _+[][^/.?#&]*)?(?=[/.?#&]|$))"
                                      "|[^/ _+?#&]++[ _+][wb][ _+][^/.?#&]*)");
  const std::optional<Strings> parts = ranksAndFields.search(path);
  Strings ranks = parts ? split((*parts)[1], '/') : Strings{};
  if (std::count_if(ranks.begin(), ranks.end(), isValidRank) < 3) {
    return std::nullopt;
  }
  while (!isValidRank(ranks[0]) && (ranks.size() >= kBoardSide || !rankAlone.foundIn(ranks[0]))) {
    ranks.erase(ranks.begin());
  }
  return join(ranks, "/") + "/" + (*parts)[2];
}

}  // namespace

bool isAddress(std::string_view text) {
  static const Pattern schemeOrHost(
      R"(^[^/?# ]+://|^(?![KQRBNPkqrbnp\d.]+[/?# ])[^/?# ]+\.[a-z]+[/?# ])");
  return schemeOrHost.foundIn(text) || (!contains(text, " ") && fenParameter(text));
}

std::optional<std::string> fenInAddress(std::string_view address) {
  static const Pattern fieldBreak("[_+]");
  // Decoded, for an address inside another one, as mail filters wrap them.
  const std::string decoded = decodePercents(address);
  for (const auto& found : {fenParameter(address), fenParameter(decoded), fenInPath(decoded)}) {
    if (found) {
      return fieldBreak.replace(decodePercents(*found), " ");
    }
  }
  return std::nullopt;
}

// Twice, since an address that passed through a second program has %252F for a slash.
std::string decodePercents(std::string_view text) {
  return asText(decodePercentsOnce(decodePercentsOnce(text)));
}

}  // namespace fenkit::demo
