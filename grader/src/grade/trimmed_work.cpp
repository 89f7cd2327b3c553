#include "grade/trimmed_work.hpp"

#include <set>

#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

bool holdsOffset(Span span, size_t offset) {
  return span.at <= offset && offset <= span.end();
}

// Tells overloads apart: "List::at(int)const". Parameters' names and default values are left out.
std::string signatureOf(const Signature& function, const std::string& source) {
  static const Pattern noise(
      R"(\bstd::|=[^,)]*|(?<=[\w>])(?<!const)(?<!unsigned)[\s&*]+\K\w+(?=\s*[,)=])|\b(override|final)\b)");
  static const Pattern spaces(R"(\s+)");
  const Span rest{function.parameters.at, function.head.end() - function.parameters.at};
  return function.qualifiedName() +
         spaces.replace(noise.replace(withoutComments(rest.of(source)), ""), "");
}

// The `while` loop that only this part of its body can end, as with the scanner's next(). Or null.
const Statement* loopThatNeeds(Span part, const Outline& outline, const std::string& text) {
  for (const Statement* loop : outline.statementsAround(part)) {
    if (!loop->span.of(text).starts_with("while") || loop->kind != Statement::Kind::Loop ||
        loop->parts.empty() || part.at <= loop->parts[0].span.at) {
      continue;
    }
    const Span body = loop->parts[0].span;
    const std::string head = text.substr(loop->span.at, body.at - loop->span.at);
    const auto namesItsVariable = [&](const std::string& code) {
      const std::set<std::string> tested = wordsIn(head);
      return std::ranges::any_of(wordsIn(code),
                                 [&](const auto& word) { return tested.contains(word); });
    };
    if (!contains(head, ">>") && !contains(head, "getline") && namesItsVariable(part.of(text)) &&
        !namesItsVariable(body.of(text).erase(part.at - body.at, part.size))) {
      return loop;
    }
  }
  return nullptr;
}

}  // namespace

TrimmedWork::TrimmedWork(Submission submission, const Assignment& assignment)
    : assignment_(assignment), work_(std::move(submission)) {
  for (const StudentFile& file : assignment.files) {
    const std::string code = replaceAll(withoutComments(file.stub), "\n", " ");
    for (const Function& function : outlineOf(file.required ? file.stub : "").functions) {
      stubs_.insert({function.qualifiedName(),
                     {file.name, signatureOf(function, code), function.head.of(code),
                      function.body.span.of(code)}});
    }
  }
}

void TrimmedWork::makeStub(const CodePart& part) {
  std::string& text = work_.files.at(part.file);
  if (part.function.empty()) {
    setAside_.push_back({part.file, 1, std::max<size_t>(splitLines(text).size(), 1)});
    text = assignment_.file(part.file)->stub;
    return;
  }
  std::vector<Cut> cuts;
  for (const Function& function : outlineOf(text).functions) {
    if (signatureOf(function, text) == part.function) {
      cuts.push_back(stubFor(function, text));
    }
  }
  apply(part.file, cuts);
}

// A student may have changed a parameter, so any stub of its name is better than none.
std::optional<std::string> TrimmedWork::stubBody(const Signature& function,
                                                 const std::string& source) const {
  std::optional<std::string> body;
  for (const auto& [name, stub] : stubs_) {
    if (name == function.qualifiedName() &&
        (!body || stub.signature == signatureOf(function, source))) {
      body = stub.body;
    }
  }
  return body;
}

TrimmedWork::Cut TrimmedWork::stubFor(const Function& function, const std::string& source) const {
  const std::optional<std::string> body = stubBody(function, source);
  return body ? Cut{function.body.span, *body} : Cut{function.span(), ""};
}

