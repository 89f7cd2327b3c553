#include "build/diagnostics.hpp"

#include "support/pattern.hpp"

namespace fenkit {
namespace {

std::optional<Diagnostic> parseDiagnostic(const std::string& line) {
  using Kind = Diagnostic::Kind;
  static const Pattern located(
      R"(^(?:In file included from| +from)? ?(?:\./)?(\S[^:]*):(\d{1,9})(?::(\d{1,9}))?[:,] *)"
      R"((?:(?:fatal )?([Ee]rror|warning|note): )?(.*))");
  static const Pattern ofSymbol(R"(^(?:(?:\S+: )?(?:[^:]*/)?([^:/]+):(\d{1,9}):)?.*?)"
                                R"(((undefined reference to|multiple definition of) `([^']*)'))");
  static const Pattern unlocated(R"(^(?:[^\s:]+: )?(?:fatal )?error: (.*))");
  const std::optional<Strings> place = located.search(line);
  const std::string word = place ? lowerCase((*place)[4]) : "";
  if (const std::optional<Strings> link = word.empty() ? ofSymbol.search(line) : std::nullopt) {
    const Kind kind = (*link)[4].starts_with('u') ? Kind::UndefinedSymbol : Kind::DuplicateSymbol;
    return Diagnostic{
        kind,      (*link)[1], std::stoul("0" + (*link)[2]), 0, replaceAll((*link)[3], "`", "'"),
        (*link)[5]};
  }
  if (const std::optional<Strings> text = word.empty() ? unlocated.search(line) : std::nullopt) {
    return Diagnostic{Kind::Error, "", 0, 0, (*text)[1]};
  }
  if (!place) {
    return std::nullopt;
  }
  const Kind kind = word == "error"     ? Kind::Error
                    : word == "warning" ? Kind::Warning
                    : word == "note"    ? Kind::Note
                                        : Kind::Context;
  return Diagnostic{kind, (*place)[1], std::stoul((*place)[2]), std::stoul("0" + (*place)[3]),
                    (*place)[5]};
}

// An error inside a library comes after (g++) or before (clang) the lines that led to it.
std::vector<Diagnostic> linesThatLedTo(size_t error, const std::vector<Diagnostic>& all,
                                       bool inLibrary) {
  std::vector<Diagnostic> lines = {all[error]};
  for (size_t i = error; i > 0 && all[i - 1].kind == Diagnostic::Kind::Context; i--) {
    lines.push_back(all[i - 1]);
  }
  for (size_t i = error + 1; inLibrary && i < all.size() && all[i].kind >= Diagnostic::Kind::Note;
       i++) {
    lines.push_back(all[i]);
  }
  return lines;
}

}  // namespace

std::vector<Diagnostic> parseDiagnostics(const std::string& messages) {
  std::vector<Diagnostic> diagnostics;
  for (const std::string& line : splitLines(messages)) {
    if (std::optional<Diagnostic> diagnostic = parseDiagnostic(line)) {
      diagnostics.push_back(std::move(*diagnostic));
    }
  }
  return diagnostics;
}

std::vector<Diagnostic> errorsIn(const std::string& messages, const Files& studentFiles,
                                 const Files& allFiles) {
  const std::vector<Diagnostic> all = parseDiagnostics(messages);
  std::vector<Diagnostic> errors;
  for (size_t i = 0; i < all.size(); i++) {
    // A failed link ends with a line that only repeats that it failed.
    if (!all[i].isError() || (!errors.empty() && all[i].file.empty() && all[i].symbol.empty())) {
      continue;
    }
    Diagnostic& error = errors.emplace_back(all[i]);
    const std::vector<Diagnostic> lines = linesThatLedTo(i, all, !allFiles.contains(error.file));
    for (const Files* files : {&allFiles, &studentFiles}) {
      const auto found =
          std::ranges::find_if(lines, [&](const auto& each) { return files->contains(each.file); });
      if (found != lines.end()) {
        error = {error.kind, found->file, found->line, found->column, error.message, error.symbol};
      }
    }
  }
  return errors;
}

}  // namespace fenkit
