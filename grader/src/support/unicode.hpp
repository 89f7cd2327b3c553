#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fenkit {

struct Character {
  int code;     // -1 for a byte that is not UTF-8.
  size_t size;  // In bytes, at least 1.
};

// `text` must not be empty.
Character firstCharacter(std::string_view text);
bool isUtf8(std::string_view text);

// Moves `offset` back to the start of the character that it falls in.
size_t characterStart(std::string_view text, size_t offset);

// Text that is safe to show anywhere: bytes that are not UTF-8, control characters (line feeds
// too) and invisible characters become \x1b, \t or \u00a0.
std::string printable(std::string_view bytes);
// The same, but line feeds stay.
std::string printableLines(std::string_view bytes);
// For a person's name: the joiners and spaces that some scripts need stay too.
std::string printableName(std::string_view bytes);
// Only bytes that are not UTF-8 are escaped.
std::string validUtf8(std::string_view bytes);

// The terminal columns that printable text takes.
size_t displayWidth(std::string_view text);

// Composes accents (NFC): macOS stores them apart from their letters.
std::string composed(std::string_view text);

// Just the letters and digits, without case or accents: for comparing names.
std::string folded(std::string_view text);

// By iconv's names. Nothing if the bytes are not in `from`, or do not fit `to`.
std::optional<std::string> convertEncoding(std::string_view bytes, const char* from,
                                           const char* to);

struct DecodedText {
  std::string text;      // UTF-8, without a byte order mark.
  std::string encoding;  // UTF-8, UTF-16LE, UTF-16BE, CP1252 or ISO-8859-1.
  bool hadByteOrderMark = false;
};

// Reads a text file as editors and spreadsheets save it. Line ends stay as they are.
DecodedText decodeText(std::string_view bytes);

// Turns CRLF and a lone CR into LF.
std::string withLineFeeds(std::string_view text);

// Both of those: a text file as UTF-8 with line feeds.
inline std::string plainText(std::string_view bytes) {
  return withLineFeeds(decodeText(bytes).text);
}

}  // namespace fenkit
