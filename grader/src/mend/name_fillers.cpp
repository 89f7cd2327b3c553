// Names from the student's own code, the given files and the compiler's errors.
#include <numeric>
#include <set>

#include "mend/fillers.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxNames = 8;

// The nearest first.
std::vector<const Variable*> declarationsInSight(const Found& found) {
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

Strings variablesInSight(const Found& found) {
  Strings names;
  for (const Variable* each : declarationsInSight(found)) {
    if (!each->type.ends_with("()") && names.size() < kMaxNames) {
      addOnce(names, each->name);
    }
  }
  return names;
}

Strings numbersAndCharactersInSight(const Found& found) {
  Strings names;
  for (const Variable* each : declarationsInSight(found)) {
    if (each->function && hasItem({"int", "char", "auto"}, each->type) &&
        names.size() < kMaxNames) {
      addOnce(names, each->name);
    }
  }
  return names;
}

Strings namesOfSameType(const Found& found) {
  const std::vector<const Variable*> seen = declarationsInSight(found);
  const auto own = std::find_if(seen.begin(), seen.end(),
                                [&](const Variable* each) { return each->name == found.text; });
  Strings names;
  for (const Variable* each : own == seen.end() ? std::vector<const Variable*>{} : seen) {
    if (each->type == (*own)->type && each->name != found.text && names.size() < kMaxNames) {
      addOnce(names, each->name);
    }
  }
  return names;
}

Strings alreadyDeclared(const Found& found) {
  const std::vector<const Variable*> seen = declarationsInSight(found);
  return onlyIf(std::any_of(seen.begin(), seen.end(),
                            [&](const Variable* each) { return each->name == found.name; }));
}

bool isBlamed(const Found& found) {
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
Strings otherSpellings(const Found& found) {
  static const Pattern word(R"(\b[A-Za-z_]\w*)");
  std::set<std::string> known(found.clues.blamedNames.begin(), found.clues.blamedNames.end());
  if (isBlamed(found)) {
    std::string code;
    for (const SourceFile& file : found.files) {
      code += file.code;
    }
    for (const auto& [name, text] : found.clues.given) {
      code += bareCode(text);
    }
    for (const std::vector<Span>& match : word.findAll(code)) {
      known.insert(match[0].of(code));
    }
  }
  Strings names;
  std::copy_if(known.begin(), known.end(), std::back_inserter(names),
               [&](const std::string& name) { return areSpeltAlike(found.text, name); });
  names.resize(std::min(names.size(), kMaxNames));
  return names;
}

// Each with the code of its body.
std::vector<std::pair<std::string, std::string>> classesIn(const std::string& code) {
  static const Pattern definition(R"(\b(?:class|struct)\s+(\w+)[^;{}()]*(\{(?:[^{}]++|(?2))*+\}))");
  std::vector<std::pair<std::string, std::string>> classes;
  for (const std::vector<Span>& match : definition.findAll(code)) {
    classes.emplace_back(match[1].of(code), match[2].of(code));
  }
  return classes;
}

Strings classesThatDeclare(const Found& found) {
  Strings names;
  for (const SourceFile& file : found.files) {
    for (const auto& [name, body] : classesIn(file.code)) {
      if (contains(body, " " + found.name + "(") || contains(body, "*" + found.name + "(")) {
        names.push_back(name);
      }
    }
  }
  return names;
}

Strings exceptionClasses(const Found& found) {
  Strings names;
  for (const SourceFile& file : found.files) {
    for (const auto& [name, body] : classesIn(file.code)) {
      if (name.ends_with("Exception") || name.ends_with("Error")) {
        names.push_back(name);
      }
    }
  }
  return names;
}

// Those that have a blamed name, or are spelt much like the one that is not found.
Strings wantedHeaders(const Found& found) {
  std::map<std::string, Strings> namesByHeader;
  for (const auto& [header, names] : found.slips.namesByHeader) {
    namesByHeader["<" + header + ">"] = names;
  }
  Files own = found.clues.given;
  for (const SourceFile& file : found.files) {
    own[file.name] = file.text;
  }
  for (const auto& [name, text] : own) {
    if (!name.ends_with(".cpp") && name != found.file.name) {
      const SourceFile header(name, text);
      Strings& names = namesByHeader['"' + name + '"'];
      for (const auto& [className, body] : classesIn(header.code)) {
        names.push_back(className);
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
            ? std::any_of(names.begin(), names.end(),
                          [&](const auto& name) { return hasItem(found.clues.blamedNames, name); })
            : written == meant || areSpeltAlike(written, meant);
    if (isWanted && !contains(found.file.uncommented, header)) {
      headers.push_back(header);
    }
  }
  return headers;
}

// Declarations for the blamed functions that are defined as members of `owner`, or of nothing.
Strings declarationsFor(const Found& found, const std::string& owner) {
  static const Pattern parts(R"(\A((?s:.*?))(?:(\w+)::)?(\w+)\s*(\((?:[^()]++|(?4))*\)[\w\s]*))");
  static const Pattern spaces(R"(\s+)");
  Strings declarations;
  for (const SourceFile& file : found.files) {
    for (const Function& function : file.outline.functions) {
      const std::optional<Strings> head = parts.search(function.head.of(file.code));
      if (head && (*head)[2] == owner && hasItem(found.clues.blamedNames, (*head)[3]) &&
          (!owner.empty() || &file == &found.file)) {
        declarations.push_back(trim(spaces.replace((*head)[1] + (*head)[3] + (*head)[4], " ")) +
                               ";");
      }
    }
  }
  return declarations;
}

Strings memberDeclarations(const Found& found) {
  Strings declarations;
  for (const auto& [name, body] : classesIn(found.file.code)) {
    append(declarations, declarationsFor(found, name));
  }
  return declarations;
}

Strings firstBlamedName(const Found& found) {
  const Strings& names = found.clues.blamedNames;
  return names.empty() ? Strings{} : Strings{names[0]};
}

}  // namespace

const Fillers& nameFillers() {
  static const Fillers fillers = {
      {"variable", variablesInSight},
      {"small-variable", numbersAndCharactersInSight},
      {"same-type", namesOfSameType},
      {"declared", alreadyDeclared},
      {"blamed", [](const Found& found) { return onlyIf(isBlamed(found)); }},
      {"variable-for-blamed",
       [](const Found& found) { return isBlamed(found) ? variablesInSight(found) : Strings{}; }},
      {"unknown", firstBlamedName},
      {"spelling", otherSpellings},
      {"owner", classesThatDeclare},
      {"exception-class", exceptionClasses},
      {"header", wantedHeaders},
      {"member", memberDeclarations},
      {"prototype", [](const Found& found) { return declarationsFor(found, ""); }}};
  return fillers;
}

}  // namespace fenkit
