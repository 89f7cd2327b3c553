#ifndef FEN_UTILS_HPP
#define FEN_UTILS_HPP

#include <boost/regex.hpp>
#include <cctype>
#include <iostream>
#include <string>

#include "InvalidFenException.hpp"

inline void println(std::string s) {
    std::cout << s << std::endl;
}

class FenUtils {
  public:
    static bool matches(std::string text, std::string pattern) {
        boost::regex re(pattern);
        return boost::regex_match(text, re);
    }

    static void require(bool ok, std::string problem) {
        if (!ok) {
            throw InvalidFenException("Error, " + problem + ".");
        }
    }

    static std::string repeat(std::string s, int times) {
        if (times == 0) return "";
        return s + repeat(s, times - 1);
    }

    static std::string expand(std::string rank) {
        std::string out;
        for (int i = 0; i < (int) rank.length(); i++) {
            if (std::isdigit(rank[i])) {
                out += repeat(". ", rank[i] - 48);
            } else {
                out += std::string(1, rank[i]) + " ";
            }
        }
        return out;
    }
};

#endif
