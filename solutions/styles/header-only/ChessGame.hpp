#pragma once

#include <iostream>
#include <vector>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

class ChessGame {
 public:
  explicit ChessGame(const std::string& fen) {
    std::vector<std::string> fields;
    for (Scanner scanner(fen); scanner.hasNext();) {
      fields.push_back(scanner.next());
    }
    if (fields.size() < 4) {
      throw InvalidFenException("Error, missing fields.");
    }
    pieces = fields[0];
    activeColor = checked(fields[1], "[wb]", "Error, active color is invalid.")[0];
    castlingOptions = checked(fields[2], "^(-|(?=.)K?Q?k?q?)$", "Error, castling is invalid.");
    enPassant = checked(fields[3], "([a-h](3|6))|\\-", "Error, en passant is invalid.");
  }

  void printBoard() const {
    for (const char c : pieces + '/') {
      const bool empty = c > '0' && c < '9';
      for (int left = empty ? c - '0' : 1; left > 0; left--) {
        std::cout << (c == '/' ? "\n" : empty ? ". " : std::string{c, ' '});
      }
    }
    std::cout << (activeColor == 'b' ? "It is black's move.\n" : "It is white's move.\n")
              << (castlingOptions != "-" ? "The castling options are: " + castlingOptions + "\n"
                                         : "It is not possible to castle.\n")
              << (enPassant != "-" ? "En passant is available.\n"
                                   : "En passant is not available.\n");
  }

 private:
  static std::string checked(const std::string& field, const char* pattern,
                             const std::string& message) {
    if (!boost::regex_match(field, boost::regex(pattern))) {
      throw InvalidFenException(message);
    }
    return field;
  }

  std::string pieces;
  char activeColor = 0;
  std::string castlingOptions;
  std::string enPassant;
};
