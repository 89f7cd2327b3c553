#include "build/prelude_choice.hpp"

#include <fmt/format.h>

#include <set>

#include "build/instrument.hpp"
#include "syntax/lexer.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

void addIncludesOf(const std::string& name, const Files& files, std::set<std::string>& included) {
  for (const std::string& line : splitLines(withoutComments(files.at(name)))) {
    const std::optional<Include> include = includeOnLine(line);
    if (include && included.insert(include->name).second && files.contains(include->name)) {
      addIncludesOf(include->name, files, included);
    }
  }
}

// Too many names cost only time, so whatever may be a declaration counts as one.
struct NamesThatMayClash {
  std::set<std::string_view> anywhere;  // A macro of the prelude would break these,
  std::set<std::string_view> global;    // and anything of the same name these.
  bool changesLibrary = false;          // With a setting, a specialisation or an operator.
};

std::vector<Token> codeBesidesDirectives(std::string_view source, NamesThatMayClash& names) {
  std::vector<Token> code(1);
  std::string_view directive;
  Lexer lexer(source);
  while (const std::optional<Token> token = lexer.next()) {
    if (!token->inDirective && token->kind != Token::Kind::Comment) {
      code.push_back(*token);
    } else if (token->startsLine) {
      directive = "";
    } else if (token->isWord() && directive.empty()) {
      directive = token->text;
    } else if (token->isName() && directive != "include" && token->text != "defined") {
      names.anywhere.insert(token->text);
      names.changesLibrary |= token->text.starts_with('_') || token->text.starts_with("BOOST_");
    }
  }
  code.emplace_back();
  return code;
}

void addDeclaredNames(std::string_view source, NamesThatMayClash& names) {
  const std::vector<Token> code = codeBesidesDirectives(source, names);
  std::vector<bool> isGlobal = {true};  // For each bracket that is open.
  bool opensGlobalScope = false;
  for (size_t i = 1; i + 1 < code.size(); i++) {
    const Token& before = code[i - 1];
    const Token& token = code[i];
    const Token& after = code[i + 1];
    if (token.isOneOf("{ (")) {
      isGlobal.push_back(opensGlobalScope);
    } else if (token.isOneOf("} )") && isGlobal.size() > 1) {
      isGlobal.pop_back();
    }
    opensGlobalScope =
        token.isOneOf("namespace enum extern") || (opensGlobalScope && !token.isOneOf("{ ( ;"));
    names.changesLibrary |= (token.text == "operator" && isGlobal.back() && before.text != "::") ||
                            (before.text == "template" && after.text == ">");
    const bool followsType = before.isWord()
                                 ? !before.isOneOf("return else case throw public") &&
                                       !(before.text == "namespace" && after.text == ";")
                                 : before.isOneOf(isGlobal.back() ? "* & > , { }" : "* & > ,");
    if (token.isName() && followsType && after.isOneOf("= ; , : ( ) [ { }") &&
        !token.isOneOf("main NULL") && !(before.text == "}" && after.text == "(")) {
      names.anywhere.insert(token.text);
      if (isGlobal.back()) {
        names.global.insert(token.text);
      }
    }
  }
}

}  // namespace

const Prelude& choosePrelude(const std::string& source, const Files& files,
                             const std::vector<Prelude>& preludes) {
  std::set<std::string> included;
  addIncludesOf(source, files, included);
  return *std::find_if(preludes.begin(), preludes.end() - 1, [&](const Prelude& prelude) {
    return std::ranges::all_of(
        prelude.needs, [&](const std::string& header) { return included.contains(header); });
  });
}

std::string plainPrelude(const Prelude& prelude) {
  std::string text = fmt::format("#include \"{}\"\n", kStandardHeaders);
  // A header that is missing is for the source's own #include to report.
  for (const std::string& header : prelude.needs) {
    text += fmt::format("#if __has_include(\"{0}\")\n#include \"{0}\"\n#endif\n", header);
  }
  return text;
}

std::string nameClashTest(const Files& files, const Prelude& prelude, const std::string& errors) {
  // Compilers name the library's file, except for the macros of their own headers.
  static const Pattern ofALibrary(
      R"((?m)(^|from )/|prelude|\b[A-Z][A-Z\d_]{2,}\b|instantiation|#error)");
  NamesThatMayClash names;
  for (const auto& [name, text] : files) {
    if (!hasItem(prelude.needs, name) && name != kValueChecksHeader) {
      addDeclaredNames(text, names);
    }
  }
  // Nor do they say that a function of the C library hides a struct.
  const auto mayBeHidden = [&](std::string_view name) {
    return name[0] >= 'a' && contains(errors, name);
  };
  if (!names.changesLibrary && ofALibrary.absentFrom(errors) &&
      std::ranges::none_of(names.global, mayBeHidden)) {
    return "";
  }
  std::string test = names.changesLibrary ? "#error\n" : "";
  for (const char* library : {"std", "boost", "testing"}) {
    test += fmt::format("namespace {0} {{}}\nusing namespace {0};\n", library);
  }
  for (const std::string_view name : names.anywhere) {
    test += fmt::format("#ifdef {}\n#error\n#endif\n", name);
  }
  for (const std::string_view name : names.global) {
    test += fmt::format("typedef struct FenkitOwn {0};\n{0}* fenkitUseOf{0};\n", name);
  }
  return test;
}

}  // namespace fenkit
