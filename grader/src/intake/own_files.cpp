#include "intake/own_files.hpp"

#include <fmt/format.h>

#include <set>

#include "intake/file_names.hpp"
#include "support/unicode.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxOtherSources = 20;
constexpr size_t kMaxOwnFiles = 200;

class OwnFiles {
 public:
  OwnFiles(const SourceIndex& index, const Assignment& assignment, const Files& namesByPath,
           Submission& submission)
      : index_(index), assignment_(assignment), namesByPath_(namesByPath), found_(submission) {
    for (const auto& [path, name] : namesByPath) {
      toScan_.push_back(path);
    }
  }

  // Sources that sit beside another copy of the work belong to that copy.
  void addOtherSources(const std::string& home) {
    std::set<std::string> otherCopies;
    for (const StudentFile& file : assignment_.files) {
      for (const Candidate& copy : index_.candidatesFor(file.name, nullptr)) {
        if (file.required && !namesByPath_.contains(copy.path)) {
          otherCopies.insert(folderOf(copy.path));
        }
      }
    }
    const auto isAtHome = [&](const std::string& path) { return folderOf(path) == home; };
    Strings paths = index_.ownSources();
    std::erase_if(paths, [&](const std::string& path) {
      return namesByPath_.contains(path) || isOlderCopy(path) ||
             (!isAtHome(path) && (otherCopies.contains(folderOf(path)) || isInSideFolder(path)));
    });
    // The linker takes the first that has what it needs.
    static const Pattern leftover(R"((?i)(^|[^a-z])(old|backup|bak|copy|orig)|old\.)");
    std::stable_partition(paths.begin(), paths.end(),
                          [](const std::string& path) { return !leftover.foundIn(path); });
    std::stable_partition(paths.begin(), paths.end(), isAtHome);
    paths.resize(std::min(paths.size(), kMaxOtherSources));
    for (const std::string& path : paths) {
      take(path);
      found_.otherSources.push_back(namesByPath_[path]);
    }
  }

  void followIncludes() {
    while (!toScan_.empty()) {
      const std::string path = toScan_.back();
      toScan_.pop_back();
      found_.pathsInUpload[namesByPath_[path]] = path;
      repairIncludes(namesByPath_[path], path);
    }
  }

 private:
  // It has a class that one of the assignment's files has too, so linking it could only clash.
  bool isOlderCopy(const std::string& path) const {
    return std::ranges::any_of(assignment_.files, [&](const StudentFile& file) {
      const std::string className = fs::path(file.name).stem();
      const auto chosen = found_.files.find(file.name);
      return file.required && definesConstructor(index_.textOf(path), className) &&
             (chosen->second.empty() || definesConstructor(chosen->second, className));
    });
  }

  void take(const std::string& path) {
    if (found_.files.size() >= kMaxOwnFiles) {
      throw Refusal(fmt::format("Its code includes more than {} of its own files.", kMaxOwnFiles));
    }
    const std::string name = namesByPath_[path] = freeName(path);
    found_.files[name] = index_.textOf(path);
    index_.noteConversion(path, found_.repairs);
    toScan_.push_back(path);
  }

  // A flat name that is safe on a command line and that no other file has.
  std::string freeName(const std::string& path) const {
    static const Pattern unsafe(R"(^[-@.]|[\x00-\x1f"\\:])");
    const std::string base = unsafe.replace(baseName(path), "_");
    std::string name =
        base.substr(characterStart(base, base.size() - std::min<size_t>(base.size(), 100)));
    while (found_.files.contains(name) || assignment_.drivers.contains(name) ||
           assignment_.given.contains(name)) {
      name.insert(0, "_");
    }
    return name;
  }

  // The flat name of the file that an #include in the file at `from` means.
  std::string resolve(const Include& include, const std::string& from) {
    const std::string written = replaceAll(include.name, "\\", "/");
    const std::string loose = looseName(written);
    // An assignment's Time.hpp or String.h is not the C library's.
    static const Pattern ofCLibrary(R"(^(complex|ctype|math|signal|string|strings|time)\.h$)");
    if (!include.quoted && ofCLibrary.foundIn(written)) {
      return "";
    }
    if (std::string name = index_.kitNameFor(written); !name.empty()) {
      return name;
    }
    std::string path = (fs::path(folderOf(from)) / written).lexically_normal().string();
    if (!index_.upload().sources.contains(path)) {
      std::vector<Candidate> all;
      if (!loose.empty() && (include.quoted || !contains(written, "/"))) {
        all = index_.candidatesFor(baseName(written), nullptr);
      }
      std::erase_if(all, [&](const Candidate& each) { return !include.quoted && !each.exactName; });
      if (all.empty()) {
        return "";
      }
      const std::string folder = folderOf(from);
      const std::vector<Candidate> best = likeliest(all, &folder);
      if (const std::optional<std::string> problem = index_.obstacle(written, best)) {
        found_.addDoubt(*problem);
        return "";
      }
      path = best.front().path;
    }
    if (!namesByPath_.contains(path)) {
      take(path);
    }
    return namesByPath_[path];
  }

  // For a source whose #includes cannot be followed, as when a macro names the file.
  void takeHeadersBeside(const std::string& from) {
    for (const auto& [path, bytes] : index_.upload().sources) {
      if (folderOf(path) == folderOf(from) && !looseName(path).ends_with(".cpp") &&
          !namesByPath_.contains(path) && index_.kitNameFor(path).empty()) {
        take(path);
      }
    }
  }

  // Windows and macOS ignore the case of file names, and the submission is made flat.
  void repairIncludes(const std::string& name, const std::string& path) {
    Strings lines = split(found_.files[name], '\n');
    const std::string wholeCode = withoutComments(found_.files[name]);
    if (hidesItsIncludes(wholeCode)) {
      takeHeadersBeside(path);
    }
    const Strings code = split(wholeCode, '\n');
    for (size_t i = 0; i < lines.size(); i++) {
      const std::optional<Include> include = includeOnLine(code[i]);
      if (!include) {
        continue;
      }
      const std::string own = resolve(*include, path);
      // Other libraries do have capitals in their names, as in <X11/Xlib.h>.
      static const Pattern isLowerCase(R"((?i)^((boost|gtest|gmock|sys|bits)[/\\].*|[^/\\]*)$)");
      const bool keep = include->quoted || !isLowerCase.foundIn(include->name);
      const std::string meant = !own.empty() ? own
                                : keep       ? include->name
                                             : lowerCase(replaceAll(include->name, "\\", "/"));
      if (meant != include->name || (!own.empty() && !include->quoted)) {
        lines[i].replace(code[i].find_first_of("\"<"), include->name.size() + 2,
                         own.empty() ? "<" + meant + ">" : "\"" + meant + "\"");
      }
      if (meant != include->name && !hasItem(found_.otherSources, name)) {
        addOnce(found_.repairs, {Repair::Kind::Read, fmt::format("In {}, read #include {} as {}.",
                                                                 name, include->name, meant)});
      }
    }
    found_.files[name] = join(lines, "\n");
  }

  const SourceIndex& index_;
  const Assignment& assignment_;
  Files namesByPath_;
  Submission& found_;
  Strings toScan_;
};

}  // namespace

void addOwnFiles(const SourceIndex& index, const Assignment& assignment, const std::string& home,
                 const Files& namesByPath, Submission& submission) {
  OwnFiles own(index, assignment, namesByPath, submission);
  own.addOtherSources(home);
  own.followIncludes();
}

}  // namespace fenkit
