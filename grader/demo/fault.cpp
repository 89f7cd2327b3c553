#include "fault.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace demo {
namespace {

// What is wrong with one field; `place` counts from the start of that field.
struct Flaw {
  Span place;
  std::string reason;
};
using MaybeFlaw = std::optional<Flaw>;

Flaw flawAt(std::size_t at, const std::string& reason) {
  return {{at, at + 1}, reason};
}

std::string wrongPieceReason(char32_t character) {
  if (character == U'[' || character == U'~') {
    return fmt::format("{} is crazyhouse notation, for {}. Standard chess has none.",
                       describe(character),
                       character == U'[' ? "pieces in hand" : "a promoted piece");
  }
  if (character == U'\\' || character == U'|') {
    return fmt::format("Ranks are separated by '/', not by {}.", describe(character));
  }
  if (isDigit(character)) {
    return fmt::format("A run of empty squares is 1 to 8 long, not {}.", describe(character));
  }
  return fmt::format("A rank holds the letters KQRBNP and kqrbnp and the digits 1 to 8, not {}.",
                     describe(character));
}

MaybeFlaw rankFlaw(TextView rank, std::size_t number) {
  for (std::size_t i = 0; i < rank.size(); i++) {
    if (!isPiece(rank[i]) && !contains(U"12345678", rank[i])) {
      return flawAt(i, wrongPieceReason(rank[i]));
    }
    if (i > 0 && isDigit(rank[i]) && isDigit(rank[i - 1])) {
      return flawAt(i, "Two digits stand side by side. A run of empty squares is one digit.");
    }
  }
  const std::size_t squares = squaresIn(rank);
  const std::string reason =
      fmt::format("Rank {} has {}, and needs 8.", number, counted(squares, "square"));
  if (squares < kBoardSide) {
    return Flaw{{0, std::max<std::size_t>(rank.size(), 1)}, reason};
  }
  for (std::size_t i = 0; i < rank.size(); i++) {
    if (squaresIn(rank.substr(0, i + 1)) > kBoardSide) {
      return flawAt(i, reason);
    }
  }
  return std::nullopt;
}

MaybeFlaw piecesFlaw(TextView field) {
  if (field.front() == U'/') {
    return flawAt(0, "A slash stands before the first rank. Slashes go only between ranks.");
  }
  const std::vector<Span> ranks = split(field, U'/');
  const std::string wrongCount =
      fmt::format("The board has {}, and needs 8.", counted(ranks.size(), "rank"));
  for (std::size_t row = 0; row < ranks.size(); row++) {
    const std::size_t start = ranks[row].start;
    if (start == field.size()) {
      return flawAt(start - 1, "A slash follows the last rank. Slashes go only between ranks.");
    }
    if (ranks[row].length() == 0) {
      return flawAt(start, "Two slashes stand side by side. An empty rank is written '8'.");
    }
    if (row == kBoardSide) {
      return Flaw{{start, field.size()}, wrongCount};
    }
    if (const MaybeFlaw flaw = rankFlaw(ranks[row].of(field), kBoardSide - row)) {
      return Flaw{{start + flaw->place.start, start + flaw->place.end}, flaw->reason};
    }
  }
  return ranks.size() < kBoardSide ? flawAt(field.size(), wrongCount) : MaybeFlaw();
}

MaybeFlaw colorFlaw(TextView field) {
  if (contains(U"wb", field.front())) {
    return flawAt(1, fmt::format("The side to move is one letter: write {}, not {}.",
                                 quote(field.substr(0, 1)), quote(field)));
  }
  return flawAt(
      0, fmt::format("The side to move is {}'w' or 'b', not {}.",
                     contains(U"WB", field.front()) ? "a small " : "", describe(field.front())));
}

std::string wrongRightReason(TextView field, char32_t character) {
  if (character == U'-') {
    return "A dash means that nobody may castle, so it stands alone.";
  }
  if (consistsOf(lowerCase(field), U"abcdefghkq")) {
    return fmt::format("{} names a rook's file, as in Chess960. Standard chess has K, Q, k and q.",
                       describe(character));
  }
  return fmt::format("The castling rights are K, Q, k and q, or '-' for none, not {}.",
                     describe(character));
}

MaybeFlaw castlingFlaw(TextView field) {
  constexpr TextView kOrder = U"KQkq";
  if (field.front() == U'-') {
    return flawAt(1, wrongRightReason(field, U'-'));
  }
  for (std::size_t i = 0; i < field.size(); i++) {
    const char32_t right = field[i];
    if (!contains(kOrder, right)) {
      return flawAt(i, wrongRightReason(field, right));
    }
    if (field.find(right) < i) {
      return flawAt(i, describe(right) + " appears twice. Each right is listed at most once.");
    }
    if (i > 0 && kOrder.find(right) < kOrder.find(field[i - 1])) {
      return flawAt(i, fmt::format("{} must come before {}: the order is K, Q, k, q.",
                                   describe(right), describe(field[i - 1])));
    }
  }
  return std::nullopt;
}

MaybeFlaw enPassantFlaw(TextView field) {
  if (field.front() == U'-') {
    return flawAt(1, "A dash means that there is no en passant square, so it stands alone.");
  }
  if (!contains(U"abcdefgh", field.front())) {
    return flawAt(0, fmt::format("An en passant square starts with a file from a to h, not {}.",
                                 describe(field.front())));
  }
  if (field.size() == 1) {
    return flawAt(1, "The file needs its rank after it: 3 or 6.");
  }
  if (!contains(U"36", field[1])) {
    return flawAt(
        1, fmt::format("An en passant square is on rank 3 or 6, not {}.", describe(field[1])));
  }
  return flawAt(2, fmt::format("The square is {}, and nothing may follow it in this field.",
                               quote(field.substr(0, 2))));
}

struct FieldRule {
  std::string_view message;
  std::string_view subject;
  MaybeFlaw (*findFlaw)(TextView field);
};

constexpr std::array<FieldRule, kFieldCount> kFieldRules{{
    {"Error, pieces are invalid.", "the pieces", piecesFlaw},
    {"Error, active color is invalid.", "the side to move", colorFlaw},
    {"Error, castling is invalid.", "the castling rights", castlingFlaw},
    {"Error, en passant is invalid.", "the en passant square", enPassantFlaw},
}};

}  // namespace

Fault explain(TextView fen, const std::string& message) {
  const std::vector<Span> fields = words(fen);
  if (fields.size() < kFieldCount) {
    const std::size_t at = fields.empty() ? 0 : fields.back().end + 1;
    const std::string reason =
        fmt::format("A FEN needs 4 fields. This one has {}, and ends before {}.", fields.size(),
                    kFieldRules[fields.size()].subject);
    return {message, reason, {at, at + 1}, static_cast<Field>(fields.size()), true};
  }
  for (const Field field : {kPieces, kActiveColor, kCastling, kEnPassant}) {
    if (kFieldRules[field].message != message) {
      continue;
    }
    if (const MaybeFlaw flaw = kFieldRules[field].findFlaw(fields[field].of(fen))) {
      const std::size_t start = fields[field].start;
      return {message, flaw->reason, {start + flaw->place.start, start + flaw->place.end}, field};
    }
  }
  // An instructor has given the reference a rule of their own.
  return {message, "The reference solution refuses this FEN.", {0, fen.size()}};
}

bool isValidRank(TextView rank) {
  return !rankFlaw(rank, 1);
}

}  // namespace demo
