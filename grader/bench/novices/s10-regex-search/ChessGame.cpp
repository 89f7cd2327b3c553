#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

// ---------- helpers ----------

static bool matches(const std::string &text, const std::string &pattern)
{
  return boost::regex_search(text, boost::regex(pattern));
}

static void check(bool ok, const std::string &problem)
{
  if (!ok)
    throw InvalidFenException("Error, " + problem + ".");
}

static void println(const std::string &text)
{
  std::cout << text << '\n';
}

// ---------- constructor ----------

ChessGame::ChessGame(const std::string &fen)
{
  Scanner fields(fen);

  check(fields.hasNext(), "missing fields");
  pieces = fields.next();
  check(fields.hasNext(), "missing fields");
  auto side = fields.next();
  check(fields.hasNext(), "missing fields");
  castlingOptions = fields.next();
  check(fields.hasNext(), "missing fields");
  enPassant = fields.next();

  check(matches(side, "w|b"), "active color is invalid");
  check(matches(castlingOptions, "-|K?Q?k?q?"), "castling is invalid");
  check(matches(enPassant, "-|[a-h][36]"), "en passant is invalid");

  activeColor = side.front();
}

// ---------- printing ----------

void ChessGame::printBoard() const
{
  Scanner ranks(pieces);
  ranks.useDelimiter("/");

  while (ranks.hasNext())
  {
    std::string line;
    for (auto c : ranks.next())
    {
      if (std::isdigit(c))
        for (int n = c - '0'; n > 0; --n)
          line += ". ";
      else
        line += std::string(1, c) + " ";
    }
    line.pop_back();
    println(line);
  }

  println(activeColor == 'w' ? "It is white's move." : "It is black's move.");
  println(castlingOptions == "-" ? "It is not possible to castle."
                                 : "The castling options are: " + castlingOptions);
  println(enPassant == "-" ? "En passant is not available." : "En passant is available.");
}
