#include "mend/source_file.hpp"

#include "support/source_text.hpp"

namespace fenkit {
namespace {

bool seemsAPattern(std::string_view codeBefore, std::string_view inside) {
  static const Pattern introduced(R"((?i)(?:regex|pattern|delimiter)\w*\s*\w*\s*[({=]\s*\z)");
  static const Pattern shaped(R"(\[\S+\]|\w\?\w|\S\|\w|\w \| \S)");
  constexpr size_t kLookBack = 80;
  return introduced.foundIn(
             codeBefore.substr(std::max(codeBefore.size(), kLookBack) - kLookBack)) ||
         shaped.foundIn(inside);
}

std::vector<Literal> literalsIn(const std::string& code, const std::string& text) {
  std::vector<Literal> literals;
  for (size_t open = code.find_first_of("\"'"); open != std::string::npos;
       open = code.find_first_of("\"'", open + 1)) {
    const size_t close = code.find_first_not_of(' ', open + 1);
    if (close == std::string::npos || code[close] != code[open]) {
      continue;
    }
    Literal literal{{open, close + 1 - open}, {open + 1, close - open - 1}, code[open] == '"'};
    const size_t fence = literal.inside.of(text).find('(') + 1;
    if (open > 0 && code[open - 1] == 'R' && fence > 0 && 2 * fence <= literal.inside.size) {
      literal.whole = {open - 1, literal.whole.size + 1};
      literal.inside = {open + 1 + fence, literal.inside.size - 2 * fence};
    }
    literal.isPattern =
        literal.isString &&
        seemsAPattern(std::string_view(code).substr(0, literal.whole.at), literal.inside.of(text));
    literals.push_back(literal);
    open = close;
  }
  return literals;
}

std::vector<Declaration> declarationsIn(const std::string& code,
                                        const std::vector<Function>& functions) {
  static const Pattern typeAndName(
      R"((?<![\w:.])(?!(?:return|throw|else|new|delete|const|using|case|namespace|class|struct|)"
      R"(public|explicit)\b)([A-Za-z_]\w*+(?:::\w++)*+(?:<[^;()\n]*>)?)[ &*]++(?:\w+::)?)"
      R"((?!const\b|override\b|noexcept\b)([A-Za-z_]\w*+) *+([=;,({\[)]|:(?!:)))");
  static const Pattern qualifier(R"(\w+::)");
  static const Pattern wholeNumber(R"(^(?:size_t|size_type|unsigned|long|short)$)");
  std::vector<Declaration> declarations;
  for (const std::vector<Span>& match : typeAndName.findAll(code)) {
    Declaration declaration{match[2].of(code),
                            wholeNumber.replace(qualifier.replace(match[1].of(code), ""), "int"),
                            match[2].at, std::nullopt};
    const char next = code[match[3].at];
    for (const Function& function : functions) {
      const Span whole{function.head.at, function.body.span.end() - function.head.at};
      if (declaration.at > code.find('(', whole.at) && declaration.at < whole.end()) {
        declaration.function = whole;
      }
    }
    const size_t argument = code.find_first_not_of(' ', match[3].end());
    const bool isCalled = next == '(' && !declaration.function && argument != std::string::npos &&
                          code[argument] != '"' && code[argument] != 'R';
    declaration.type += isCalled ? "()" : next == '[' ? "[]" : "";
    if (declaration.function || (next != ',' && next != ')')) {
      declarations.push_back(std::move(declaration));
    }
  }
  return declarations;
}

}  // namespace

std::string bareCode(std::string_view text) {
  std::string code = withoutCommentsOrLiterals(text);
  bool lineIsBlank = true;
  bool inDirective = false;
  for (size_t at = 0; at < code.size(); at++) {
    if (code[at] == '\n') {
      lineIsBlank = true;
      inDirective = inDirective && text[at - 1] == '\\';
      continue;
    }
    inDirective = inDirective || (lineIsBlank && code[at] == '#');
    code[at] = inDirective || code[at] == '\t' || code[at] == '\r' ? ' ' : code[at];
    lineIsBlank = lineIsBlank && code[at] == ' ';
  }
  return code;
}

SourceFile::SourceFile(std::string fileName, std::string bytes)
    : name(std::move(fileName)),
      text(std::move(bytes)),
      uncommented(withoutComments(text)),
      code(bareCode(text)),
      literals(literalsIn(code, text)),
      functions(functionsIn(code)),
      declarations(declarationsIn(code, functions)),
      lineStarts_{0} {
  for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
    lineStarts_.push_back(at + 1);
  }
}

size_t SourceFile::lineAt(size_t offset) const {
  return static_cast<size_t>(std::upper_bound(lineStarts_.begin(), lineStarts_.end(), offset) -
                             lineStarts_.begin());
}

Span SourceFile::line(size_t number) const {
  const size_t start = lineStarts_.at(number - 1);
  return {start, (number < lineCount() ? lineStarts_[number] - 1 : text.size()) - start};
}

}  // namespace fenkit
