// Just enough of a C++ parser to find functions and statements. It reads code whose comments,
// directives and literals' insides are blank.
#pragma once

#include <optional>
#include <vector>

#include "support/pattern.hpp"

namespace fenkit {

struct Statement {
  enum class Kind { Simple, Declaration, Label, Block, Branch, Loop };

  Kind kind = Kind::Simple;
  Span span;
  std::vector<Statement> parts;
};

struct Function {
  Span head;  // Up to the body's brace.
  Statement body;
};

// Nothing unless all of `code` is whole statements.
std::optional<std::vector<Statement>> parseStatements(std::string_view code);

// The functions whose bodies can be followed, and are run rather than evaluated by the compiler.
std::vector<Function> functionsIn(std::string_view code);

}  // namespace fenkit
