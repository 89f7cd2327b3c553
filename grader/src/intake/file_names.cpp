#include "intake/file_names.hpp"

#include "support/pattern.hpp"

namespace fenkit {

std::string baseName(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

std::string folderOf(std::string_view path) {
  return contains(path, "/") ? std::string(path.substr(0, path.rfind('/'))) : "";
}

std::string withoutClutter(std::string_view path) {
  static const Strings toolFolders = {"__MACOSX", "CMakeFiles", "_deps", "node_modules",
                                      "vcpkg_installed"};
  Strings parts = split(path, '/');
  parts.erase(std::ranges::find_if(parts,
                                   [](const std::string& part) {
                                     return part.starts_with('.') || hasItem(toolFolders, part);
                                   }),
              parts.end());
  return join(parts, "/");
}

std::string looseName(std::string_view path) {
  // The marks that browsers, file managers and an LMS add to a second copy.
  static const std::string copyMark = R"((?:\s*\(\d+\)|-\d+|[ _-]+copy(?: \d+)?| \d+))";
  static const Pattern parts("^(.+?)" + copyMark + R"(*\s*(?:\.(?:cpp|hpp))?)" +
                             R"(\.(?:(cpp|cc|cxx|c\+\+|c)|hpp|h|hh|hxx|h\+\+|(inl|ipp|tpp)))" +
                             copyMark + R"(*(?:\.txt)?\s*$)");
  std::optional<Strings> found = parts.search(lowerCase(baseName(path)));
  if (!found) {
    return "";
  }
  std::string& stem = (*found)[1];
  std::erase_if(stem, [](char c) { return c == '_' || c == '-' || c == ' '; });
  return stem + (!(*found)[2].empty() ? ".cpp" : (*found)[3].empty() ? ".hpp" : ".tpp");
}

}  // namespace fenkit
