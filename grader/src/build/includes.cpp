#include "build/includes.hpp"

#include "syntax/source_text.hpp"

namespace fenkit {

Files reachableFrom(const Strings& roots, const Files& files) {
  Files reached;
  for (Strings waiting = roots; !waiting.empty();) {
    const auto file = files.find(waiting.back());
    waiting.pop_back();
    if (file == files.end() || !reached.insert(*file).second) {
      continue;
    }
    const std::string code = withoutComments(file->second);
    if (hidesItsIncludes(code)) {
      return files;
    }
    for (const std::string& line : splitLines(code)) {
      if (const std::optional<Include> include = includeOnLine(line)) {
        waiting.push_back(include->name);
      }
    }
  }
  return reached;
}

}  // namespace fenkit
