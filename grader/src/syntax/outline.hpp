// The functions, classes and declarations of a source, which need not parse. Where braces do not
// pair, indentation says where a block ends, so an error in one function leaves the next alone.
#pragma once

#include <string>

#include "syntax/statements.hpp"

namespace fenkit {

// For `int Game::score(int side) const`, or for `int score(int side) const` inside that class.
struct Signature {
  std::string owner;  // "Game". Empty for a free function. Namespaces around it are left out.
  std::string name;   // "score", "Game", "~Game", "operator<".
  Span head;          // All of it, without a constructor's initialisers.
  Span type;          // What stands before the qualified name: "int".
  Span parameters;    // With their parentheses.

  std::string qualifiedName() const { return owner.empty() ? name : owner + "::" + name; }
};

struct Function : Signature {
  Span initializers;       // From the colon on. Empty if there are none.
  Statement body;          // A block.
  bool bracesPair = true;  // If not, the compiler sees another end of the body than this one.

  Span span() const { return {head.at, body.span.end() - head.at}; }
};

// Anything else at the top level, or in a namespace or a class, even prose or a stray brace.
struct Declaration {
  Span span;
  std::string owner;                  // The class that it is in, if any.
  std::optional<Signature> function;  // If it seems to declare one.
  bool isWhole = true;                // False if it lacks its `;`.
};

struct ClassDefinition {
  std::string name;
  Span span;             // From its first word to its closing brace.
  bool isClosed = true;  // If not, it ends with its last member.
};

// Each list is in the order of the source.
struct Outline {
  std::vector<Function> functions;
  std::vector<Declaration> declarations;
  std::vector<ClassDefinition> classes;

  // These count the offset just past a thing as in it, since that is where a compiler misses a `;`.
  // Null if there is none. LineIndex::offsetAt() gives the offset of a line and a column.
  const Function* functionAround(size_t offset) const;
  const Declaration* declarationAround(size_t offset) const;
  // The statements that hold all of `span`, from a function's body to the smallest.
  std::vector<const Statement*> statementsAround(Span span) const;
};

Outline outlineOf(std::string_view source);

}  // namespace fenkit
