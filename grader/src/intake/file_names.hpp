#pragma once

#include <string>
#include <string_view>

namespace fenkit {

// The last part of a path, and what comes before it. '/' is the separator.
std::string baseName(std::string_view path);
std::string folderOf(std::string_view path);

// The start of `path`, up to the first part that a tool left behind, such as .git or __MACOSX.
// A student's work is never in there.
std::string withoutClutter(std::string_view path);
inline bool isClutter(std::string_view path) {
  return withoutClutter(path) != path;
}

// The same for names that mean the same file: Game.cpp, game (1).cpp, Game.cc and Game.cpp.txt
// all give "game.cpp". The second part of a header, such as Game.inl, gives "game.tpp". Empty if it
// is not the name of C++ code.
std::string looseName(std::string_view path);

}  // namespace fenkit
