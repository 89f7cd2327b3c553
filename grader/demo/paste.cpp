#include "paste.hpp"

#include <fmt/format.h>

#include "address.hpp"
#include "position.hpp"

namespace fenkit::demo {
namespace {

// A pattern over characters, in which QUOTE stands for any quotation mark.
Pattern withQuotes(std::string_view pattern) {
  return Pattern("(*UTF)(?is)" + replaceAll(pattern, "QUOTE", "[\"'`‘’‚“”„«»]"));
}

// A shell eats the quotes of a tag that is typed as arguments, and a stray line end cuts one short.
const Pattern& fenTag() {
  static const Pattern tag =
      withQuotes(R"((?:^|\]\s*)\[fen\b\s*(?|QUOTE(.*?)(?:QUOTE\s*\]|$)|(.*)\]))");
  return tag;
}

void change(Pasted& pasted, std::string_view fen, const std::string& note) {
  pasted.fen = trim(fen);
  pasted.notes.push_back(note);
}

// Keeps only the first group of `wrapper`, if that is found.
void unwrap(Pasted& pasted, const Pattern& wrapper, const std::string& note) {
  if (const std::optional<Strings> parts = wrapper.search(pasted.fen)) {
    change(pasted, (*parts)[1], note);
  }
}

void replaceEach(Pasted& pasted, const Pattern& odd, const char* with, const char* note) {
  while (const std::optional<Strings> found = odd.search(pasted.fen)) {
    pasted.fen = replaceAll(pasted.fen, (*found)[0], with);
    addOnce(pasted.notes, fmt::format(fmt::runtime(note), describe((*found)[0])));
  }
}

void repairCharacters(Pasted& pasted) {
  static const Pattern invisible(R"((*UTF)\p{Cf})");
  static const Pattern outerSpaces(R"((*UTF)^[\s\p{Z}]+|[\s\p{Z}]+(*SKIP)\z)");
  static const Pattern space(R"((*UTF)(?! )[\s\p{Z}])");
  static const Pattern dash(R"((*UTF)(?!-)[\p{Pd}\x{2212}])");
  pasted.fen = replaceAll(pasted.fen, "\uFEFF", "");
  replaceEach(pasted, invisible, "", "Dropped {}.");
  pasted.fen = outerSpaces.replace(pasted.fen, "");
  replaceEach(pasted, space, " ", "Read {} as a space.");
  replaceEach(pasted, dash, "-", "Read {} as '-'.");
}

void unwrapTag(Pasted& pasted) {
  static const Pattern otherTag(R"(^\[(?!(?i)fen\b)\w+ +")");
  if (otherTag.foundIn(pasted.fen) && !hasFenTag(pasted.fen)) {
    pasted.notes.emplace_back("This PGN has no FEN tag, so it names no position.");
  }
  unwrap(pasted, fenTag(), "Took the FEN out of a PGN tag.");
}

void dropLabel(Pasted& pasted) {
  static const Pattern label("(?i)^(fen:|(?:position )?fen )(.*)");
  if (const std::optional<Strings> parts = label.search(pasted.fen)) {
    change(pasted, (*parts)[2], "Dropped the label " + quote(trim((*parts)[1])) + ".");
  }
}

// Punctuation may follow, as in a sentence or a line copied from the client's array.
void unwrapQuotes(Pasted& pasted) {
  static const Pattern quoted = withQuotes("^QUOTE(.*)QUOTE[,;. ]*$");
  static const Pattern angled("^<(.*)>[,;. ]*$");
  unwrap(pasted, quoted, "Took the FEN out of its quotes.");
  if (const auto parts = angled.search(pasted.fen); parts && isAddress((*parts)[1])) {
    pasted.fen = (*parts)[1];
  }
}

// Only where the sign stands for a space: in a rank or a whole field it is a fault, with a caret.
void splitJoinedFields(Pasted& pasted) {
  static const auto joinedBy = [](const char* sign) {
    return Pattern(replaceAll("^[^ J]*(J[^ /]*|J[wb][^/]*| +[wb]J[^ ][^/]*| +[wb] +[^ J]+J[^ /]+)$",
                              "J", sign));
  };
  static const std::pair<const char*, Pattern> joiners[] = {{"_", joinedBy("_")},
                                                            {"+", joinedBy("\\+")}};
  for (const auto& [sign, joined] : joiners) {
    if (joined.foundIn(pasted.fen)) {
      change(pasted, replaceAll(pasted.fen, sign, " "),
             "Read each " + quote(sign) + " as a space.");
    }
  }
}

void decodeAddress(Pasted& pasted) {
  if (isAddress(pasted.fen)) {
    if (const auto fen = fenInAddress(pasted.fen)) {
      change(pasted, *fen, "Took the FEN out of a web address.");
    } else {
      pasted.notes.emplace_back("This web address has no FEN in its path or a fen= parameter.");
    }
    return;
  }
  const std::string decoded = decodePercents(pasted.fen);
  if (decoded != pasted.fen &&
      (pasted.fen.find('%') < pasted.fen.find(' ') || wordsOf(pasted.fen).size() < kFieldCount)) {
    change(pasted, decoded, "Decoded the % escapes of a web address.");
  }
  splitJoinedFields(pasted);
}

void dropTrailingText(Pasted& pasted) {
  static const Pattern epd("^((?:[^ ;]++ +){3}[^ ;]++)(?: *;| +[a-zA-Z].*;)");
  static const Pattern more(R"(^((?:[^ ;]++ +){3}[^ ;]++(?: +\d++(?![^ ;])){0,2}+)(.+))");
  unwrap(pasted, epd, "Read as EPD: kept the first four fields.");
  if (const std::optional<Strings> parts = more.search(pasted.fen)) {
    change(pasted, (*parts)[1], "Ignored what follows the FEN: " + quote(trim((*parts)[2])) + ".");
  }
}

}  // namespace

bool hasFenTag(std::string_view text) {
  return fenTag().foundIn(text);
}

Pasted cleanUp(std::string_view pasted) {
  Pasted result{std::string(pasted), {}};
  repairCharacters(result);
  unwrapQuotes(result);
  unwrapTag(result);
  dropLabel(result);
  unwrapQuotes(result);  // A label can be inside the quotes or before them.
  decodeAddress(result);
  repairCharacters(result);  // Decoding can bring out more of them.
  dropTrailingText(result);
  return result;
}

}  // namespace fenkit::demo
