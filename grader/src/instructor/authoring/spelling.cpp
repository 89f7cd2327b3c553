#include "instructor/authoring/spelling.hpp"

#include "assignment/table.hpp"
#include "support/errors.hpp"
#include "support/json.hpp"
#include "support/pattern.hpp"
#include "syntax/lexer.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

using Spelling = std::string (*)(const std::string&);

std::string withBackslashBefore(std::string_view special, const std::string& text) {
  std::string result;
  for (const char c : text) {
    result += special.find(c) != std::string_view::npos ? "\\" : "";
    result += c;
  }
  return result;
}

std::string asItIs(const std::string& text) {
  return text;
}

std::string inPattern(const std::string& text) {
  return withBackslashBefore(R"(\^$.|?*+()[]{})", text);
}

std::string inProse(const std::string& text) {
  return withBackslashBefore(R"(\`*_[]<>|&)", text);
}

std::string inTableCell(const std::string& text) {
  return withBackslashBefore("|", text);
}

bool isPartOfAWord(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0;
}

class Rewriter {
 public:
  explicit Rewriter(const Rewording& rewording) : rewording_(rewording) {
    static const Pattern punctuation(R"([^A-Za-z0-9]+)");
    for (const auto& [before, after] : rewording) {
      const Strings words = split(punctuation.replace(before, " "), ' ');
      if (before != after) {
        clues_.push_back(
            *std::max_element(words.begin(), words.end(),
                              [](const auto& a, const auto& b) { return a.size() < b.size(); }));
      }
    }
  }

  // However an old text is spelt, its longest word is as it is.
  bool mayHaveText(std::string_view part) const {
    return std::ranges::any_of(clues_,
                               [&](const std::string& clue) { return contains(part, clue); });
  }

  size_t changes() const { return changes_; }

  // A text of one word could be any word, so in prose and code it counts only between quotes.
  std::string exchange(std::string_view part, Spelling spell, bool isProse = false) {
    if (!mayHaveText(part)) {
      return std::string(part);
    }
    std::vector<std::pair<std::string, std::string>> spelt;
    for (const auto& [before, after] : rewording_) {
      spelt.emplace_back(spell(before), spell(after));
    }
    // In a reversed order, a text comes before those that it starts with.
    std::sort(spelt.rbegin(), spelt.rend());
    std::string result;
    for (size_t at = 0; at < part.size();) {
      const auto found = std::ranges::find_if(
          spelt, [&](const auto& pair) { return standsAt(part, at, pair.first, isProse); });
      if (found == spelt.end()) {
        result += part[at++];
        continue;
      }
      changes_ += found->first != found->second ? 1U : 0U;
      result += found->second;
      at += found->first.size();
    }
    return result;
  }

  // In a comment too, a text is written as a string, for students to copy.
  std::string cpp(std::string_view code) {
    std::string result;
    size_t done = 0;
    Lexer lexer(code);
    while (const std::optional<Token> token = lexer.next()) {
      if (token->kind != Token::Kind::String || token->isUnclosed) {
        continue;
      }
      const Span inside = token->inside();
      std::string closer(code.substr(inside.end(), token->end() - inside.end()));
      const bool isRaw = closer.size() > 1;
      const std::string text = exchange(inside.of(code), isRaw ? asItIs : inCppString);
      result += exchange(code.substr(done, inside.at - done), inCppString, true);
      if (isRaw && contains(text, closer)) {
        result.insert(result.size() - 1, "text");
        closer.insert(closer.size() - 1, "text");
      }
      result += text + closer;
      done = token->end();
    }
    return result + exchange(code.substr(done), inCppString, true);
  }

  std::string markdown(const std::string& page) {
    Strings lines = split(page, '\n');
    std::optional<std::string> block;
    for (std::string& line : lines) {
      if (trim(line).starts_with("```")) {
        block = block ? std::nullopt : std::optional(trim(line).substr(3));
      } else if (block) {
        line = *block == "cpp" || *block == "c++" ? cpp(line) : exchange(line, asItIs, false);
      } else {
        line = markdownLine(line);
      }
    }
    return join(lines, "\n");
  }

