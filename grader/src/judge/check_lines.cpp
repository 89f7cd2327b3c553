#include "judge/check_lines.hpp"

#include "judge/build_errors.hpp"
#include "syntax/source_file.hpp"

namespace fenkit {
namespace {

// This runs outside the sandbox and its limits, so it has its own.
constexpr size_t kMostBytesRead = 50'000;
constexpr size_t kMostNamesFollowed = 100;
constexpr int kDeepestNameFollowed = 3;

struct Code {
  const SourceFile* file;
  Span span;
  bool isFunction = false;

  size_t line() const { return file->lineAt(span.at); }
  Place place() const { return placeIn({{file->name, file->text}}, file->name, line()); }
};

Strings namesIn(const Code& code) {
  Strings names;
  const std::string text = code.span.of(code.file->code);
  for (const Token& token : tokensOf(text)) {
    if (token.isName()) {
      addOnce(names, std::string(token.text));
    }
  }
  return names;
}

// Where `name` last gets a value before `use` in that function. Else its declaration or its body.
std::optional<Code> definitionOf(const std::string& name, const Code& use,
                                 const SourceFiles& files) {
  const Outline& outline = use.file->outline;
  const Function* around = outline.functionAround(use.span.at);
  const size_t start = around != nullptr ? around->body.span.at : use.span.at;
  const size_t end = std::max(start, use.isFunction ? use.span.end() : use.span.at);
  // A declaration, or an assignment.
  const Pattern getsValue(R"((?:(?<=\w )|(?<=[;{}\s]) *(?=\w+ *=))\K\Q)" + name +
                          R"(\E *(?:=(?!=)|[({]))");
  const auto assigned = getsValue.findAll(Span{start, end - start}.of(use.file->code));
  if (!assigned.empty()) {
    const std::vector<const Statement*> path =
        outline.statementsAround({start + assigned.back()[0].at, 1});
    if (!path.empty()) {
      return Code{use.file, path.back()->span};
    }
  }
  for (const SourceFile& file : files) {
    for (const Function& function : file.outline.functions) {
      if (function.name == name) {
        return Code{&file, function.span(), true};
      }
    }
    for (const Variable& variable : file.variables) {
      const Declaration* declaration = file.outline.declarationAround(variable.at);
      if (variable.name == name && declaration != nullptr && !variable.type.ends_with("()")) {
        return Code{&file, declaration->span};
      }
    }
  }
  return std::nullopt;
}

// The regular expressions that `code` relies on. One that is only searched for may well be right,
// so that call stands in for it.
void addPatternsOf(const Code& code, const SourceFiles& files, int depth,
                   std::set<std::string>& followed,
                   std::map<std::pair<std::string, size_t>, Code>& patterns) {
  const auto add = [&](size_t at) {
    const Code found{code.file, {at, 0}};
    patterns.insert({{code.file->name, found.line()}, found});
  };
  const std::string text = code.span.of(code.file->code);
  if (const size_t search = text.find("regex_search"); search != std::string::npos) {
    patterns.clear();
    return add(code.span.at + search);
  }
  for (const Literal& literal : code.file->literals) {
    if (literal.isPattern && literal.whole.at >= code.span.at &&
        literal.whole.at < code.span.end()) {
      return add(literal.whole.at);
    }
  }
  for (const std::string& name : depth < kDeepestNameFollowed ? namesIn(code) : Strings()) {
    if (followed.size() == kMostNamesFollowed || !followed.insert(name).second) {
      continue;
    }
    if (const std::optional<Code> definition = definitionOf(name, code, files)) {
      addPatternsOf(*definition, files, depth + 1, followed, patterns);
    }
  }
}

// The one function that a condition calls, or else the condition itself.
Code helperOf(const Code& condition, const SourceFiles& files) {
  std::vector<Code> helpers;
  for (const std::string& name : namesIn(condition)) {
    const std::optional<Code> definition = definitionOf(name, condition, files);
    if (definition && definition->isFunction) {
      const std::vector<Statement>& body =
          definition->file->outline.functionAround(definition->span.at)->body.parts;
      helpers.push_back(body.size() == 1 ? Code{definition->file, body[0].span} : *definition);
    }
  }
  return helpers.size() == 1 ? helpers[0] : condition;
}

// A check that passes some valid and some invalid inputs has a wrong detail, most often in its
// pattern. One that passes neither sort is the wrong way round.
Code whatDecides(const Code& condition, const SourceFiles& files, size_t sortsThatPass) {
  std::map<std::pair<std::string, size_t>, Code> patterns;
  std::set<std::string> followed;
  if (sortsThatPass == 2) {
    addPatternsOf(condition, files, 0, followed, patterns);
  }
  if (patterns.size() == 1) {
    return patterns.begin()->second;
  }
  return sortsThatPass == 0 ? condition : helperOf(condition, files);
}

// Each place that has this text, by itself or by the name of a constant.
std::vector<Code> usesOf(const std::string& text, const SourceFiles& files) {
  Strings spellings = {text};
  std::vector<Code> uses;
  for (size_t i = 0; i < spellings.size(); i++) {
    for (const SourceFile& file : files) {
      const std::string& code = file.uncommented;
      for (size_t at = code.find(spellings[i]); at != std::string::npos;
           at = code.find(spellings[i], at + 1)) {
        if (!file.outline.statementsAround({at, 1}).empty()) {
          uses.push_back({&file, {at, 1}});
        }
        for (const Variable& each : file.variables) {
          if (i == 0 && !each.function && file.lineAt(each.at) == file.lineAt(at)) {
            addOnce(spellings, each.name);
          }
        }
      }
    }
  }
  return uses;
}

// The condition of the `if` around the step's refusal. Of several, the one that was `thrown`.
std::optional<Code> conditionOf(const std::vector<Code>& refusals, const Place& thrown) {
  std::optional<Code> condition;
  for (const Code& refusal : refusals) {
    if (refusals.size() > 1 &&
        (refusal.file->name != thrown.file || refusal.line() != thrown.line)) {
      continue;
    }
    for (const Statement* around : refusal.file->outline.statementsAround(refusal.span)) {
      if (refusal.file->code.compare(around->span.at, 2, "if") == 0 && !around->parts.empty()) {
        condition = {refusal.file, {around->span.at, around->parts[0].span.at - around->span.at}};
      }
    }
  }
  return condition;
}

}  // namespace

void pointAtCheck(ScoredStep& scored, const Files& studentFiles) {
  static const Pattern quoted(R"(".+")");
  const std::optional<Strings> message = quoted.search(scored.step->refusal);
  SourceFiles files;
  size_t room = kMostBytesRead;
  for (const auto& [name, text] : message ? studentFiles : Files()) {
    if (text.size() <= room) {
      files.emplace_back(name, text);
      room -= text.size();
    }
  }
  const std::vector<Code> refusals = usesOf(message.value_or(Strings(1))[0], files);
  std::set<bool> sortsThatPass;
  for (const Verdict& verdict : scored.verdicts) {
    if (verdict.passed()) {
      sortsThatPass.insert(verdict.test.kind().invalid);
    }
  }
  std::map<size_t, Place> places;  // By the condition's offset.
  for (Verdict& verdict : scored.verdicts) {
    const std::string& wrongAnswer =
        verdict.test.kind().invalid ? verdict.test.call().usualAnswer : scored.step->refusal;
    const std::optional<Code> condition =
        verdict.outcome.answer == wrongAnswer ? conditionOf(refusals, verdict.place) : std::nullopt;
    if (condition && !places.contains(condition->span.at)) {
      places[condition->span.at] = whatDecides(*condition, files, sortsThatPass.size()).place();
    }
    verdict.place = condition ? places[condition->span.at] : verdict.place;
  }
}

}  // namespace fenkit
