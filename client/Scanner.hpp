// The part of java.util.Scanner that this assignment needs. It splits text as Java's does.
//
//   Scanner words("red green blue");
//   words.next();  // "red"
//
//   Scanner date("2031-07-04");
//   date.useDelimiter("-");
//   date.nextInt();  // 2031
#ifndef SCANNER_HPP
#define SCANNER_HPP

#include <boost/regex.hpp>
#include <climits>
#include <cstddef>
#include <cstdlib>
#include <stdexcept>
#include <string>

// Thrown by next() and nextInt() when they have nothing to return.
class NoSuchElementException : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Scanner {
 public:
  // Scans `source`, splitting it at runs of white space.
  explicit Scanner(const std::string& source);

  // From here on, splits at each match of the regular expression `pattern`.
  Scanner& useDelimiter(const std::string& pattern);
  Scanner& useDelimiter(const boost::regex& pattern);

  // Is there another token?
  bool hasNext() const;

  // Takes the next token. Throws NoSuchElementException if there is none.
  std::string next();

  // Is the next token a whole number that fits in an int?
  bool hasNextInt() const;

  // Takes the next token as an int. Throws NoSuchElementException if it is not one.
  int nextInt();

 private:
  using Place = std::string::const_iterator;

  Place tokenStart() const;
  Place tokenEnd(Place start) const;
  bool peekInt(int& number) const;

  std::string text;
  std::ptrdiff_t position = 0;  // How many characters of `text` have been taken.
  boost::regex delimiter;
};

// That is all you need to use a Scanner. Below is how it works.

inline Scanner::Scanner(const std::string& source) : text(source) {
  static const boost::regex whiteSpace("\\s+");
  delimiter = whiteSpace;
}

inline Scanner& Scanner::useDelimiter(const std::string& pattern) {
  return useDelimiter(boost::regex(pattern));
}

inline Scanner& Scanner::useDelimiter(const boost::regex& pattern) {
  delimiter = pattern;
  return *this;
}

inline bool Scanner::hasNext() const {
  return tokenStart() != text.end();
}

inline std::string Scanner::next() {
  const Place start = tokenStart();
  if (start == text.end()) {
    throw NoSuchElementException("next() was called, but no token is left.");
  }
  const Place end = tokenEnd(start);
  std::string token(start, end);
  position = end - text.cbegin();
  return token;
}

inline bool Scanner::hasNextInt() const {
  int number = 0;
  return peekInt(number);
}

inline int Scanner::nextInt() {
  int number = 0;
  if (!peekInt(number)) {
    throw NoSuchElementException("nextInt() was called, but the next token is not an int.");
  }
  next();
  return number;
}

// Only one delimiter is skipped, so two in a row have an empty token between them.
inline Scanner::Place Scanner::tokenStart() const {
  boost::smatch match;
  const Place unread = text.begin() + position;
  if (boost::regex_search(unread, text.end(), match, delimiter, boost::match_continuous)) {
    return match[0].second;
  }
  return unread;
}

inline Scanner::Place Scanner::tokenEnd(Place start) const {
  boost::smatch match;
  bool found = boost::regex_search(start, text.end(), match, delimiter);
  if (found && match[0].second == start) {
    // The delimiter matched no characters. Look further on, or the scanner would never move.
    found = boost::regex_search(start + 1, text.end(), match, delimiter, boost::match_prev_avail);
  }
  return found ? match[0].first : text.end();
}

inline bool Scanner::peekInt(int& number) const {
  static const boost::regex wholeNumber("[-+]?([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)");
  const Place start = tokenStart();
  if (start == text.end() || !boost::regex_match(start, tokenEnd(start), wholeNumber)) {
    return false;
  }
  std::string digits;
  for (const char c : std::string(start, tokenEnd(start))) {
    if (c != ',') {
      digits += c;
    }
  }
  const long long value = std::strtoll(digits.c_str(), nullptr, 10);
  number = static_cast<int>(value);
  return value >= INT_MIN && value <= INT_MAX;
}

#endif