  // The variants' strings are C++. Those of the mistakes, but for their explanations, are patterns.
  std::string toml(std::string_view data, const std::string& path) {
    static const Pattern nextString(R"re(\A(?:#[^\n]*|[^"'])*+)re");
    static const Pattern string(
        R"re((?s)\A(?:"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\\n])*+"|'[^'\n]*'))re");
    static const Pattern lastKey(R"((?s).*(?:^|[\n{,])\s*([\w-]+)\s*=)");
    std::string result;
    std::string key;
    while (!data.empty()) {
      const std::string between = nextString.search(data).value_or(Strings{""})[0];
      key = lastKey.search(between).value_or(Strings{"", key})[1];
      result += exchange(between, asItIs, true);
      data.remove_prefix(between.size());
      if (data.empty()) {
        break;
      }
      const std::optional<Strings> token = string.search(data);
      if (!token) {
        throw UsageError(path + " has a string that never ends.");
      }
      data.remove_prefix((*token)[0].size());
      if (!mayHaveText((*token)[0])) {
        result += (*token)[0];
        continue;
      }
      const std::string before = Table::parse("s = " + (*token)[0], path).text("s");
      const std::string after = path.starts_with("solutions/") && key == "edits" ? cpp(before)
                                : contains(path, "/mistakes/") && key != "explanation"
                                    ? exchange(before, inPattern, true)
                                    : exchange(before, asItIs, !rewording_.contains(before));
      result += after == before ? (*token)[0] : tomlString(after, (*token)[0]);
    }
    return result;
  }

 private:
  static bool standsAt(std::string_view part, size_t at, const std::string& text, bool isProse) {
    if (!part.substr(at).starts_with(text)) {
      return false;
    }
    const size_t end = at + text.size();
    const bool afterEscape = at >= 2 && part[at - 2] == '\\';
    const char before = at > 0 && !afterEscape ? part[at - 1] : ' ';
    const char after = end < part.size() ? part[end] : ' ';
    if (isProse && !contains(text, " ") && (before != '"' || (after != '"' && after != '\\'))) {
      return false;
    }
    return !(isPartOfAWord(before) && isPartOfAWord(text.front())) &&
           !(isPartOfAWord(after) && isPartOfAWord(text.back()));
  }

  std::string markdownLine(std::string_view line) {
    static const Pattern nextSpan(R"(\A((?:\\.|[^`\\])*+)(`+)(?!`)(.*?[^`])\2(?!`))");
    const Spelling inSpan = trim(line).starts_with('|') ? inTableCell : asItIs;
    std::string result;
    while (const std::optional<Strings> span = nextSpan.search(line)) {
      const std::string& fence = (*span)[2];
      const bool isPadded = fence.size() > 1 && (*span)[3].size() > 2 &&
                            (*span)[3].starts_with(' ') && (*span)[3].ends_with(' ');
      const std::string before =
          isPadded ? (*span)[3].substr(1, (*span)[3].size() - 2) : (*span)[3];
      const std::string after = exchange(before, inSpan);
      std::string newFence = "`";
      while (contains(after, newFence)) {
        newFence += '`';
      }
      const std::string pad = newFence.size() > 1 ? " " : "";
      result += exchange((*span)[1], inProse, true);
      result += join(after == before ? Strings{fence, (*span)[3], fence}
                                     : Strings{newFence, pad, after, pad, newFence},
                     "");
      line.remove_prefix((*span)[0].size());
    }
    return result + exchange(line, inProse, true);
  }

  // In the same kind of quotes as `old`, where those can hold it.
  static std::string tomlString(const std::string& text, const std::string& old) {
    const std::string firstBreak = contains(text, "\n") ? "\n" : "";
    static const Pattern control(R"([\x00-\x08\x0b-\x1f\x7f])");
    if (old.starts_with('\'') && !contains(text, "'''") && !control.foundIn(text)) {
      return contains(text, "'") || contains(text, "\n") ? "'''" + firstBreak + text + "'''"
                                                         : "'" + text + "'";
    }
    if (old.starts_with(R"(""")") && !control.foundIn(text)) {
      return R"(""")" + firstBreak + withBackslashBefore("\\\"", text) + R"(""")";
    }
    return jsonText(text);  // A string of JSON is one of TOML too.
  }

  const Rewording& rewording_;
  Strings clues_;
  size_t changes_ = 0;
};

}  // namespace

Rewritten rewritten(const std::string& path, const std::string& text, const Rewording& rewording) {
  Rewriter rewriter(rewording);
  if (!rewriter.mayHaveText(text)) {
    return {text, 0};
  }
  const std::string result = isCodeName(path)          ? rewriter.cpp(text)
                             : path.ends_with(".md")   ? rewriter.markdown(text)
                             : path.ends_with(".toml") ? rewriter.toml(text, path)
                                                       : rewriter.exchange(text, asItIs);
  return {result, rewriter.changes()};
}

}  // namespace fenkit
