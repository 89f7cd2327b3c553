#include "instructor/classroom/projected_code.hpp"

#include "support/pattern.hpp"
#include "support/unicode.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

// A shorter name is too often part of another word by chance.
constexpr size_t kShortestNameWithinAWord = 5;

// The words are at the odd indices, and what lies between them at the even ones. A capital starts
// a new word, as in debugMaria. The n of \n is none.
Strings splitAtWords(const std::string& text) {
  static const Pattern word(
      R"((*UTF)\\[a-z](*SKIP)(*FAIL)|((?:\p{Lu}\p{M}*+)+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+))");
  return split(word.replace(replaceAll(text, "\1", ""), "\1$1\1"), '\1');
}

std::set<std::string> wordsOfText(const std::string& text) {
  const Strings pieces = splitAtWords(text);
  std::set<std::string> words;
  for (size_t i = 1; i < pieces.size(); i += 2) {
    words.insert(folded(pieces[i]));
  }
  return words;
}

}  // namespace

std::set<std::string> commonWordsOf(const Assignment& assignment) {
  std::string text =
      "auto bool break case catch char ch class const do double else float for if int long max min "
      "new short string swap switch this try void while ";
  text += decodeText(tryReadFile(assignment.home / "docs/assignment.md").value_or("")).text;
  for (const Files& files : {assignment.stubs(), assignment.given}) {
    for (const auto& [name, bytes] : files) {
      text += "\n" + decodeText(bytes).text;
    }
  }
  return wordsOfText(text);
}

std::string excerptOf(const std::string& source, size_t firstLine, size_t lastLine) {
  const Strings all = splitLines(withoutComments(source));
  Strings lines;
  size_t indent = std::string::npos;
  for (size_t i = std::max<size_t>(firstLine, 1) - 1; i < std::min(lastLine, all.size()); i++) {
    if (!trim(all[i]).empty()) {
      lines.push_back(all[i].substr(0, all[i].find_last_not_of(" \t") + 1));
      indent = std::min(indent, all[i].find_first_not_of(" \t"));
    }
  }
  for (std::string& line : lines) {
    line.erase(0, indent);
  }
  return join(lines, "\n");
}

std::string withoutNames(const std::string& code, const Strings& names,
                         const std::set<std::string>& commonWords) {
  std::set<std::string> nameWords;
  std::set<std::string> namePairs;  // Two words of one name, run together.
  for (const std::string& name : names) {
    const std::set<std::string> words = wordsOfText(name);
    for (const std::string& word : words) {
      nameWords.insert(word);
      for (const std::string& other : words) {
        namePairs.insert(other == word ? "" : word + other);
      }
    }
  }
  const Strings pieces = splitAtWords(code);
  const auto isPairAround = [&](size_t gap) {
    return gap > 0 && gap + 1 < pieces.size() && pieces[gap].size() <= 2 &&
           namePairs.contains(folded(pieces[gap - 1] + pieces[gap + 1]));
  };
  const auto isName = [&](const std::string& word) {
    const auto isWithinIt = [&](const std::string& name) {
      return name.size() >= kShortestNameWithinAWord && !commonWords.contains(name) &&
             contains(word, name);
    };
    return word.size() > 1 && !commonWords.contains(word) &&
           (nameWords.contains(word) || namePairs.contains(word) ||
            std::ranges::any_of(nameWords, isWithinIt));
  };
  Strings result = pieces;
  for (size_t i = 1; i < pieces.size(); i += 2) {
    if (isPairAround(i - 1) || isPairAround(i + 1) || isName(folded(pieces[i]))) {
      result[i] = pieces[i][0] >= 'a' && pieces[i][0] <= 'z' ? "name" : "Name";
    }
  }
  return join(result, "");
}

}  // namespace fenkit
