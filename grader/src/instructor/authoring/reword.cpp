#include "instructor/authoring/reword.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kLongestText = 500;

void requireGradable(const std::string& text) {
  if (trim(text).empty() || text.size() > kLongestText) {
    throw UsageError(
        fmt::format("A text must have from 1 to {} bytes, besides spaces.", kLongestText));
  }
  if (printable(text) != text) {
    throw UsageError(fmt::format(
        "A text is one line of characters that students can see and type. This is not: {}",
        printable(text)));
  }
}

// Where an assignment's texts can stand. fenkit's own sources and tests are not among them.
Files filesWithTexts(const fs::path& home) {
  static const Pattern hidden(R"((^|/)\.)");
  static const Pattern text(R"(\.(md|toml|txt)$)");
  Files files;
  for (const std::string folder :
       {"docs", "exercises", "client", "solutions", "grader/assignment", "grader/demo"}) {
    for (auto& [name, bytes] : readFolder(home / folder)) {
      if ((isCodeName(name) || text.foundIn(name)) && !hidden.foundIn(name) &&
          !name.ends_with("CMakeLists.txt")) {
        files[fs::path(folder) / name] = std::move(bytes);
      }
    }
  }
  if (std::optional<std::string> readme = tryReadFile(home / "README.md")) {
    files["README.md"] = std::move(*readme);
  }
  return files;
}

// In the file's own encoding, unless that cannot hold the new text.
std::string encodedLike(const DecodedText& old, const std::string& text) {
  const std::string marked = (old.hadByteOrderMark ? "\xef\xbb\xbf" : "") + text;
  return old.encoding.starts_with("UTF-16")
             ? convertEncoding(marked, "UTF-8", old.encoding.c_str()).value_or(marked)
             : marked;
}

// All the new files are written before any takes its place. The old ones wait until the kit has
// been read again, so that going back needs no room on the disk.
void replaceFiles(const fs::path& home, const Files& files) {
  const TempFolder staging(home, ".fenkit-reword-");
  for (const auto& [name, bytes] : files) {
    if (access((home / name).c_str(), W_OK) != 0) {
      failWithErrno("change " + name);
    }
    for (const auto& [side, text] : Files{{"new", bytes}, {"old", readFile(home / name)}}) {
      writeFile(staging.path() / side / name, text);
      fs::permissions(staging.path() / side / name, fs::status(home / name).permissions());
    }
  }
  throwIfInterrupted();
  Strings replaced;
  try {
    for (const auto& [name, bytes] : files) {
      fs::rename(staging.path() / "new" / name, fs::canonical(home / name));
      replaced.push_back(name);
    }
    loadAssignment(home);
  } catch (...) {
    for (const std::string& name : replaced) {
      fs::rename(staging.path() / "old" / name, fs::canonical(home / name));
    }
    throw;
  }
}

}  // namespace

Rewording chooseRewording(const std::map<std::string, std::string>& texts,
                          const std::string& before, const std::string& after) {
  const std::string old = composed(texts.contains(before) ? texts.at(before) : before);
  const bool isWhole =
      std::ranges::any_of(texts, [&](const auto& each) { return composed(each.second) == old; });
  Rewording rewording;
  Strings listed;
  bool found = false;
  for (const auto& [name, text] : texts) {
    const bool fits =
        isWhole ? composed(text) == old : !old.empty() && contains(composed(text), old);
    rewording[text] = fits ? replaceAll(composed(text), old, composed(after)) : text;
    found = found || fits;
    listed.push_back(fmt::format("  {} = \"{}\"", name, text));
  }
  if (!found) {
    throw UsageError(texts.empty() ? "assignment.toml has no [texts], so there is none to reword."
                                   : fmt::format("No graded text has \"{}\" in it. They are:\n{}",
                                                 before, join(listed, "\n")));
  }
  std::map<std::string, std::string> origins;
  for (const auto& [text, newText] : rewording) {
    if (text != newText) {
      requireGradable(newText);
    }
    if (const auto [other, isNew] = origins.emplace(trim(newText), text); !isNew) {
      throw UsageError(
          fmt::format("\"{}\" and \"{}\" would be the same, and grading could not tell them apart.",
                      other->second, text));
    }
  }
  return rewording;
}

std::map<std::string, size_t> rewordKit(const fs::path& home, const Rewording& rewording) {
  Files changed;
  std::map<std::string, size_t> places;
  try {
    for (const auto& [name, bytes] : filesWithTexts(home)) {
      const DecodedText old = decodeText(bytes);
      const Rewritten result = rewritten(name, old.text, rewording);
      if (result.changes > 0) {
        changed[name] = encodedLike(old, result.text);
        places[name] = result.changes;
      }
    }
    replaceFiles(home, changed);
  } catch (const std::runtime_error& error) {
    throw UsageError(std::string(error.what()) + "\nNothing was changed.");
  }
  return places;
}

}  // namespace fenkit
