#include "support/unicode.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <magic.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>

#include "support/text.hpp"

namespace fenkit {
namespace {

const utf8proc_uint8_t* unsignedBytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool isInvisible(int code) {
  switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
      return true;
    case UTF8PROC_CATEGORY_ZS:
      return code != ' ';
    default:
      return false;
  }
}

std::string escapeFor(Character character, char firstByte) {
  switch (character.code) {
    case '\0':
      return "\\0";
    case '\t':
      return "\\t";
    case '\n':
      return "\\n";
    case '\r':
      return "\\r";
    default:
      return character.code < 0x80 ? fmt::format("\\x{:02x}", static_cast<uint8_t>(firstByte))
                                   : fmt::format("\\u{:04x}", character.code);
  }
}

std::string escaped(std::string_view bytes, bool (*needsEscape)(int code)) {
  std::string text;
  while (!bytes.empty()) {
    // Nearly all of it is printable ASCII, and a class has megabytes.
    const char* const start = bytes.data();
    const size_t size = bytes.size();
    size_t plain = 0;
    while (plain < size && start[plain] >= ' ' && start[plain] <= '~') {
      plain++;
    }
    if (plain > 0) {
      text.append(start, plain);
      bytes.remove_prefix(plain);
      continue;
    }
    const Character character = firstCharacter(bytes);
    if (character.code < 0 || needsEscape(character.code)) {
      text += escapeFor(character, bytes[0]);
    } else {
      text.append(bytes.data(), character.size);
    }
    bytes.remove_prefix(character.size);
  }
  return text;
}

// What `file --mime-encoding` would say, in iconv's words.
std::string encodingOf(std::string_view bytes) {
  const std::unique_ptr<magic_set, void (*)(magic_t)> magic(
      magic_open(MAGIC_MIME_ENCODING | (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING)),
      magic_close);
  const size_t size = bytes.size();
  magic_load(magic.get(), "/dev/null");  // It needs no list of file types for this.
  magic_setparam(magic.get(), MAGIC_PARAM_ENCODING_MAX, &size);
  const char* const name = magic_buffer(magic.get(), bytes.data(), size);
  // Windows writes its own superset of Latin-1, whose "…" libmagic counts as ASCII.
  static const std::map<std::string_view, const char*> others = {{"utf-16le", "UTF-16LE"},
                                                                 {"utf-16be", "UTF-16BE"},
                                                                 {"us-ascii", "CP1252"},
                                                                 {"iso-8859-1", "CP1252"},
                                                                 {"unknown-8bit", "CP1252"}};
  return name != nullptr && others.contains(name) ? others.at(name) : "UTF-8";
}

// Text that is not UTF-8 stays as it is.
std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(unsignedBytes(text), static_cast<utf8proc_ssize_t>(text.size()), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | options));
  if (size < 0) {
    return std::string(text);
  }
  std::string result(reinterpret_cast<const char*>(bytes), static_cast<size_t>(size));
  std::free(bytes);
  return result;
}

}  // namespace

Character firstCharacter(std::string_view text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size =
      utf8proc_iterate(unsignedBytes(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
  return size > 0 ? Character{code, static_cast<size_t>(size)} : Character{-1, 1};
}

bool isUtf8(std::string_view text) {
  while (!text.empty()) {
    const bool isAscii = static_cast<unsigned char>(text[0]) < 0x80;
    const Character character = isAscii ? Character{text[0], 1} : firstCharacter(text);
    if (character.code < 0) {
      return false;
    }
    text.remove_prefix(character.size);
  }
  return true;
}

size_t characterStart(std::string_view text, size_t offset) {
  for (size_t back = 1; back <= 3 && back <= offset && offset < text.size(); back++) {
    if (firstCharacter(text.substr(offset - back)).size > back) {
      return offset - back;
    }
  }
  return std::min(offset, text.size());
}

std::string printable(std::string_view bytes) {
  return escaped(bytes, isInvisible);
}

std::string printableLines(std::string_view bytes) {
  return escaped(bytes, [](int code) { return code != '\n' && isInvisible(code); });
}

std::string printableName(std::string_view bytes) {
  return escaped(bytes, [](int code) {
    const bool isJoiner = code == 0x200C || code == 0x200D;
    return isInvisible(code) && !isJoiner && utf8proc_category(code) != UTF8PROC_CATEGORY_ZS;
  });
}

std::string validUtf8(std::string_view bytes) {
  return escaped(bytes, [](int) { return false; });
}

size_t displayWidth(std::string_view text) {
  size_t width = 0;
  while (!text.empty()) {
    const Character character = firstCharacter(text);
    width += character.code < 0 ? 1 : static_cast<size_t>(utf8proc_charwidth(character.code));
    text.remove_prefix(character.size);
  }
  return width;
}

std::string composed(std::string_view text) {
  return mapped(text, UTF8PROC_COMPOSE);
}

std::string folded(std::string_view text) {
  const std::string plain = mapped(text, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
  std::string kept;
  for (std::string_view rest = plain; !rest.empty();) {
    const Character character = firstCharacter(rest);
    const char kind = character.code < 0 ? 'L' : utf8proc_category_string(character.code)[0];
    // The marks of Latin, Greek and Cyrillic are accents. Those of other scripts can be vowels.
    const bool counts = kind == 'L' || kind == 'N' || (kind == 'M' && character.code > 0x36F);
    kept += rest.substr(0, counts ? character.size : 0);
    rest.remove_prefix(character.size);
  }
  return kept;
}

std::optional<std::string> convertEncoding(std::string_view bytes, const char* from,
                                           const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    return std::nullopt;
  }
  std::string result(bytes.size() * 4 + 4, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = result.data();
  size_t inLeft = bytes.size();
  size_t outLeft = result.size();
  const size_t outcome = iconv(converter, &in, &inLeft, &out, &outLeft);
  iconv_close(converter);
  if (outcome == static_cast<size_t>(-1)) {
    return std::nullopt;
  }
  result.resize(result.size() - outLeft);
  return result;
}

DecodedText decodeText(std::string_view bytes) {
  const std::string_view mark = "\uFEFF";
  const std::string encoding = bytes.starts_with(mark) ? "UTF-8" : encodingOf(bytes);
  DecodedText decoded{
      convertEncoding(bytes, encoding.c_str(), "UTF-8").value_or(std::string(bytes)), ""};
  decoded.encoding = decoded.text == bytes ? "UTF-8" : encoding;
  while (decoded.text.starts_with(mark)) {
    decoded.text.erase(0, mark.size());
    decoded.hadByteOrderMark = true;
  }
  return decoded;
}

std::string withLineFeeds(std::string_view text) {
  return replaceAll(replaceAll(replaceAll(text, "\r\r\n", "\n"), "\r\n", "\n"), "\r", "\n");
}

}  // namespace fenkit
