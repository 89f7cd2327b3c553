#include "judge/build_errors.hpp"

#include <fmt/format.h>

#include "build/diagnostics.hpp"
#include "intake/file_names.hpp"
#include "support/unicode.hpp"
#include "syntax/outline.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxMessageBytes = 400;
constexpr size_t kMaxFullTextBytes = 30'000;
constexpr size_t kMaxWarnings = 5;

std::string inPlainNames(std::string text) {
  static const Pattern option(R"( \[-(fpermissive|W[\w=,+-]*)\]$)");
  text = option.replace(withPlainTypeNames(text), "");
  return text.size() > kMaxMessageBytes
             ? text.substr(0, characterStart(text, kMaxMessageBytes)) + "..."
             : text;
}

struct Recognition {
  const MessageRule* rule;
  Mistake mistake;
};

std::optional<Recognition> recognise(const std::vector<MessageRule>& rules,
                                     const std::string& message, const Place& place,
                                     const Files& files) {
  for (const MessageRule& rule : rules) {
    const std::optional<Strings> groups = rule.message.search(message);
    if (!groups || (rule.line && !rule.line->foundIn(withoutComments(place.text)))) {
      continue;
    }
    std::string explanation = rule.explanation;
    std::string elsewhere = rule.elsewhere;
    for (size_t i = 1; i < groups->size(); i++) {
      const std::string group = "$" + std::to_string(i);
      explanation = replaceAll(explanation, group, (*groups)[i]);
      elsewhere = replaceAll(elsewhere, group, "\\Q" + replaceAll((*groups)[i], "\\", "") + "\\E");
    }
    const std::optional<Place> other =
        elsewhere.empty() ? place : placeOfMatch(Pattern(elsewhere), files);
    if (other) {
      explanation =
          replaceAll(explanation, "$line", fmt::format("{}:{}", other->file, other->line));
      return Recognition{&rule, {rule.name, explanation, rule.place}};
    }
  }
  return std::nullopt;
}

// Where a function that the linker misses, or finds twice, is first named.
Place placeOfSymbol(const std::string& message, const Files& studentFiles) {
  static const Pattern symbol(R"('(?:.*?[: ])??(~?\w+)(\(|'$))");
  const std::optional<Strings> parts = symbol.search(message);
  if (!parts) {
    return {};
  }
  const Pattern mention("(?<![\\w~])" + (*parts)[1] + ((*parts)[2] == "(" ? "\\s*\\(" : "\\b"));
  Files headers = studentFiles;
  std::erase_if(headers, [](const auto& file) { return !looseName(file.first).ends_with(".hpp"); });
  const std::optional<Place> declared = placeOfMatch(mention, headers);
  return declared ? *declared : placeOfMatch(mention, studentFiles).value_or(Place());
}

// The brace of a class that ends a header with no semicolon. The compiler may trip over that only
// in whatever is included next, and then say nothing of it.
std::optional<Place> unendedClass(const Files& studentFiles) {
  static const Pattern directive(R"((?m)^[ \t]*#.*)");
  static const Pattern classAtEnd(
      R"(\b(?:class|struct)\s+\w+[^;{}()]*(\{(?:[^{}]++|(?1))*\})\s*\z)");
  for (const auto& [name, text] : studentFiles) {
    const std::string code = directive.replace(withoutCommentsOrLiterals(text), "");
    if (looseName(name).ends_with(".hpp") && classAtEnd.foundIn(code)) {
      const Strings lines = split(code.substr(0, code.rfind('}') + 1), '\n');
      return placeIn(studentFiles, name, lines.size(), lines.back().size() + 1);
    }
  }
  return std::nullopt;
}

// The innermost block that opens with a { and, to judge by its indentation, lacks its }.
const Statement* unclosedBlockIn(const Statement& statement, const std::string& source) {
  for (const Statement& part : statement.parts) {
    if (const Statement* inner = unclosedBlockIn(part, source)) {
      return inner;
    }
  }
  const bool opens = statement.kind == Statement::Kind::Block && source[statement.span.at] == '{';
  return opens && !statement.isWhole ? &statement : nullptr;
}

// The compiler misses a } only further down, often at the end of the file.
std::optional<Place> unclosedBlockAbove(const Place& error, const Files& studentFiles) {
  const std::string source =
      studentFiles.contains(error.file) ? studentFiles.at(error.file) : std::string();
  const std::string code = withoutCommentsOrLiterals(source);
  if (std::count(code.begin(), code.end(), '{') <= std::count(code.begin(), code.end(), '}')) {
    return std::nullopt;
  }
  const LineIndex lines(source);
  for (const Function& function : outlineOf(source).functions) {
    const Statement* block = unclosedBlockIn(function.body, source);
    if (block != nullptr && lines.lineAt(block->span.end()) < error.line) {
      const size_t line = lines.lineAt(block->span.at);
      return placeIn(studentFiles, error.file, line, block->span.at - lines.line(line).at + 1);
    }
  }
  return std::nullopt;
}

// In a class's own body, g++ misses a ) only at the end of all that is compiled.
std::optional<Place> unclosedParenthesis(const Files& studentFiles) {
  for (const auto& [name, source] : studentFiles) {
    const CodeTokens tokens(source);
    std::vector<size_t> open;
    for (size_t i = 0; i < tokens.size(); i++) {
      if (tokens.is(i, "(")) {
        open.push_back(i);
      } else if (tokens.is(i, ")") && !open.empty()) {
        open.pop_back();
      }
    }
    if (!open.empty()) {
      return placeIn(studentFiles, name, tokens[open[0]].line);
    }
  }
  return std::nullopt;
}

