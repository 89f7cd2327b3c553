// What is left of a source when its names, comments and layout are taken away.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace fenkit {

struct CodeShape {
  std::string hash;
  size_t tokens = 0;
};

using DeclaredNames = std::set<std::string, std::less<>>;

// The variables, functions, types and macros that `source` declares: what a copier can rename.
// A function is there twice: as "name" and as "name(".
DeclaredNames namesDeclaredIn(std::string_view source);

// `names` are those that its headers declare. Also ignores includes, braces, `std::`, `this->`,
// and the order of the functions.
CodeShape shapeOf(std::string_view source, DeclaredNames names);

}  // namespace fenkit