bool TrimmedWork::trim(const BuildError& first) {
  const std::vector<Diagnostic> errors = errorsIn(first.fullText, work_.files, work_.files);
  const Files before = work_.files;
  const std::string& file = first.place.file;
  if (!keepFirstDefinitions(errors) && !defineWhatIsMissing(errors) && work_.files.contains(file)) {
    const Outline outline = outlineOf(work_.files.at(file));
    std::vector<Cut> cuts;
    bool isInStep = cutAround(first.place, outline, cuts);
    for (const Diagnostic& error : errors) {
      isInStep = isInStep && error.file == file &&
                 cutAround({file, error.line, error.column, ""}, outline, cuts);
    }
    for (Cut& cut : cuts) {
      if (const Statement* loop = loopThatNeeds(cut.span, outline, work_.files.at(file))) {
        cut = {loop->span, "{}"};
      }
    }
    apply(file, cuts);
  }
  return work_.files != before;
}

// A block that lacks a brace takes its loop or branch with it.
void TrimmedWork::cutBrokenStatements(const Statement& statement, std::vector<Cut>& cuts) {
  const auto isBroken = [](const Statement& each) { return !each.isWhole; };
  for (const Statement& part : statement.parts) {
    if (isBroken(part) ||
        (part.kind != Statement::Kind::Block && std::ranges::any_of(part.parts, isBroken))) {
      cuts.push_back({part.span, "{}"});
    } else {
      cutBrokenStatements(part, cuts);
    }
  }
}

// Returns whether the compiler's later errors can be believed. After bad syntax they cannot.
bool TrimmedWork::cutAround(const Place& error, const Outline& outline, std::vector<Cut>& cuts) {
  const std::string& text = work_.files.at(error.file);
  const LineIndex lines(text);
  const size_t offset = lines.offsetAt(error.line, error.column);
  const Span line = lines.line(lines.lineAt(offset));
  // A brace too few or too many shows only further down.
  const auto unpaired = std::ranges::find(outline.functions, false, &Function::bracesPair);
  const bool followsUnpaired = unpaired != outline.functions.end() && unpaired->head.at <= offset;
  const Function* const function = followsUnpaired ? &*unpaired : outline.functionAround(offset);

  if (function == nullptr || (!followsUnpaired && fenkit::trim(line.of(text)).starts_with('#'))) {
    const Declaration* const declaration = outline.declarationAround(offset);
    const bool isClassAtFault =
        declaration == nullptr && std::ranges::any_of(outline.classes, [&](const auto& each) {
          return holdsOffset(each.span, offset);
        });
    addOnce(damaged_, {error.file, ""});
    if (!isClassAtFault) {
      cuts.push_back({declaration != nullptr ? declaration->span : line, ""});
    }
    return false;
  }

  addOnce(damaged_, {error.file, signatureOf(*function, text)});
  const Statement& body = function->body;
  if (!followsUnpaired && offset < body.span.at) {
    const bool inInitializers =
        function->initializers.size > 0 && holdsOffset(function->initializers, offset);
    cuts.push_back({inInitializers ? function->initializers : function->span(), ""});
    return false;
  }
  if (!isWholeThroughout(body)) {
    cutBrokenStatements(body, cuts);
    const bool opens = text[body.span.at] == '{';
    if (!body.isWhole) {
      cuts.push_back(opens ? Cut{{body.span.end(), 0}, " }"} : stubFor(*function, text));
    }
    return false;
  }
  std::vector<const Statement*> path = outline.statementsAround({offset, 0});
  std::erase_if(path, [](const Statement* each) { return each->kind == Statement::Kind::Block; });
  if (followsUnpaired || path.empty()) {
    cuts.push_back(stubFor(*function, text));
    return false;
  }
  const Statement& smallest = *path.back();
  // An `if` whose condition is at fault leaves its `else` standing.
  const bool hasElse = smallest.parts.size() == 2 && text.compare(smallest.span.at, 2, "if") == 0;
  cuts.push_back(hasElse ? Cut{{smallest.span.at, smallest.parts[1].span.at - smallest.span.at}, ""}
                         : Cut{smallest.span, "{}"});
  return true;
}

