#include "build/failing_tests.hpp"

#include <fmt/format.h>

#include "assignment/test_steps.hpp"
#include "support/unicode.hpp"
#include "syntax/outline.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

const char* const kDisabledOpening = "{ /* Disabled. */ ADD_FAILURE_AT(__FILE__, ";

// The errors, and the uses of templates and macros that led to them, each with its error's message.
std::vector<Diagnostic> blamedLinesIn(const std::string& errors) {
  static const Pattern use(R"(^(required |in 'constexpr'|in instantiation|in expansion))");
  std::vector<Diagnostic> blamed;
  std::string lastError;
  for (Diagnostic& line : parseDiagnostics(errors)) {
    if (line.isError()) {
      lastError = line.message;
      // g++ names those uses before the error, and clang in notes after it.
      for (auto each = blamed.rbegin(); each != blamed.rend() && each->message.empty(); ++each) {
        each->message = lastError;
      }
    }
    if (line.isError() || use.foundIn(line.message)) {
      line.message = line.kind == Diagnostic::Kind::Context ? "" : lastError;
      blamed.push_back(std::move(line));
    }
  }
  return blamed;
}

// What takes the place of some code, by where that starts.
using Replacements = std::map<size_t, std::pair<Span, std::string>>;

// A function's body goes first. If the error stays, so does the rest, and whatever needs it is
// next.
void addReplacement(const std::string& source, const Outline& outline, const Diagnostic& blamed,
                    Replacements& replacements) {
  const size_t offset = source.find_first_not_of(
      " \t", LineIndex(source).offsetAt(blamed.line, std::max<size_t>(blamed.column, 1)));
  if (const Function* function = outline.functionAround(offset)) {
    const bool isDisabled = function->body.span.of(source).starts_with(kDisabledOpening);
    const Span span = isDisabled ? function->span() : function->body.span;
    const std::string message = inCppString(printable(blamed.message.substr(0, 400)));
    const std::string failure =
        fmt::format(R"({}{}) << "This does not compile with your code: {}"; __builtin_abort(); }})",
                    kDisabledOpening, blamed.line, message);
    replacements.try_emplace(span.at, span, isDisabled ? "" : failure);
  } else if (const Declaration* declaration = outline.declarationAround(offset)) {
    replacements.try_emplace(declaration->span.at, declaration->span, "");
  }
}

// With as many lines as before, so that later messages name the lines that people see.
void applyTo(std::string& source, const Replacements& replacements) {
  for (auto each = replacements.rbegin(); each != replacements.rend(); ++each) {
    const auto& [span, text] = each->second;
    const auto breaks = static_cast<size_t>(std::ranges::count(span.of(source), '\n'));
    source.replace(span.at, span.size, text + std::string(breaks, '\n'));
  }
}

bool hasWorkingTest(const std::string& source) {
  return std::ranges::any_of(outlineOf(source).functions, [&](const Function& function) {
    return !testsIn(function.head.of(source)).empty() &&
           !function.body.span.of(source).starts_with(kDisabledOpening);
  });
}

}  // namespace

std::optional<Diagnostic> firstErrorIn(const Files& studentFiles, const std::string& errors) {
  for (const Diagnostic& line : parseDiagnostics(errors)) {
    if (line.isError() && studentFiles.contains(line.file)) {
      return line;
    }
  }
  return std::nullopt;
}

bool disableFailingTests(Program& program, const std::string& errors, const Files& studentFiles) {
  // An error in the student's own template is theirs to see, unless only a hidden test meets it.
  const bool isStudents = firstErrorIn(studentFiles, errors).has_value();
  const std::vector<Diagnostic> lines = blamedLinesIn(errors);
  bool changed = false;
  for (auto& [name, source] : program.ownFiles) {
    const Outline outline = outlineOf(source);
    Replacements replacements;
    for (const Diagnostic& blamed : lines) {
      if (blamed.file == name && (!isStudents || (program.isSecret && !blamed.isError()))) {
        addReplacement(source, outline, blamed, replacements);
      }
    }
    const std::string before = source;
    applyTo(source, replacements);
    changed |= source != before;
  }
  return changed && hasWorkingTest(program.ownFiles[program.tests]);
}

}  // namespace fenkit
