#include "syntax/lexer.hpp"

#include <cctype>

namespace fenkit {
namespace {

constexpr size_t kTabColumns = 4;
constexpr size_t kMaxRawOpening = 18;  // The quote, 16 bytes of delimiter and the parenthesis.
// These two keep the time linear, whatever the bytes.
constexpr size_t kMaxIndent = 120;
constexpr size_t kMaxFailedSearches = 16;

bool isDigitByte(char byte) {
  return byte >= '0' && byte <= '9';
}

bool isWordByte(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || byte == '$' ||
         (byte & 0x80) != 0;
}

}  // namespace

bool Token::isOneOf(std::string_view texts) const {
  for (size_t start = 0, stop = 0; start < texts.size(); start = stop + 1) {
    stop = std::min(texts.find(' ', start), texts.size());
    if (texts.substr(start, stop - start) == text) {
      return true;
    }
  }
  return false;
}

bool Token::isKeyword() const {
  static const Strings keywords = split(
      "and auto bool break case catch char class const constexpr continue decltype default delete "
      "do double else enum explicit extern false float for friend goto if inline int long mutable "
      "namespace new noexcept not nullptr operator or override private protected public return "
      "short signed sizeof static struct switch template this throw true try typedef typename "
      "union unsigned using virtual void volatile while",
      ' ');
  return isWord() && std::binary_search(keywords.begin(), keywords.end(), text);
}

Span Token::inside() const {
  const size_t quote = text.find_first_of("\"'");
  const size_t parenthesis = text.substr(quote, kMaxRawOpening).find('(');
  const bool isRaw = quote > 0 && text[quote - 1] == 'R' && parenthesis != std::string_view::npos;
  const size_t fence = isRaw && !isUnclosed ? parenthesis + 1 : 1;
  return {at + quote + fence, text.size() - quote - fence - (isUnclosed ? 0 : fence)};
}

// A backslash at a line's end joins the next line to it.
size_t Lexer::spliceSize(size_t at) const {
  const size_t size = byteAt(at + 1) == '\r' ? 3 : 2;
  return byteAt(at) == '\\' && byteAt(at + size - 1) == '\n' ? size : 0;
}

void Lexer::skipSpace() {
  for (; at_ < source_.size(); at_++) {
    const char byte = source_[at_];
    if (const size_t splice = spliceSize(at_)) {
      at_ += splice - 1;
      line_++;
    } else if (byte == '\n') {
      line_++;
      indent_ = 0;
      inIndent_ = startsLine_ = true;
      inDirective_ = false;
    } else if (std::isspace(static_cast<unsigned char>(byte)) == 0) {
      return;
    } else if (inIndent_ && indent_ < kMaxIndent) {
      indent_ += byte == '\t' ? kTabColumns - indent_ % kTabColumns : 1;
    }
  }
}

size_t Lexer::lineEnd(size_t at) const {
  while (at < source_.size() && source_[at] != '\n') {
    at += std::max<size_t>(spliceSize(at), 1);
  }
  return at;
}

size_t Lexer::endAfter(std::string_view closer, size_t from, Token& token) {
  const size_t found =
      failedSearches_ < kMaxFailedSearches ? source_.find(closer, from) : std::string_view::npos;
  token.isUnclosed = found == std::string_view::npos;
  failedSearches_ += token.isUnclosed ? 1 : 0;
  return token.isUnclosed ? lineEnd(from) : found + closer.size();
}

size_t Lexer::literalEnd(size_t quote, bool isRaw, Token& token) {
  token.kind = source_[quote] == '"' ? Token::Kind::String : Token::Kind::Character;
  const std::string_view opening = source_.substr(quote, kMaxRawOpening);
  if (const size_t open = opening.find('('); isRaw && open != std::string_view::npos) {
    return endAfter(")" + std::string(opening.substr(1, open - 1)) + '"', quote + open + 1, token);
  }
  size_t at = quote + 1;
  while (at < source_.size() && source_[at] != source_[quote] && source_[at] != '\n') {
    at += source_[at] == '\\' ? std::max<size_t>(spliceSize(at), 2) : 1;
  }
  token.isUnclosed = byteAt(at) != source_[quote];
  return token.isUnclosed ? std::min(at, source_.size()) : at + 1;
}

size_t Lexer::tokenEnd(Token& token) {
  const std::string_view two = source_.substr(at_, 2);
  if (two == "//" || two == "/*") {
    token.kind = Token::Kind::Comment;
    return two == "//" ? lineEnd(at_) : endAfter("*/", at_ + 2, token);
  }
  const bool isNumber = isDigitByte(two[0]);
  size_t end = at_;
  while (
      isWordByte(byteAt(end)) ||
      (isNumber && (byteAt(end) == '.' || (byteAt(end) == '\'' && isWordByte(byteAt(end + 1)))))) {
    end++;
  }
  token.text = source_.substr(at_, end - at_);
  const bool isRaw = byteAt(end) == '"' && token.isOneOf("R u8R uR UR LR");
  if ((byteAt(end) == '"' || byteAt(end) == '\'') &&
      (end == at_ || isRaw || token.isOneOf("u8 u U L"))) {
    return literalEnd(end, isRaw, token);
  }
  if (end > at_) {
    token.kind = isNumber ? Token::Kind::Number : Token::Kind::Word;
    return end;
  }
  return at_ + (two == "::" || two == "->" ? 2 : 1);
}

std::optional<Token> Lexer::next() {
  skipSpace();
  if (at_ >= source_.size()) {
    return std::nullopt;
  }
  inDirective_ = inDirective_ || (startsLine_ && source_[at_] == '#');
  Token token{Token::Kind::Sign, {}, at_, line_, indent_, startsLine_, inDirective_};
  token.text = source_.substr(at_, tokenEnd(token) - at_);
  at_ = token.end();
  line_ += static_cast<size_t>(std::count(token.text.begin(), token.text.end(), '\n'));
  inIndent_ = false;
  startsLine_ = startsLine_ && token.kind == Token::Kind::Comment;
  return token;
}

std::vector<Token> tokensOf(std::string_view source) {
  std::vector<Token> tokens;
  Lexer lexer(source);
  while (const std::optional<Token> token = lexer.next()) {
    tokens.push_back(*token);
  }
  return tokens;
}

LineIndex::LineIndex(std::string_view text) : starts_{0} {
  for (size_t at = 0; at <= text.size(); at++) {
    if (at == text.size() || text[at] == '\n') {
      starts_.push_back(at + 1);
    }
  }
}

size_t LineIndex::lineAt(size_t offset) const {
  return static_cast<size_t>(std::upper_bound(starts_.begin(), starts_.end() - 1, offset) -
                             starts_.begin());
}

Span LineIndex::line(size_t number) const {
  return {starts_.at(number - 1), starts_.at(number) - 1 - starts_[number - 1]};
}

size_t LineIndex::offsetAt(size_t number, size_t column) const {
  const Span span = line(std::clamp<size_t>(number, 1, lineCount()));
  return span.at + std::min(std::max<size_t>(column, 1) - 1, span.size);
}

}  // namespace fenkit
