// The text of g++, clang++ and the linker as plain values.
#pragma once

#include "support/files.hpp"
#include "support/text.hpp"

namespace fenkit {

struct Diagnostic {
  // Context is a line such as "required from here".
  enum class Kind { Error, UndefinedSymbol, DuplicateSymbol, Warning, Note, Context };

  Kind kind = Kind::Error;
  std::string file;  // Empty if it names no line.
  size_t line = 0;
  size_t column = 0;  // In bytes, from 1. The linker gives none.
  std::string message;
  std::string symbol = {};  // For the linker's two kinds, as in "Game::print(int) const".

  bool isError() const { return kind < Kind::Warning; }
  bool operator==(const Diagnostic&) const = default;
};

std::vector<Diagnostic> parseDiagnostics(const std::string& messages);

// The errors alone. One that lies in a library or in given code is moved to the line that led to
// it: of `studentFiles` if there is one, or else of `allFiles`.
std::vector<Diagnostic> errorsIn(const std::string& messages, const Files& studentFiles,
                                 const Files& allFiles);

inline size_t errorCount(const std::string& messages) {
  return errorsIn(messages, {}, {}).size();
}

}  // namespace fenkit
