#include "fault.hpp"

#include <fmt/format.h>

#include <array>

#include "reference.hpp"

namespace fenkit::demo {
namespace {

// What is wrong with one field; `place` counts from the start of that field.
struct Flaw {
  Span place;
  std::string reason;
};
using MaybeFlaw = std::optional<Flaw>;

Flaw flawAt(size_t at, const std::string& reason) {
  return {{at, at + 1}, reason};
}

// `rest` starts with the wrong character.
std::string wrongPieceReason(std::string_view rest) {
  const char character = rest.front();
  if (character == '[' || character == '~') {
    return fmt::format("{} is crazyhouse notation, for {}. Standard chess has none.",
                       describe(rest), character == '[' ? "pieces in hand" : "a promoted piece");
  }
  if (character == '\\' || character == '|') {
    return fmt::format("Ranks are separated by '/', not by {}.", describe(rest));
  }
  if (isDigit(character)) {
    return fmt::format("A run of empty squares is 1 to 8 long, not {}.", describe(rest));
  }
  return fmt::format("A rank holds the letters KQRBNP and kqrbnp and the digits 1 to 8, not {}.",
                     describe(rest));
}

MaybeFlaw rankFlaw(std::string_view rank, size_t number) {
  for (size_t i = 0; i < rank.size(); i++) {
    if (!isPiece(rank[i]) && !contains("12345678", rank.substr(i, 1))) {
      return flawAt(i, wrongPieceReason(rank.substr(i)));
    }
    if (i > 0 && isDigit(rank[i]) && isDigit(rank[i - 1])) {
      return flawAt(i, "Two digits stand side by side. A run of empty squares is one digit.");
    }
  }
  const size_t squares = squaresIn(rank);
  const std::string reason =
      fmt::format("Rank {} has {}, and needs 8.", number, countOf(squares, "square"));
  if (squares < kBoardSide) {
    return Flaw{{0, std::max<size_t>(rank.size(), 1)}, reason};
  }
  for (size_t i = 0; i < rank.size(); i++) {
    if (squaresIn(rank.substr(0, i + 1)) > kBoardSide) {
      return flawAt(i, reason);
    }
  }
  return std::nullopt;
}

MaybeFlaw piecesFlaw(std::string_view field) {
  if (field.front() == '/') {
    return flawAt(0, "A slash stands before the first rank. Slashes go only between ranks.");
  }
  const std::vector<Span> ranks = partsOf(field, '/');
  const std::string wrongCount =
      fmt::format("The board has {}, and needs 8.", countOf(ranks.size(), "rank"));
  for (size_t row = 0; row < ranks.size(); row++) {
    const size_t start = ranks[row].start;
    if (start == field.size()) {
      return flawAt(start - 1, "A slash follows the last rank. Slashes go only between ranks.");
    }
    if (ranks[row].length() == 0) {
      return flawAt(start, "Two slashes stand side by side. An empty rank is written '8'.");
    }
    if (row == kBoardSide) {
      static const Pattern pocket("^(?!.{8}$)[QRBNPqrbnp]+$");
      return Flaw{{start, field.size()},
                  pocket.foundIn(field.substr(start))
                      ? quote(field.substr(start - 1)) +
                            " is crazyhouse notation, for pieces in hand. Standard chess has none."
                      : wrongCount};
    }
    if (const MaybeFlaw flaw = rankFlaw(ranks[row].of(field), kBoardSide - row)) {
      return Flaw{{start + flaw->place.start, start + flaw->place.end}, flaw->reason};
    }
  }
  return ranks.size() < kBoardSide ? flawAt(field.size(), wrongCount) : MaybeFlaw();
}

// One way in which a short field goes wrong. The pattern's group is what comes before the flaw.
struct FlawRule {
  Field field;
  const char* pattern;
  const char* reason;  // {0} names the wrong character, {1} what precedes it, and {2} the field.
};

// The first that fits is taken.
constexpr FlawRule kFlawRules[] = {
    {kActiveColor, "^([wb]).", "The side to move is one letter: write {1}, not {2}."},
    {kActiveColor, "^()[WB]", "The side to move is a small 'w' or 'b', not {0}."},
    {kActiveColor, "^()[^wb]", "The side to move is 'w' or 'b', not {0}."},
    {kCastling, "^(?|(-).|((?=[^-])K?Q?k?q?)-)",
     "A dash means that nobody may castle, so it stands alone."},
    {kCastling, "^(?=[a-hA-HKQkq]+$)(K?Q?k?q?)[^KQkq]",
     "{0} names a rook's file, as in Chess960. Standard chess has K, Q, k and q."},
    {kCastling, "^(K?Q?k?q?)[^-KQkq]",
     "The castling rights are K, Q, k and q, or '-' for none, not {0}."},
    {kEnPassant, "^(-).", "A dash means that there is no en passant square, so it stands alone."},
    {kEnPassant, "^()[^-a-h]", "An en passant square starts with a file from a to h, not {0}."},
    {kEnPassant, "^([a-h])$", "The file needs its rank after it: 3 or 6."},
    {kEnPassant, "^(.)[^36]", "An en passant square is on rank 3 or 6, not {0}."},
    {kEnPassant, "^(..).", "The square is {1}, and nothing may follow it in this field."},
};

MaybeFlaw orderFlaw(std::string_view rights) {
  constexpr std::string_view kOrder = "KQkq";
  for (size_t i = 1; i < rights.size(); i++) {
    if (rights.find(rights[i]) < i) {
      return flawAt(
          i, describe(rights.substr(i)) + " appears twice. Each right is listed at most once.");
    }
    if (kOrder.find(rights[i]) < kOrder.find(rights[i - 1])) {
      return flawAt(i, fmt::format("{} must come before {}: the order is K, Q, k, q.",
                                   describe(rights.substr(i)), describe(rights.substr(i - 1))));
    }
  }
  return std::nullopt;
}

MaybeFlaw flawIn(Field field, std::string_view value) {
  for (const FlawRule& rule : kFlawRules) {
    if (const auto parts =
            rule.field == field ? Pattern(rule.pattern).search(value) : std::nullopt) {
      const size_t at = (*parts)[1].size();
      const std::string wrong = at < value.size() ? describe(value.substr(at)) : "";
      return flawAt(
          at, fmt::format(fmt::runtime(rule.reason), wrong, quote((*parts)[1]), quote(value)));
    }
  }
  return field == kPieces ? piecesFlaw(value) : field == kCastling ? orderFlaw(value) : MaybeFlaw();
}

}  // namespace

Fault explain(std::string_view fen, const std::string& message) {
  constexpr std::array<const char*, kFieldCount> kSubjects{
      "the pieces", "the side to move", "the castling rights", "the en passant square"};
  const std::vector<Span> fields = wordsOf(fen);
  if (fields.size() < kFieldCount) {
    const size_t at = fields.empty() ? 0 : fields.back().end + 1;
    const std::string reason =
        fmt::format("A FEN needs 4 fields. This one has {}, and ends before {}.", fields.size(),
                    kSubjects[fields.size()]);
    return {message, reason, {at, at + 1}, static_cast<Field>(fields.size()), true};
  }
  // The guilty field is the one that brings the same message on its own, however that is worded.
  for (const Field field : {kActiveColor, kCastling, kEnPassant, kPieces}) {
    const std::string_view value = fields[field].of(fen);
    const MaybeFlaw flaw = flawIn(field, value);
    if (flaw && reference::refusal(fenWith(field, value)) == message) {
      const size_t start = fields[field].start;
      return {message, flaw->reason, {start + flaw->place.start, start + flaw->place.end}, field};
    }
  }
  // An instructor has given the reference a rule of their own.
  return {message, "The reference solution refuses this FEN.", {0, fen.size()}};
}

bool isValidRank(std::string_view rank) {
  return !rankFlaw(rank, 1);
}

}  // namespace fenkit::demo
