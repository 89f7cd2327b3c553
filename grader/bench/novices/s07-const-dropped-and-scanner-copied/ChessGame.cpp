#include "ChessGame.hpp"

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"
#include "Scanner.hpp"

using std::cout;
using std::endl;
using std::string;

const string MISSING_MSG  = "Error, missing fields.";
const string COLOR_MSG    = "Error, active color is invalid.";
const string CASTLING_MSG = "Error, castling is invalid.";
const string PASSANT_MSG  = "Error, en passant is invalid.";

const string COLOR_REGEX    = "[wb]";
const string CASTLING_REGEX = "-|K?Q?k?q?";
const string PASSANT_REGEX  = "-|[a-h][36]";

string next_field(Scanner input) {
    if (!input.hasNext())
        throw InvalidFenException(MISSING_MSG);
    return input.next();
}

void check_field(string field, string pattern, string error_msg) {
    if (!boost::regex_match(field, boost::regex(pattern)))
        throw InvalidFenException(error_msg);
}

string expand_rank(string rank) {
    string result;
    for (char ch : rank) {
        if (isdigit(ch)) {
            for (int i = 0; i < ch - '0'; ++i)
                result += ". ";
        } else {
            result += ch;
            result += " ";
        }
    }
    return result.substr(0, result.length() - 1);
}

ChessGame::ChessGame(const string& fen) {
    Scanner input(fen);
    pieces           = next_field(input);
    string color_str = next_field(input);
    castlingOptions  = next_field(input);
    enPassant        = next_field(input);

    check_field(color_str, COLOR_REGEX, COLOR_MSG);
    check_field(castlingOptions, CASTLING_REGEX, CASTLING_MSG);
    check_field(enPassant, PASSANT_REGEX, PASSANT_MSG);
    activeColor = color_str.front();
}

void ChessGame::printBoard() {
    Scanner rank_input(pieces);
    rank_input.useDelimiter("/");
    while (rank_input.hasNext())
        cout << expand_rank(rank_input.next()) << endl;

    cout << (activeColor == 'w' ? "It is white's move." : "It is black's move.") << endl;
    cout << (castlingOptions == "-" ? "It is not possible to castle." : "The castling options are: " + castlingOptions) << endl;
    cout << (enPassant == "-" ? "En passant is not available." : "En passant is available.") << endl;
}
