#pragma once

#include "support/files.hpp"
#include "syntax/outline.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {

struct Literal {
  Span whole;
  Span inside;
  bool isString = false;
  bool isPattern = false;  // It seems to be a regular expression.
};

// A name that is declared: of a variable, a field or a function.
struct Variable {
  std::string name;
  std::string type;  // The same for types that can stand in for each other.
  size_t at = 0;
  std::optional<Span> function;  // Unless it is a field or a global.
};

// Comments, directives and the insides of literals become spaces, as do tabs.
std::string bareCode(std::string_view text);

// One of a student's files, read for editing. Offsets are the same in each view of it.
struct SourceFile : LineIndex {
  SourceFile(std::string name, std::string text);

  // The spaces that start the line.
  std::string indentAt(size_t offset) const;

  std::string name;
  std::string text;
  std::string uncommented;
  std::string code;
  Outline outline;
  std::vector<Literal> literals;
  std::vector<Variable> variables;
};

using SourceFiles = std::vector<SourceFile>;

}  // namespace fenkit
