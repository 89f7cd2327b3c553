#include "build/prelude_choice.hpp"

#include <set>

#include "support/source_text.hpp"

namespace fenkit {
namespace {

// Far more than a solution has. Each costs a search of the system's names.
constexpr size_t kMaxDirectives = 200;

struct FlatLine {
  std::string text;
  std::string library;  // Set if the line includes a library's header, whatever any #if says.
  bool isCode = false;  // Anything but an #include.
  bool inHeader = false;
};

// The lines of a source with its own headers pasted in, up to the first thing that could make a
// library's header mean something else, or that cannot be followed.
class Flattener {
 public:
  Flattener(const Files& files, Strings libraries,
            const std::function<bool(const std::string&)>& systemUses)
      : files_(files), libraries_(std::move(libraries)), systemUses_(systemUses) {}

  std::vector<FlatLine> flatten(const std::string& source) {
    addFile(source, 0);
    return std::move(lines_);
  }

 private:
  // Each returns false where the flattening must stop.
  bool addFile(const std::string& name, int depth) {
    const std::string& text = files_.at(name);
    std::string code = withoutComments(text);
    std::string bare = withoutCommentsOrLiterals(text);
    if (includedOnce_.contains(name)) {
      return true;
    }
    if (depth > 16 || lines_.size() > 20'000 || hidesItsIncludes(code) || contains(code, "\\\n")) {
      return false;
    }
    const std::string guard = removeGuard(code, bare);
    if (guard.starts_with('_') && systemUses_(guard)) {
      return false;
    }
    if (!guard.empty() && !guards_.insert(guard).second) {
      return true;
    }
    const Strings codeLines = split(code, '\n');
    const Strings bareLines = split(bare, '\n');
    for (size_t i = 0; i < codeLines.size(); i++) {
      if (!addLine(trim(codeLines[i]), trim(bareLines[i]), name, depth)) {
        return false;
      }
    }
    return true;
  }

  // Blanks out an include guard around the whole file, and returns its name.
  static std::string removeGuard(std::string& code, std::string& bare) {
    static const Pattern opening(
        R"(\A\s*(?:#\s*pragma\s+once\s+)?#\s*ifndef\s+(\w+)\s+#\s*define\s+\1[ \t]*\n)");
    static const Pattern conditional(R"(^\s*#\s*(if|el|endif))");
    const std::optional<Strings> start = opening.search(bare);
    if (!start) {
      return "";
    }
    int open = 1;
    size_t at = (*start)[0].size();
    for (const std::string& line : split(std::string_view(bare).substr(at), '\n')) {
      const std::string word = conditional.search(line).value_or(Strings(2))[1];
      open += word == "if" ? 1 : word == "endif" ? -1 : 0;
      if (open == 0 && trim(bare.substr(at + line.size())).empty()) {
        code = code.substr(0, at).erase(0, (*start)[0].size());
        bare = bare.substr(0, at).erase(0, (*start)[0].size());
        return (*start)[1];
      }
      if (open == 0 || (open == 1 && word == "el")) {
        break;
      }
      at += line.size() + 1;
    }
    return "";
  }

  bool addLine(const std::string& line, const std::string& bare, const std::string& file,
               int depth) {
    if (bare.starts_with('#') && ++directives_ > kMaxDirectives) {
      return false;
    }
    if (const std::optional<Include> include =
            bare.starts_with('#') ? includeOnLine(line) : std::nullopt) {
      if (include->quoted && files_.contains(include->name) &&
          !hasItem(libraries_, include->name)) {
        return conditions_ == 0 && addFile(include->name, depth + 1);
      }
      if (braces_ != 0 || (lastCode_ != ';' && lastCode_ != '}')) {
        return false;
      }
      lines_.push_back({line, conditions_ == 0 ? include->name : "", false, depth > 0});
      return true;
    }
    if (bare.starts_with('#')) {
      return addDirective(line, bare, file);
    }
    if (!line.empty()) {
      braces_ +=
          std::count(bare.begin(), bare.end(), '{') - std::count(bare.begin(), bare.end(), '}');
      lastCode_ = line.back();
      lines_.push_back({line, "", true});
    }
    return true;
  }

  bool addDirective(const std::string& line, const std::string& bare, const std::string& file) {
    static const Pattern directive(R"(^#\s*(\w+)\s*(\w*)(.*))");
    static const Pattern noName(R"(\W+|\b(defined|\d\w*)\b)");
    const Strings parts = directive.search(bare).value_or(Strings(4));
    const std::string& kind = parts[1];
    if (kind == "pragma" && parts[2] == "once" && conditions_ == 0) {
      includedOnce_.insert(file);
      return true;
    }
    const bool isCondition = kind.starts_with("if") || kind.starts_with("el") || kind == "endif";
    if (!isCondition && kind != "define" && kind != "undef") {
      return false;
    }
    conditions_ += kind.starts_with("if") ? 1 : kind == "endif" ? -1 : 0;
    for (const std::string& name :
         split(isCondition ? noName.replace(parts[2] + parts[3], " ") : parts[2], ' ')) {
      if (!name.empty() && (guards_.contains(name) || systemUses_(name))) {
        return false;
      }
    }
    if (kind == "define") {
      guards_.insert(parts[2]);  // A header that uses this name as its guard is skipped.
    }
    lines_.push_back({line, "", true});
    return kind != "define" || conditions_ == 0;
  }

  const Files& files_;
  Strings libraries_;
  const std::function<bool(const std::string&)>& systemUses_;
  std::vector<FlatLine> lines_;
  std::set<std::string> guards_;
  std::set<std::string> includedOnce_;
  size_t directives_ = 0;
  int conditions_ = 0;
  ptrdiff_t braces_ = 0;
  char lastCode_ = ';';
};

// The cheap opening leaves out what the source itself includes, since headers rarely rely on that.
// It then stays the same, and cached, while the student edits the source.
Strings openingsOf(const std::vector<FlatLine>& lines, size_t end) {
  while (end > 0 && !lines[end - 1].isCode) {
    end--;
  }
  std::string cheap;
  std::string exact;
  for (size_t i = 0; i < end; i++) {
    exact += lines[i].text + "\n";
    cheap += lines[i].isCode || lines[i].inHeader ? lines[i].text + "\n" : "";
  }
  return end == 0 ? Strings{} : cheap == exact ? Strings{exact} : Strings{cheap, exact};
}

}  // namespace

PreludeChoice choosePrelude(const std::string& source, const Files& files,
                            const std::vector<Prelude>& preludes,
                            const std::function<bool(const std::string&)>& systemUses) {
  Strings libraries;
  for (const Prelude& prelude : preludes) {
    append(libraries, prelude.needs);
  }
  const std::vector<FlatLine> lines = Flattener(files, libraries, systemUses).flatten(source);
  for (const Prelude& prelude : preludes) {
    std::set<std::string> missing(prelude.needs.begin(), prelude.needs.end());
    for (size_t i = 0; i < lines.size(); i++) {
      if (missing.erase(lines[i].library) > 0 && missing.empty()) {
        return {&prelude, openingsOf(lines, i)};
      }
    }
  }
  return {};
}

}  // namespace fenkit
