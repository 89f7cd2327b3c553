// Parentheses and square brackets that do not pair.
#include "mend/rule_values.hpp"

namespace fenkit {
namespace {

ptrdiff_t surplusOf(std::string_view text, char opener, char closer) {
  return std::count(text.begin(), text.end(), opener) -
         std::count(text.begin(), text.end(), closer);
}

Strings closersFor(std::string_view text) {
  Strings closers;
  for (const char* pair : {"()", "[]"}) {
    if (surplusOf(text, pair[0], pair[1]) > 0) {
      closers.emplace_back(1, pair[1]);
    }
  }
  return closers;
}

Strings openBracket(const RuleMatch& found) {
  const std::string_view code = found.file.code;
  return closersFor(code).empty() ? Strings{} : closersFor(code.substr(0, found.span.at));
}

// Inside a class, the compiler reads on to the end of the file in search of the bracket.
Strings unclosedOnLine(const RuleMatch& found) {
  const SourceFile& file = found.file;
  return closersFor(file.code).empty()
             ? Strings{}
             : closersFor(file.line(file.lineAt(found.span.at)).of(file.code));
}

Strings unopenedOnLine(const RuleMatch& found) {
  const SourceFile& file = found.file;
  return onlyIf(surplusOf(file.code, '(', ')') < 0 &&
                surplusOf(file.line(file.lineAt(found.span.at)).of(file.code), '(', ')') < 0);
}

Strings missingBracket(const RuleMatch& found) {
  const std::string pattern = found.literal.of(found.file.text);
  Strings brackets;
  for (const char* pair : {"()", "[]", "{}"}) {
    if (const ptrdiff_t surplus = surplusOf(pattern, pair[0], pair[1]); surplus != 0) {
      brackets.emplace_back(1, pair[surplus > 0 ? 1 : 0]);
    }
  }
  return brackets;
}

}  // namespace

const ValueSources& bracketValues() {
  static const ValueSources sources = {{"open-bracket", openBracket},
                                       {"unclosed-on-line", unclosedOnLine},
                                       {"unopened-on-line", unopenedOnLine},
                                       {"missing-bracket", missingBracket}};
  return sources;
}

}  // namespace fenkit
