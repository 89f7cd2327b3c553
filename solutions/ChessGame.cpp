#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

// A field is never empty, so the castling pattern need not rule that out.
const boost::regex CASTLING("-|K?Q?k?q?");
const boost::regex EN_PASSANT("-|[a-h][36]");
const boost::regex EIGHT_RANKS("[KQRBNPkqrbnp1-8]+(/[KQRBNPkqrbnp1-8]+){7}");
const boost::regex TWO_DIGITS("[1-8][1-8]");

static std::string nextField(Scanner& fields) {
  if (!fields.hasNext()) {
    throw InvalidFenException("Error, missing fields.");
  }
  return fields.next();
}

static bool isDigit(char symbol) {
  return std::isdigit(static_cast<unsigned char>(symbol)) != 0;
}

static int countSquares(const std::string& row) {
  int squares = 0;
  for (const char symbol : row) {
    squares += isDigit(symbol) ? symbol - '0' : 1;
  }
  return squares;
}

static bool isValidPlacement(const std::string& pieces) {
  if (!boost::regex_match(pieces, EIGHT_RANKS) || boost::regex_search(pieces, TWO_DIGITS)) {
    return false;
  }
  Scanner rows(pieces);
  rows.useDelimiter("/");
  while (rows.hasNext()) {
    if (countSquares(rows.next()) != 8) {
      return false;
    }
  }
  return true;
}

static void printRank(const std::string& rank) {
  std::string line;
  for (std::size_t i = 0; i < rank.length(); i++) {
    if (isDigit(rank[i])) {
      const int emptySquares = rank[i] - '0';
      for (int dot = 0; dot < emptySquares; dot++) {
        line += ". ";
      }
    } else {
      line += rank[i];
      line += ' ';
    }
  }
  std::cout << line.substr(0, line.length() - 1) << '\n';  // Without the last space.
}

ChessGame::ChessGame(const std::string& fen) {
  Scanner fields(fen);
  pieces = nextField(fields);
  const std::string color = nextField(fields);
  castlingOptions = nextField(fields);
  enPassant = nextField(fields);

  if (color != "w" && color != "b") {
    throw InvalidFenException("Error, active color is invalid.");
  }
  activeColor = color[0];
  if (!boost::regex_match(castlingOptions, CASTLING)) {
    throw InvalidFenException("Error, castling is invalid.");
  }
  if (!boost::regex_match(enPassant, EN_PASSANT)) {
    throw InvalidFenException("Error, en passant is invalid.");
  }
  if (!isValidPlacement(pieces)) {
    throw InvalidFenException("Error, pieces are invalid.");
  }
}

void ChessGame::printBoard() const {
  Scanner ranks(pieces);
  ranks.useDelimiter("/");
  while (ranks.hasNext()) {
    printRank(ranks.next());
  }

  if (activeColor == 'w') {
    std::cout << "It is white's move.\n";
  } else {
    std::cout << "It is black's move.\n";
  }
  if (castlingOptions == "-") {
    std::cout << "It is not possible to castle.\n";
  } else {
    std::cout << "The castling options are: " << castlingOptions << '\n';
  }
  if (enPassant == "-") {
    std::cout << "En passant is not available.\n";
  } else {
    std::cout << "En passant is available.\n";
  }
}
