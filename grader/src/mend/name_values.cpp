// Names from the student's own code, the given files and the compiler's errors.
#include <numeric>

#include "mend/rule_values.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxNames = 8;

// The nearest first.
std::vector<const Variable*> variablesAround(const RuleMatch& found) {
  std::vector<const Variable*> seen;
  for (const Variable& each : found.file.variables) {
    if (each.function && each.at < found.span.at && found.span.at < each.function->end()) {
      seen.insert(seen.begin(), &each);
    }
  }
  const std::string stem = fs::path(found.file.name).stem();
  for (const SourceFile& file : found.files) {
    for (const Variable& each : file.variables) {
      if (!each.function && file.name.starts_with(stem + ".")) {
        seen.push_back(&each);
      }
    }
  }
  return seen;
}

Strings variablesInSight(const RuleMatch& found) {
  Strings names;
  for (const Variable* each : variablesAround(found)) {
    if (!each->type.ends_with("()") && names.size() < kMaxNames) {
      addOnce(names, each->name);
    }
  }
  return names;
}

Strings numbersAndCharactersInSight(const RuleMatch& found) {
  Strings names;
  for (const Variable* each : variablesAround(found)) {
    if (each->function && hasItem({"int", "char", "auto"}, each->type) &&
        names.size() < kMaxNames) {
      addOnce(names, each->name);
    }
  }
  return names;
}

Strings namesOfSameType(const RuleMatch& found) {
  const std::vector<const Variable*> seen = variablesAround(found);
  const auto own =
      std::ranges::find_if(seen, [&](const Variable* each) { return each->name == found.text; });
  Strings names;
  for (const Variable* each : own == seen.end() ? std::vector<const Variable*>{} : seen) {
    if (each->type == (*own)->type && each->name != found.text && names.size() < kMaxNames) {
      addOnce(names, each->name);
    }
  }
  return names;
}

// A variable that is never used was most likely meant somewhere.
Strings unusedOfSameType(const RuleMatch& found) {
  Strings names = namesOfSameType(found);
  std::erase_if(names, [&](const std::string& name) {
    return Pattern("\\b" + name + "\\b").findAll(found.file.code).size() != 1;
  });
  return names;
}

Strings alreadyDeclared(const RuleMatch& found) {
  const std::vector<const Variable*> seen = variablesAround(found);
  return onlyIf(
      !found.file.outline.statementsAround(found.span).empty() &&
      std::ranges::any_of(seen, [&](const Variable* each) { return each->name == found.name; }));
}

Strings givesText(const RuleMatch& found) {
  return onlyIf(std::ranges::any_of(variablesAround(found), [&](const Variable* each) {
    return each->name == found.name && each->type == "string()";
  }));
}

bool isBlamed(const RuleMatch& found) {
  return hasItem(found.clues.blamedNames, found.name);
}

