// Brackets that do not pair. For braces, indentation shows what was meant.
#include "mend/fillers.hpp"

namespace fenkit {
namespace {

ptrdiff_t surplusOf(std::string_view text, char opener, char closer) {
  return std::count(text.begin(), text.end(), opener) -
         std::count(text.begin(), text.end(), closer);
}

// The first line at which braces and indentation part ways.
struct Misfit {
  size_t lastLineOfBlock = 0;  // If a block should have closed after it.
  size_t indent = 0;           // Of the brace that is missing or spare.
  size_t spareCloser = 0;      // The line of one that closes nothing at its depth.
};

Misfit firstMisfit(const SourceFile& file) {
  static const Pattern outdented(R"(^(?:(?:public|private|protected|default) *:|case\b))");
  std::vector<size_t> open;
  size_t previous = 0;
  size_t statementIndent = 0;
  bool continues = false;
  for (size_t number = 1; number <= file.lineCount(); number++) {
    const std::string line = file.line(number).of(file.code);
    const std::string code = trim(line);
    if (code.empty() || code.starts_with("namespace") || outdented.foundIn(code)) {
      continue;
    }
    const size_t indent = line.find_first_not_of(' ');
    const bool closes = code[0] == '}';
    if (!open.empty() && (closes ? indent < open.back() : indent <= open.back())) {
      return {previous, open.back(), 0};
    }
    if (closes && (open.empty() || indent > open.back())) {
      return {0, indent, number};
    }
    statementIndent = continues && code[0] != '{' && !closes ? statementIndent : indent;
    for (const char mark : code) {
      if (mark == '{') {
        open.push_back(statementIndent);
      } else if (mark == '}' && !open.empty()) {
        open.pop_back();
      }
    }
    continues = !contains(";{}", code.substr(code.size() - 1));
    previous = number;
  }
  return open.empty() ? Misfit{} : Misfit{previous, open.back(), 0};
}

Strings missingCloser(const Found& found) {
  const SourceFile& file = found.file;
  const Misfit misfit = surplusOf(file.code, '{', '}') > 0 ? firstMisfit(file) : Misfit{};
  if (misfit.lastLineOfBlock != file.lineAt(found.span.at)) {
    return {};
  }
  const std::string closer = "\n" + std::string(misfit.indent, ' ') + "}";
  return {closer, closer + ";"};
}

Strings missingOpener(const Found& found) {
  const SourceFile& file = found.file;
  const Misfit misfit = surplusOf(file.code, '{', '}') < 0 ? firstMisfit(file) : Misfit{};
  for (size_t number = misfit.spareCloser; number > 1; number--) {
    if (file.line(number - 1).of(file.code).find_first_not_of(' ') <= misfit.indent) {
      return onlyIf(number - 1 == file.lineAt(found.span.at));
    }
  }
  return {};
}

Strings spareCloser(const Found& found) {
  const SourceFile& file = found.file;
  return onlyIf(surplusOf(file.code, '{', '}') < 0 &&
                firstMisfit(file).spareCloser == file.lineAt(found.span.at));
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

Strings openBracket(const Found& found) {
  const std::string_view code = found.file.code;
  return closersFor(code).empty() ? Strings{} : closersFor(code.substr(0, found.span.at));
}

// Inside a class, the compiler reads on to the end of the file in search of the bracket.
Strings unclosedOnLine(const Found& found) {
  const SourceFile& file = found.file;
  return closersFor(file.code).empty()
             ? Strings{}
             : closersFor(file.line(file.lineAt(found.span.at)).of(file.code));
}

Strings unopenedOnLine(const Found& found) {
  const SourceFile& file = found.file;
  return onlyIf(surplusOf(file.code, '(', ')') < 0 &&
                surplusOf(file.line(file.lineAt(found.span.at)).of(file.code), '(', ')') < 0);
}

Strings missingBracket(const Found& found) {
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

const Fillers& layoutFillers() {
  static const Fillers fillers = {
      {"missing-closer", missingCloser},    {"missing-opener", missingOpener},
      {"spare-closer", spareCloser},        {"open-bracket", openBracket},
      {"unclosed-on-line", unclosedOnLine}, {"unopened-on-line", unopenedOnLine},
      {"missing-bracket", missingBracket}};
  return fillers;
}

}  // namespace fenkit
