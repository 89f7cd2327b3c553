#include "syntax/source_file.hpp"

#include "syntax/source_text.hpp"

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

std::vector<Literal> literalsIn(std::string_view code, const std::string& text) {
  std::vector<Literal> literals;
  Lexer lexer(text);
  while (const std::optional<Token> token = lexer.next()) {
    if (token->isLiteral() && !token->isUnclosed && !token->inDirective) {
      const bool isString = token->kind == Token::Kind::String;
      literals.push_back(
          {{token->at, token->text.size()},
           token->inside(),
           isString,
           isString && seemsAPattern(code.substr(0, token->at), token->inside().of(text))});
    }
  }
  return literals;
}

// The b and c of `int a, b = 1, c;`.
std::vector<Variable> declaredBeside(const Variable& first, std::string_view code) {
  static const Pattern another(
      R"((\((?:[^()]++|(?1))*\)|\{[^{}]*\})(*SKIP)(*F)|[;){](*COMMIT)(*F)|, *[*&]?(\w+) *(?=[=,;(]))");
  constexpr size_t kLookAhead = 300;
  const std::string_view rest = code.substr(first.at, kLookAhead);
  std::vector<Variable> others;
  for (const std::vector<Span>& match : another.findAll(rest)) {
    others.push_back({match[2].of(rest), first.type, first.at + match[2].at, first.function});
  }
  return others;
}

std::vector<Variable> variablesIn(const std::string& code, const Outline& outline) {
  static const Pattern typeAndName(
      R"((?<![\w:.])(?!(?:return|throw|else|new|delete|const|using|case|namespace|class|struct|)"
      R"(public|explicit)\b)([A-Za-z_]\w*+(?:::\w++)*+(?:<[^;()\n]*>)?)[ &*]++(?:\w+::)?)"
      R"((?!const\b|override\b|noexcept\b)([A-Za-z_]\w*+) *+([=;,({\[)]|:(?!:)))");
  static const Pattern qualifier(R"(\w+::)");
  static const Pattern wholeNumber(R"(^(?:size_t|size_type|unsigned|long|short)$)");
  std::vector<Variable> variables;
  for (const std::vector<Span>& match : typeAndName.findAll(code)) {
    Variable variable{match[2].of(code),
                      wholeNumber.replace(qualifier.replace(match[1].of(code), ""), "int"),
                      match[2].at, std::nullopt};
    const char next = code[match[3].at];
    if (const Function* function = outline.functionAround(variable.at);
        function != nullptr && variable.at > function->parameters.at) {
      variable.function = function->span();
    }
    const size_t argument = code.find_first_not_of(' ', match[3].end());
    const bool isCalled = next == '(' && !variable.function && argument != std::string::npos &&
                          code[argument] != '"' && code[argument] != 'R';
    variable.type += isCalled ? "()" : next == '[' ? "[]" : "";
    if (variable.function || (next != ',' && next != ')')) {
      variables.push_back(variable);
      append(variables, isCalled ? std::vector<Variable>() : declaredBeside(variable, code));
    }
  }
  return variables;
}

}  // namespace

std::string bareCode(std::string_view text) {
  std::string code = withoutCommentsOrLiterals(text);
  Lexer lexer(text);
  while (const std::optional<Token> token = lexer.next()) {
    for (size_t at = token->at; token->inDirective && at < token->end(); at++) {
      code[at] = code[at] == '\n' ? '\n' : ' ';
    }
  }
  std::replace_if(
      code.begin(), code.end(),
      [](char byte) {
        return contains("\t\r\\", {&byte, 1});
      },
      ' ');
  return code;
}

std::string SourceFile::indentAt(size_t offset) const {
  const std::string whole = line(lineAt(offset)).of(text);
  return whole.substr(0, whole.find_first_not_of(" \t"));
}

SourceFile::SourceFile(std::string fileName, std::string bytes)
    : LineIndex(bytes),
      name(std::move(fileName)),
      text(std::move(bytes)),
      uncommented(withoutComments(text)),
      code(bareCode(text)),
      outline(outlineOf(text)),
      literals(literalsIn(code, text)),
      variables(variablesIn(code, outline)) {}

}  // namespace fenkit