// Of a function that the linker finds twice, as when a source is included, it then takes the first.
bool TrimmedWork::keepFirstDefinitions(const std::vector<Diagnostic>& errors) {
  const std::string weak = "__attribute__((weak)) ";
  bool changed = false;
  for (const auto& [file, text] : work_.files) {
    std::vector<Cut> cuts;
    for (const Function& function : outlineOf(text).functions) {
      const auto isOfIt = [&](const Diagnostic& error) {
        return error.kind == Diagnostic::Kind::DuplicateSymbol &&
               error.symbol.substr(0, error.symbol.find_first_of("([")) == function.qualifiedName();
      };
      if (std::ranges::any_of(errors, isOfIt) && !contains(function.head.of(text), weak)) {
        cuts.push_back({{function.head.at, 1}, weak + text[function.head.at]});
      }
    }
    changed |= !cuts.empty();
    apply(file, cuts);
  }
  return changed;
}

// A function that the linker misses gets its stub's body. If it has no stub its declaration goes,
// so that its calls fail next.
bool TrimmedWork::defineWhatIsMissing(const std::vector<Diagnostic>& errors) {
  static const Pattern parts(R"(^(vtable for )?(.*?)(\[abi:|\(|$))");
  std::set<std::string> names;
  std::set<std::string> classes;
  for (const Diagnostic& error : errors) {
    if (error.kind == Diagnostic::Kind::UndefinedSymbol) {
      const Strings found = parts.search(error.symbol).value();
      (found[1].empty() ? names : classes).insert(found[2]);
    }
  }
  if (names.empty() && classes.empty()) {
    return false;
  }
  std::set<std::string> defined;
  for (const auto& [file, text] : work_.files) {
    for (const Function& function : outlineOf(text).functions) {
      defined.insert(signatureOf(function, text));
    }
  }
  std::set<std::string> undeclared = names;
  for (const auto& [file, text] : work_.files) {
    std::vector<Cut> cuts;
    for (const Declaration& declaration : outlineOf(text).declarations) {
      const std::string name = declaration.function ? declaration.function->qualifiedName() : "";
      const bool mayBeVirtual = !name.empty() && classes.contains(declaration.owner);
      if ((names.contains(name) || mayBeVirtual) &&
          !defined.contains(signatureOf(*declaration.function, text))) {
        const std::optional<std::string> body = stubBody(*declaration.function, text);
        const std::string head =
            replaceAll(declaration.function->head.of(withoutComments(text)), "\n", " ");
        cuts.push_back({declaration.span, body ? "inline " + head + " " + *body : ""});
        undeclared.erase(name);
      }
    }
    apply(file, cuts);
  }
  // These are declared in a given header.
  for (const auto& [name, stub] : stubs_) {
    if (undeclared.contains(name) && !defined.contains(stub.signature)) {
      apply(stub.file,
            {{{work_.files.at(stub.file).size(), 0}, "\n" + stub.head + " " + stub.body}});
    }
  }
  return true;
}

void TrimmedWork::apply(const std::string& file, std::vector<Cut> cuts) {
  std::string& text = work_.files.at(file);
  const LineIndex lines(text);
  std::ranges::stable_sort(cuts, [](const Cut& one, const Cut& other) {
    return std::pair(one.span.at, other.span.size) < std::pair(other.span.at, one.span.size);
  });
  std::string trimmed;
  size_t done = 0;
  for (const auto& [span, replacement] : cuts) {
    if (span.at >= done) {
      const size_t last = lines.lineAt(std::max<size_t>(span.end(), 1) - 1);
      const size_t first = std::min(lines.lineAt(span.at), last);
      setAside_.push_back({file, first, last});
      trimmed += text.substr(done, span.at - done) + replacement;
      trimmed.append(static_cast<size_t>(std::ranges::count(span.of(text), '\n')), '\n');
      done = span.end();
    }
  }
  text = trimmed + text.substr(done);
}

std::vector<SetAside> TrimmedWork::setAside() const {
  std::vector<SetAside> all = setAside_;
  std::ranges::sort(all, {},
                    [](const SetAside& each) { return std::tie(each.file, each.firstLine); });
  std::vector<SetAside> joined;
  for (const SetAside& each : all) {
    if (!joined.empty() && joined.back().file == each.file &&
        each.firstLine <= joined.back().lastLine + 1) {
      joined.back().lastLine = std::max(joined.back().lastLine, each.lastLine);
    } else {
      joined.push_back(each);
    }
  }
  return joined;
}

}  // namespace fenkit
