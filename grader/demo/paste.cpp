#include "paste.hpp"

#include <algorithm>

#include "address.hpp"
#include "position.hpp"

namespace demo {
namespace {

constexpr char32_t kByteOrderMark = U'\uFEFF';
constexpr TextView kQuotes = U"\"'`\u2018\u2019\u201A\u201C\u201D\u201E\u00AB\u00BB";
constexpr std::size_t kFieldsWithCounters = 6;

void change(Pasted& pasted, TextView fen, const std::string& note) {
  pasted.fen = Text(trim(fen));
  pasted.notes.push_back(note);
}

void repairCharacters(Pasted& pasted) {
  Text visible;
  Text named;
  const auto noteOnce = [&](char32_t character, const char* verb, const char* ending) {
    if (!contains(named, character)) {
      named += character;
      pasted.notes.push_back(verb + describe(character) + ending);
    }
  };
  for (const char32_t character : pasted.fen) {
    if (!isInvisible(character)) {
      visible += character;
    } else if (character != kByteOrderMark) {
      noteOnce(character, "Dropped ", ".");
    }
  }
  pasted.fen = trim(visible);
  for (char32_t& character : pasted.fen) {
    if (isSpace(character) && character != U' ') {
      noteOnce(character, "Read ", " as a space.");
      character = U' ';
    } else if (isDash(character) && character != U'-') {
      noteOnce(character, "Read ", " as '-'.");
      character = U'-';
    }
  }
}

// A shell has eaten the quotes of a tag that was typed as arguments, so they are optional.
void unwrapTag(Pasted& pasted) {
  constexpr TextView kOpening = U"[fen";
  const std::size_t closing = pasted.fen.rfind(U']');
  if (lowerCase(pasted.fen).rfind(kOpening, 0) != 0 || closing == Text::npos) {
    return;
  }
  TextView value = trim(Span{kOpening.size(), closing}.of(pasted.fen));
  if (value.size() >= 2 && contains(kQuotes, value.front()) && contains(kQuotes, value.back())) {
    value = value.substr(1, value.size() - 2);
  }
  change(pasted, value, "Took the FEN out of a PGN tag.");
}

void dropLabel(Pasted& pasted) {
  for (const TextView label : {U"fen:", U"fen ", U"position fen "}) {
    if (lowerCase(pasted.fen).rfind(label, 0) == 0) {
      const TextView text = pasted.fen;
      change(pasted, text.substr(label.size()),
             "Dropped the label " + quote(trim(text.substr(0, label.size()))) + ".");
      return;
    }
  }
}

// Punctuation may follow, as in a sentence or a line copied from the client's array.
void unwrapQuotes(Pasted& pasted) {
  const TextView text = pasted.fen;
  const std::size_t last = text.find_last_not_of(U",;. ");
  if (last == TextView::npos || last == 0) {
    return;
  }
  const TextView inside = text.substr(1, last - 1);
  if (contains(kQuotes, text.front()) && contains(kQuotes, text[last])) {
    change(pasted, inside, "Took the FEN out of its quotes.");
  } else if (text.front() == U'<' && text[last] == U'>' && isAddress(inside)) {
    pasted.fen = Text(inside);
  }
}

// Not for underscores among the ranks: those are a fault, and get their caret.
void splitJoinedFields(Pasted& pasted, char32_t joiner) {
  Text fen = pasted.fen;
  const std::size_t first = fen.find(joiner);
  if (first == Text::npos || first > fen.find(U' ') || fen.find(U'/', first) != Text::npos ||
      (contains(fen, U' ') && !consistsOf(fen.substr(first + 1, 1), U"wb"))) {
    return;
  }
  std::replace(fen.begin(), fen.end(), joiner, U' ');
  change(pasted, fen, "Read each " + describe(joiner) + " as a space.");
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
  const bool firstFieldHasPercent = pasted.fen.find(U'%') < pasted.fen.find(U' ');
  if (const Text fen = decodePercents(pasted.fen); firstFieldHasPercent && fen != pasted.fen) {
    change(pasted, fen, "Decoded the % escapes of a web address.");
  }
  splitJoinedFields(pasted, U'_');
  splitJoinedFields(pasted, U'+');
}

void dropTrailingText(Pasted& pasted) {
  const TextView text = pasted.fen;
  const std::vector<Span> fields = words(text.substr(0, text.find(U';')));
  if (fields.size() < kFieldCount) {
    return;
  }
  const bool hasOpcode = fields.size() > kFieldCount && isLetter(text[fields[kFieldCount].start]);
  if (contains(text, U';') && (hasOpcode || fields.size() == kFieldCount)) {
    change(pasted, text.substr(0, fields[kFieldCount - 1].end),
           "Read as EPD: kept the first four fields.");
    return;
  }
  std::size_t kept = kFieldCount;
  while (kept < std::min(fields.size(), kFieldsWithCounters) &&
         consistsOf(fields[kept].of(text), U"0123456789")) {
    kept++;
  }
  const std::size_t end = fields[kept - 1].end;
  if (end < text.size()) {
    change(pasted, text.substr(0, end),
           "Ignored what follows the FEN: " + quote(trim(text.substr(end))) + ".");
  }
}

}  // namespace

Pasted cleanUp(TextView pasted) {
  Pasted result{Text(pasted), {}};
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

}  // namespace demo
