#pragma once

#include "mend/outline.hpp"
#include "support/files.hpp"

namespace fenkit {

struct Literal {
  Span whole;
  Span inside;
  bool isString = false;
  bool isPattern = false;  // It seems to be a regular expression.
};

struct Declaration {
  std::string name;
  std::string type;  // The same for types that can stand in for each other.
  size_t at = 0;
  std::optional<Span> function;  // Unless it is a field or a global.
};

// Comments, directives and the insides of literals become spaces, as do tabs.
std::string bareCode(std::string_view text);

// One of a student's files, read for editing. Offsets are the same in each view of it.
struct SourceFile {
  SourceFile(std::string name, std::string text);

  // Lines count from 1, and are without their line feed.
  size_t lineAt(size_t offset) const;
  Span line(size_t number) const;
  size_t lineCount() const { return lineStarts_.size(); }

  std::string name;
  std::string text;
  std::string uncommented;
  std::string code;
  std::vector<Literal> literals;
  std::vector<Function> functions;
  std::vector<Declaration> declarations;

 private:
  std::vector<size_t> lineStarts_;
};

using SourceFiles = std::vector<SourceFile>;

}  // namespace fenkit