// A method that is defined without its class's name cannot see the fields, so the compiler blames
// those.
void blameMissingClassName(BuildError& error, const Files& studentFiles) {
  static const Pattern unknownName("was not declared|undeclared identifier");
  if (!studentFiles.contains(error.place.file) || !unknownName.foundIn(error.message)) {
    return;
  }
  const std::string& source = studentFiles.at(error.place.file);
  const LineIndex lines(source);
  const Outline outline = outlineOf(source);
  const Function* function =
      outline.functionAround(lines.offsetAt(error.place.line, error.place.column));
  for (const auto& [name, text] :
       function != nullptr && function->owner.empty() ? studentFiles : Files()) {
    for (const Declaration& each : outlineOf(text).declarations) {
      if (each.function && each.function->name == function->name && !each.owner.empty()) {
        error.place = placeIn(studentFiles, error.place.file, lines.lineAt(function->head.at));
        error.message = fmt::format("'{0}' is declared in {1}, but defined without '{1}::'",
                                    function->name, each.owner);
        return;
      }
    }
  }
}

}  // namespace

std::string withPlainTypeNames(const std::string& text) {
  static const Pattern alias(R"( \{aka '[^']*'\}| \(aka '[^']*'\)|\[abi:cxx11\]|__cxx11::)");
  static const Pattern longString(
      R"((std::)?basic_string<char(, std::char_traits<char>, std::allocator<char> ?)?>)");
  static const Pattern stringMethod(
      R"('[^']*basic_string<_CharT, _Traits, _Alloc>(::\w+\([^']*?) \[with _CharT = char;[^']*')");
  return longString.replace(alias.replace(stringMethod.replace(text, "'std::string$1'"), ""),
                            "std::string");
}

Place placeIn(const Files& files, const std::string& file, size_t line, size_t column) {
  const Strings lines = split(files.at(file), '\n');
  const std::string text = line >= 1 && line <= lines.size() ? lines[line - 1] : "";
  return {file, line, column, text.substr(0, characterStart(text, 300))};
}

std::optional<Place> placeOfMatch(const Pattern& pattern, const Files& files) {
  for (const auto& [name, text] : files) {
    const std::vector<std::vector<Span>> matches = pattern.findAll(withoutComments(text));
    if (!matches.empty() && matches[0][0].size > 0) {
      return placeIn(files, name, LineIndex(text).lineAt(matches[0][0].end() - 1));
    }
  }
  return std::nullopt;
}

BuildError explainBuildError(const std::string& messages, const Files& studentFiles,
                             const Files& allFiles, const Catalogue& catalogue) {
  BuildError error;
  error.fullText = messages.substr(0, characterStart(messages, kMaxFullTextBytes));
  if (messages.size() > kMaxFullTextBytes) {
    error.fullText += fmt::format("\n({} more bytes)\n", messages.size() - error.fullText.size());
  }
  const std::vector<Diagnostic> errors = errorsIn(messages, studentFiles, allFiles);
  if (errors.empty()) {
    error.message = inPlainNames(trim(messages.substr(0, messages.find('\n'))));
    return error;
  }
  const Diagnostic& first = errors.front();
  error.message = inPlainNames(first.message);
  if (const Files& files = studentFiles.contains(first.file) ? studentFiles : allFiles;
      files.contains(first.file)) {
    error.place = placeIn(files, first.file, first.line, first.column);
  }
  if (const std::optional<Place> brace = unendedClass(studentFiles);
      brace && brace->file != first.file) {
    error.place = *brace;
    error.message = "expected ';' after class definition";
  } else if (first.file.empty() || !first.symbol.empty()) {
    error.place = placeOfSymbol(error.message, studentFiles);
  } else if (const std::optional<Place> open = unclosedBlockAbove(error.place, studentFiles)) {
    error.place = *open;
    error.message = "expected '}' to close this block";
  } else if (const std::optional<Place> line = unclosedParenthesis(studentFiles);
             line && contains(error.message, "at end of input")) {
    error.place = *line;
    error.message = "expected ')' on this line";
  } else {
    blameMissingClassName(error, studentFiles);
  }
  const bool inKit = !error.place.file.empty() && !studentFiles.contains(error.place.file);
  if (const std::optional<Recognition> known =
          recognise(catalogue.errors, (inKit ? "[given code] " : "") + error.message, error.place,
                    studentFiles)) {
    // The compiler goes by spelling alone: for c_str, it suggests wcsstr.
    static const Pattern suggestion("[;,] did you mean .*");
    error.mistake = known->mistake;
    error.message =
        known->rule->keepsSuggestion ? error.message : suggestion.replace(error.message, "");
  }
  return error;
}

std::vector<Warning> usefulWarnings(const std::string& messages, const Files& studentFiles,
                                    const Catalogue& catalogue) {
  std::vector<Warning> useful;
  for (const Diagnostic& each : parseDiagnostics(messages)) {
    if (each.kind == Diagnostic::Kind::Warning && studentFiles.contains(each.file) &&
        useful.size() < kMaxWarnings) {
      const Place place = placeIn(studentFiles, each.file, each.line, each.column);
      if (const auto known =
              recognise(catalogue.warnings, inPlainNames(each.message), place, studentFiles)) {
        useful.push_back({place, known->mistake, known->rule->reach});
      }
    }
  }
  return useful;
}

}  // namespace fenkit
