#include "build/instrument.hpp"

#include <fmt/format.h>

#include <set>

#include "syntax/outline.hpp"

namespace fenkit {
namespace {

using Insertions = std::multimap<size_t, std::string>;  // By offset.

std::string withInsertions(const std::string& source, const Insertions& insertions) {
  std::string result;
  size_t copied = 0;
  for (const auto& [at, text] : insertions) {
    result += source.substr(copied, at - copied) + text;
    copied = at;
  }
  return result + source.substr(copied);
}

// A library may put any byte into these, even the one that stands for no value.
std::set<std::string_view> namesReadInto(const CodeTokens& tokens) {
  std::set<std::string_view> names;
  for (size_t i = 2; i < tokens.size(); i++) {
    if ((tokens.is(i - 2, ">") && tokens.is(i - 1, ">")) ||
        (tokens[i - 2].isOneOf("( , )") && tokens.is(i - 1, "&")) ||
        (tokens[i - 2].isOneOf("get read fread memcpy") && tokens.is(i - 1, "("))) {
      names.insert(tokens[i].text);
    }
  }
  return names;
}

// The index of the first name that a statement declares, or kNone. Variables that last as long as
// the program start at zero, and the library's classes have constructors.
size_t firstDeclaredName(const CodeTokens& tokens, size_t first) {
  bool isLibraryClass = false;
  for (size_t i = first; tokens[i].isWord() || (i > first && tokens[i].isOneOf(":: *"));) {
    if (tokens[i].isOneOf("return throw delete goto new else do case using namespace typedef "
                          "static extern thread_local register")) {
      break;
    }
    if (i > first && !tokens[i - 1].isOneOf(":: struct class union enum") && tokens[i].isName() &&
        tokens[i + 1].isOneOf("; , = ( [ {")) {
      return isLibraryClass && !tokens.is(i - 1, "*") ? CodeTokens::kNone : i;
    }
    isLibraryClass |= tokens[i].isOneOf("string vector map set smatch regex") ||
                      tokens[i].text.ends_with("stream");
    i = tokens.afterAngles(i + 1);
  }
  return CodeTokens::kNone;
}

struct Declarator {
  std::string name;
  std::string item;  // The name, with [0] for each dimension of an array.
  size_t end;
  bool isOfBytes;
};

// Those without a value, of the declaration that starts at the token `first`.
std::vector<Declarator> declaratorsWithoutValue(const CodeTokens& tokens, size_t first) {
  size_t i = firstDeclaredName(tokens, first);
  const bool isOfBytes = tokens[i - 1].isOneOf("char int8_t uint8_t byte");
  std::vector<Declarator> found;
  while (i < tokens.size() && !tokens[i].isOneOf("; ) }")) {
    const Token& name = tokens[i];
    std::string item(name.text);
    for (i++; tokens.is(i, "["); i = tokens.after(i)) {
      item += "[0]";
    }
    if (name.isName() && tokens[i].isOneOf(", ;")) {
      found.push_back({std::string(name.text), item, tokens[i].at, isOfBytes});
    }
    while (i < tokens.size() && !tokens[i].isOneOf(", ; ) }")) {
      i = tokens.is(i, "{") ? std::min(tokens.partner(i), tokens.size()) + 1 : tokens.after(i);
    }
    while (tokens[i].isOneOf(", *")) {
      i++;
    }
  }
  return tokens.is(i, ";") ? found : std::vector<Declarator>();
}

// Those that neither their declaration nor a constructor's initialisers give a value.
std::set<std::string> fieldsWithoutValue(const Files& files) {
  std::set<std::string> fields;
  std::string initializers;
  for (const auto& [name, source] : files) {
    const Outline outline = outlineOf(source);
    for (const Declaration& declaration : outline.declarations) {
      const std::string text = declaration.owner.empty() ? "" : declaration.span.of(source);
      for (const Declarator& field : declaratorsWithoutValue(CodeTokens(text), 0)) {
        if (!field.isOfBytes && field.item == field.name) {
          fields.insert(field.name);
        }
      }
    }
    for (const Function& function : outline.functions) {
      initializers += function.initializers.of(source);
    }
  }
  const CodeTokens tokens(initializers);
  for (size_t i = 0; i < tokens.size(); i++) {
    if (tokens[i + 1].isOneOf("( {")) {
      fields.erase(std::string(tokens[i].text));
    }
  }
  return fields;
}

// Is the value of the expression from token `first` to `last` certainly used? A bare argument may
// be a reference, and a plain copy does no harm.
bool isRead(const CodeTokens& tokens, size_t first, size_t last, bool returnsReference) {
  const auto pair = [&](size_t i, std::string_view left, std::string_view right) {
    return tokens[i].isOneOf(left) && tokens.is(i + 1, right) &&
           tokens[i].end() == tokens[i + 1].at;
  };
  const Token& before = tokens[first - 1];
  const Token& after = tokens[last + 1];
  if ((before.isWord() && !before.isOneOf("return else")) || before.isOneOf(". -> ::") ||
      after.isOneOf("( . ::") || pair(first - 2, ">", ">") ||
      (before.text == "&" && !pair(first - 2, "&", "&")) ||
      (after.text == "=" && !pair(last + 1, "=", "="))) {
    return false;
  }
  return after.isOneOf("+ - * / % < > = ! ^ | & ? [ ->") ||
         before.isOneOf("! [ + - * / % < > ^ | &") || pair(first - 2, "= ! < > + -", "=") ||
         tokens[first - 2].isOneOf("if while switch") ||
         (before.text == "return" && !returnsReference);
}

std::string withValueChecks(const std::string& source, const std::set<std::string>& fields) {
  const CodeTokens tokens(source);
  const std::set<std::string_view> readInto = namesReadInto(tokens);
  Insertions insertions;
  size_t i = 0;
  for (const Function& function : outlineOf(source).functions) {
    for (; i < tokens.size() && tokens[i].at < function.body.span.end(); i++) {
      if (tokens[i].at <= function.body.span.at) {
        continue;
      }
      // The fields of a local class are no variables.
      if (tokens[i].isOneOf("struct class union") &&
          (tokens.is(i + 1, "{") || tokens[i + 2].isOneOf("{ :"))) {
        while (i < tokens.size() && !tokens.is(i, "{")) {
          i++;
        }
        i = std::min(tokens.partner(i), tokens.size());
      } else if (tokens[i - 1].isOneOf("; { }") ||
                 (tokens.is(i - 2, "for") && tokens.is(i - 1, "("))) {
        for (const auto& [name, item, end, isOfBytes] : declaratorsWithoutValue(tokens, i)) {
          if (!isOfBytes || !readInto.contains(name)) {
            insertions.emplace(end, fmt::format(", FENKIT_WATCH({}, {})", name, item));
          }
        }
      }
      const size_t first = tokens[i - 1].isOneOf(". ->") && tokens[i - 2].isWord() ? i - 2 : i;
      if (fields.contains(std::string(tokens[i].text)) &&
          isRead(tokens, first, i, contains(function.type.of(source), "&"))) {
        insertions.emplace(tokens[first].at, " FENKIT_FIELD(");
        insertions.emplace(tokens[i].end(), ")");
      }
    }
  }
  return withInsertions(source, insertions);
}

void markLoops(const Statement& statement, const std::string& file, const LineIndex& lines,
               std::vector<SourceLine>& loops, Insertions& insertions) {
  if (statement.kind == Statement::Kind::Loop && !statement.parts.empty()) {
    insertions.emplace(statement.span.at,
                       " for (long fenkitTurns __attribute__((cleanup(fenkitLeaveLoop))) = 0, "
                       "fenkitOnce = 1; fenkitOnce; fenkitOnce = 0) ");
    insertions.emplace(statement.parts[0].span.at,
                       fmt::format(" if (fenkitTurn(&fenkitTurns, {})) {{}} else ", loops.size()));
    loops.push_back({file, lines.lineAt(statement.span.at)});
  }
  for (const Statement& part : statement.parts) {
    markLoops(part, file, lines, loops, insertions);
  }
}

}  // namespace

Files withValueChecks(Files files) {
  const std::set<std::string> fields = fieldsWithoutValue(files);
  for (auto& [name, source] : files) {
    source = withValueChecks(source, fields);
  }
  return files;
}

Files withLoopMarks(Files files, std::vector<SourceLine>& loops) {
  for (auto& [name, source] : files) {
    const LineIndex lines(source);
    Insertions insertions;
    for (const Function& function : outlineOf(source).functions) {
      markLoops(function.body, name, lines, loops, insertions);
    }
    if (!insertions.empty()) {
      insertions.emplace(0,
                         "int fenkitTurn(long*, unsigned) __asm__(\"fenkitTurn\");\n"
                         "void fenkitLeaveLoop(long*) __asm__(\"fenkitLeaveLoop\");\n");
      source = withInsertions(source, insertions);
    }
  }
  return files;
}

}  // namespace fenkit