// One or two characters added, dropped or exchanged, whatever the case.
bool areSpeltAlike(const std::string& one, const std::string& other) {
  const size_t allowed = std::min<size_t>(2, std::min(one.size(), other.size()) / 2);
  if (one == other || std::max(one.size(), other.size()) > std::min(one.size(), other.size()) + 2) {
    return false;
  }
  const std::string letters = lowerCase(other);
  std::vector<size_t> row(letters.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : lowerCase(one)) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); i++) {
      const size_t exchanged = diagonal + (letter == letters[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({exchanged, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back() <= allowed;
}

// Either this name is misspelt, or it is the declaration that the blamed one should match.
Strings otherSpellings(const RuleMatch& found) {
  std::set<std::string> known(found.clues.blamedNames.begin(), found.clues.blamedNames.end());
  if (isBlamed(found)) {
    std::string code;
    for (const SourceFile& file : found.files) {
      code += file.code;
    }
    for (const auto& [name, text] : found.clues.given) {
      code += bareCode(text);
    }
    known.merge(wordsIn(code));
  }
  Strings names;
  std::ranges::copy_if(known, std::back_inserter(names),
                       [&](const std::string& name) { return areSpeltAlike(found.text, name); });
  names.resize(std::min(names.size(), kMaxNames));
  return names;
}

Strings classesThatDeclare(const RuleMatch& found) {
  Strings names;
  for (const SourceFile& file : found.files) {
    for (const Declaration& each : file.outline.declarations) {
      const std::set<std::string> words = wordsIn(each.span.of(file.code));
      if (!each.owner.empty() &&
          (each.function ? each.function->name == found.name
                         : words.contains("static") && words.contains(found.name))) {
        addOnce(names, each.owner);
      }
    }
  }
  return names;
}

Strings exceptionClasses(const RuleMatch& found) {
  Strings names;
  for (const SourceFile& file : found.files) {
    for (const ClassDefinition& each : file.outline.classes) {
      if (each.name.ends_with("Exception") || each.name.ends_with("Error")) {
        names.push_back(each.name);
      }
    }
  }
  return names;
}

// At the end of a loop's body: the numbers in its condition, if it changes none of them.
Strings unchangedCounters(const RuleMatch& found) {
  const std::string& code = found.file.code;
  const std::vector<const Statement*> path = found.file.outline.statementsAround(found.span);
  const auto loop = std::find_if(path.rbegin(), path.rend(), [](const Statement* each) {
    return each->kind == Statement::Kind::Loop;
  });
  if (loop == path.rend() || loop == path.rbegin() ||
      code.find_first_not_of(" \n", found.span.end()) + 1 != (*loop)->parts[0].span.end()) {
    return {};
  }
  static const Pattern firstPart(R"(\Afor *\([^;]*;)");
  const std::string whole = firstPart.replace((*loop)->span.of(code), "");
  const std::set<std::string> tested =
      wordsIn(replaceAll(whole, (*loop)->parts[0].span.of(code), ""));
  Strings names;
  for (const Variable* each : variablesAround(found)) {
    if (tested.contains(each->name) && hasItem({"int", "char", "auto"}, each->type)) {
      if (!Pattern(replaceAll(R"((?:\+\+|--|>>|&(?<!&&)) *@\b|\b@ *(?:\+\+|--|[-+*/%]?=(?!=)))",
                              "@", each->name))
               .absentFrom(whole)) {
        return {};
      }
      addOnce(names, each->name);
    }
  }
  return names;
}

// An array is an address already.
Strings readByScanf(const RuleMatch& found) {
  static const Pattern call(R"(scanf *\([^;]*"[^;"]*\z)");
  const size_t start = found.file.line(found.file.lineAt(found.span.at)).at;
  const std::vector<const Variable*> seen = variablesAround(found);
  const bool isElement = found.file.code[found.span.at + found.name.size()] == '[';
  return onlyIf(call.foundIn(Span{start, found.span.at - start}.of(found.file.code)) &&
                (isElement || std::ranges::none_of(seen, [&](const Variable* each) {
                   return each->name == found.name && each->type.ends_with("[]");
                 })));
}

Strings numberDeclaredHere(const RuleMatch& found) {
  const Function* function = found.file.outline.functionAround(found.span.at);
  const bool isParameter = function != nullptr && found.span.at < function->body.span.at;
  return onlyIf(!isParameter &&
                std::ranges::any_of(found.file.variables, [&](const Variable& each) {
                  return each.at + each.name.size() == found.span.at &&
                         hasItem({"int", "bool", "double", "float"}, each.type);
                }));
}

// Those that have a blamed name, or are spelt much like the one that is not found.
Strings wantedHeaders(const RuleMatch& found) {
  std::map<std::string, Strings> namesByHeader;
  for (const auto& [header, names] : found.slips.namesByHeader) {
    namesByHeader["<" + header + ">"] = names;
  }
  Files own = found.clues.given;
  for (const SourceFile& file : found.files) {
    own[file.name] = file.text;
  }
  for (const auto& [name, text] : own) {
    if (!isSourceName(name) && name != found.file.name) {
      const SourceFile header(name, text);
      Strings& names = namesByHeader['"' + name + '"'];
      for (const ClassDefinition& each : header.outline.classes) {
        names.push_back(each.name);
      }
      for (const Variable& each : header.variables) {
        names.push_back(each.type.ends_with("()") ? each.name : "");
      }
    }
  }
  static const Pattern decoration(R"(\.h(pp)?\b|[<>"; ])");
  const std::string written = decoration.replace(found.text, "");
  Strings headers;
  for (const auto& [header, names] : namesByHeader) {
    const std::string meant = decoration.replace(header, "");
    const bool isWanted =
        written.empty()
            ? std::ranges::any_of(
                  names, [&](const auto& name) { return hasItem(found.clues.blamedNames, name); })
            : written == meant || areSpeltAlike(written, meant);
    if (isWanted && !contains(found.file.uncommented, header)) {
      headers.push_back(header);
    }
  }
  return headers;
}

// A member that its source calls, and that its class does not name. Any other is likely misspelt.
bool isUndeclaredHelper(const Function& function, const SourceFile& file, const RuleMatch& found) {
  const auto hasItsName = [&](const Declaration& each) {
    return each.function && each.function->name == function.name;
  };
  return std::ranges::none_of(found.file.outline.declarations, hasItsName) &&
         wordsIn(replaceAll(file.code, function.head.of(file.code), "")).contains(function.name);
}

// Declarations for the blamed functions that are defined as members of `owner`, or of nothing.
Strings declarationsFor(const RuleMatch& found, const std::string& owner) {
  static const Pattern spaces(R"(\s+)");
  Strings declarations;
  for (const SourceFile& file : found.files) {
    for (const Function& function : file.outline.functions) {
      if (function.owner == owner && hasItem(found.clues.blamedNames, function.name) &&
          (owner.empty() ? &file == &found.file : isUndeclaredHelper(function, file, found))) {
        const std::string head =
            replaceAll(function.head.of(file.code), owner + "::" + function.name, function.name);
        declarations.push_back(spaces.replace(head, " ") + ";");
      }
    }
  }
  return declarations;
}

Strings memberDeclarations(const RuleMatch& found) {
  Strings declarations;
  for (const ClassDefinition& each : found.file.outline.classes) {
    // To leave them all out of the class is one mistake.
    if (const Strings own = declarationsFor(found, each.name); !own.empty()) {
      declarations.push_back(join(own, "\n" + found.file.indentAt(found.span.at) + " "));
    }
  }
  return declarations;
}

Strings firstBlamedName(const RuleMatch& found) {
  const Strings& names = found.clues.blamedNames;
  return names.empty() ? Strings{} : Strings{names[0]};
}

}  // namespace

const ValueSources& nameValues() {
  static const ValueSources sources = {
      {"variable", variablesInSight},
      {"small-variable", numbersAndCharactersInSight},
      {"same-type", namesOfSameType},
      {"declared", alreadyDeclared},
      {"gives-text", givesText},
      {"read-by-scanf", readByScanf},
      {"number-declared-here", numberDeclaredHere},
      {"unchanged-counter", unchangedCounters},
      {"blamed", [](const RuleMatch& found) { return onlyIf(isBlamed(found)); }},
      {"variable-for-blamed",
       [](const RuleMatch& found) {
         return isBlamed(found) ? variablesInSight(found) : Strings{};
       }},
      {"unknown", firstBlamedName},
      {"unused", unusedOfSameType},
      {"spelling", otherSpellings},
      {"owner", classesThatDeclare},
      {"exception-class", exceptionClasses},
      {"header", wantedHeaders},
      {"member", memberDeclarations},
      {"prototype", [](const RuleMatch& found) { return declarationsFor(found, ""); }}};
  return sources;
}

}  // namespace fenkit
