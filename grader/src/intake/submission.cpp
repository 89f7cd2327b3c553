#include "intake/submission.hpp"

#include <fmt/core.h>

#include <set>

#include "intake/file_choice.hpp"
#include "intake/file_names.hpp"
#include "support/source_text.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxSpareSources = 20;
constexpr size_t kMaxOwnFiles = 200;
constexpr size_t kMaxCandidates = 200;

std::string cleanSource(std::string_view bytes) {
  std::string text = withLineFeeds(decodeText(bytes).text);
  if (text.ends_with('\x1a')) {
    text.pop_back();  // The end-of-file mark of DOS editors.
  }
  return text;
}

class SubmissionFinder {
 public:
  SubmissionFinder(const Upload& upload, const Assignment& assignment)
      : upload_(upload), assignment_(assignment) {
    const Strings kitFolders = foldersOfTheKit();
    Strings paths = upload.oversized;
    for (const auto& [path, bytes] : upload.sources) {
      paths.push_back(path);
    }
    for (const std::string& path : paths) {
      if (std::none_of(kitFolders.begin(), kitFolders.end(),
                       [&](const std::string& folder) { return isBelow(path, folder); })) {
        pathsByLooseName_[looseName(path)].push_back(path);
      }
    }
    for (const auto& [name, text] : assignment.given) {
      kitNames_[looseName(name)] = name;
    }
    for (const StudentFile& file : assignment.files) {
      kitNames_[looseName(file.name)] = file.name;
    }
    found_.repairs = upload.repairs;
  }

  Submission find() {
    for (const StudentFile& file : assignment_.files) {
      chooseFile(file);
    }
    if (!home_) {
      reportNothingFound();
    }
    if (!home_->empty()) {
      repair("Found the work in " + *home_ + "/.");
    }
    for (const std::string& problem : upload_.unreadable) {
      repair(problem);
    }
    for (const StudentFile& file : assignment_.files) {
      standInIfMissing(file);
    }
    addSpareSources();
    while (!toScan_.empty()) {
      const auto [name, path] = toScan_.back();
      toScan_.pop_back();
      repairIncludes(name, path);
    }
    reportIgnoredCopies();
    return std::move(found_);
  }

 private:
  // In a whole handout or repository, these hold sources that are not the student's.
  Strings foldersOfTheKit() const {
    static const Pattern marker("^(.*/)?(?:(exercises)/[^/]+|grader/assignment/.+)$");
    Strings folders = hasItem(upload_.others, "hidden.toml") ? Strings{"styles"} : Strings{};
    for (const auto& [path, bytes] : upload_.sources) {
      if (const std::optional<Strings> parts = marker.search(path)) {
        addOnce(folders, (*parts)[1] + "grader");
        if (!(*parts)[2].empty()) {
          addOnce(folders, (*parts)[1] + "solutions");
          addOnce(folders, (*parts)[1] + "client/tests");
          addOnce(folders, (*parts)[1] + "client/demo");
        }
      }
    }
    return folders;
  }

  void repair(const std::string& sentence) { addOnce(found_.repairs, sentence); }

  std::vector<Candidate> candidatesFor(const std::string& name, const std::string* stub) {
    const Strings& paths = pathsByLooseName_[looseName(name)];
    if (paths.size() > kMaxCandidates) {
      throw Refusal(fmt::format("More than {} files could be {}.", kMaxCandidates, name));
    }
    std::vector<Candidate> candidates;
    for (const std::string& path : paths) {
      const auto source = upload_.sources.find(path);
      const std::string text = source == upload_.sources.end() ? "" : cleanSource(source->second);
      candidates.push_back({path, text, baseName(path) == name, stub != nullptr && text == *stub});
    }
    return candidates;
  }

  // Why the choice cannot be used, or nothing.
  std::optional<std::string> obstacle(const std::string& name,
                                      const std::vector<Candidate>& best) const {
    Strings paths;
    for (const Candidate& each : best) {
      paths.push_back(each.path);
    }
    if (best.size() > 1) {
      return fmt::format("{} could each be {}, and they differ. Hand in only one of them.",
                         firstFew(paths), name);
    }
    if (hasItem(upload_.oversized, paths[0])) {
      return fmt::format("{} is larger than {} MB.", paths[0], kMaxSourceBytes >> 20U);
    }
    return std::nullopt;
  }

  void chooseFile(const StudentFile& file) {
    const std::vector<Candidate> all = candidatesFor(file.name, &file.stub);
    if (all.empty()) {
      return;
    }
    const std::vector<Candidate> best = likeliest(all, home_ ? &*home_ : nullptr);
    if (const std::optional<std::string> problem = obstacle(file.name, best)) {
      if (file.required) {
        throw Refusal(*problem);
      }
      repair(fmt::format("Left out {}: {}", file.name, *problem));
      return;
    }
    const Candidate& chosen = best.front();
    if (!home_ && file.required) {
      home_ = folderOf(chosen.path);
    }
    if (!chosen.exactName || (home_ && folderOf(chosen.path) != *home_)) {
      const bool atHome = home_ && folderOf(chosen.path) == *home_;
      repair(
          fmt::format("Read {} as {}.", atHome ? baseName(chosen.path) : chosen.path, file.name));
    }
    Strings passedOver;
    for (const Candidate& other : all) {
      // A deeper copy loses to the top folder by rule. Any other deserves a human's look.
      const bool deeper = isBelow(folderOf(other.path), folderOf(chosen.path)) &&
                          folderOf(other.path) != folderOf(chosen.path);
      if (!other.untouched && other.text != chosen.text && (!deeper || chosen.untouched)) {
        passedOver.push_back(other.path);
      }
    }
    if (!passedOver.empty()) {
      repair(fmt::format("Graded {}, not the different {}.", chosen.path, firstFew(passedOver)));
    }
    take(file.name, chosen);
  }

  void take(const std::string& name, const Candidate& source) {
    if (found_.files.size() >= kMaxOwnFiles) {
      throw Refusal(fmt::format("Its code includes more than {} of its own files.", kMaxOwnFiles));
    }
    if (decodeText(upload_.sources.at(source.path)).encoding.starts_with("UTF-16")) {
      repair("Converted " + baseName(source.path) + " from UTF-16.");
    }
    found_.files[name] = source.text;
    namesByPath_[source.path] = name;
    toScan_.emplace_back(name, source.path);
  }

  [[noreturn]] void reportNothingFound() const {
    if (!upload_.unreadable.empty()) {
      throw Refusal(upload_.unreadable.front());
    }
    Strings wanted;
    for (const StudentFile& file : assignment_.files) {
      if (file.required) {
        wanted.push_back(file.name);
      }
    }
    Strings present = upload_.others;
    for (const auto& [path, bytes] : upload_.sources) {
      present.push_back(path);
    }
    const auto javaEnd =
        std::stable_partition(present.begin(), present.end(),
                              [](const std::string& path) { return path.ends_with(".java"); });
    throw NoFiles(
        fmt::format("Found none of {}. {}{}", joinWithAnd(wanted),
                    present.empty() ? "There are no files at all."
                                    : "Found only " + firstFew(present) + ".",
                    javaEnd != present.begin() ? " This assignment is in C++, not Java." : "") +
        (upload_.repairs.empty() ? "" : " " + upload_.repairs.front()));
  }

  void standInIfMissing(const StudentFile& file) {
    if (found_.files.contains(file.name)) {
      return;
    }
    const std::string headerName = fs::path(file.name).replace_extension(".hpp").string();
    const StudentFile* header = assignment_.file(headerName);
    const bool headerOnly =
        header != nullptr && header != &file && found_.files.contains(headerName) &&
        sourceFingerprint(found_.files[headerName]) != sourceFingerprint(header->stub);
    found_.files[file.name] = headerOnly ? "" : file.stub;
    if (headerOnly) {
      repair(fmt::format("There is no {}: took {} to hold its code.", file.name, headerName));
    } else if (file.required) {
      repair(fmt::format("There is no {}: the stub stands in.", file.name));
    }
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

  // Sources that sit beside another copy of the work belong to that copy.
  void addSpareSources() {
    std::set<std::string> otherCopies;
    for (const StudentFile& file : assignment_.files) {
      for (const std::string& path : pathsByLooseName_[looseName(file.name)]) {
        if (file.required && !namesByPath_.contains(path) && folderOf(path) != *home_) {
          otherCopies.insert(folderOf(path));
        }
      }
    }
    Strings paths;
    for (const auto& [loose, sameName] : pathsByLooseName_) {
      for (const std::string& path : sameName) {
        if (loose.ends_with(".cpp") && !kitNames_.contains(loose) &&
            upload_.sources.contains(path) && !otherCopies.contains(folderOf(path)) &&
            (folderOf(path) == *home_ || !isInSideFolder(path))) {
          paths.push_back(path);
        }
      }
    }
    std::stable_partition(paths.begin(), paths.end(),
                          [&](const std::string& path) { return folderOf(path) == *home_; });
    paths.resize(std::min(paths.size(), kMaxSpareSources));
    for (const std::string& path : paths) {
      found_.spareSources.push_back(freeName(path));
      take(found_.spareSources.back(), {path, cleanSource(upload_.sources.at(path)), true, false});
    }
  }

  // The flat name of the file that an #include in the file at `from` means.
  std::string resolve(const Include& include, const std::string& from) {
    const std::string written = replaceAll(include.name, "\\", "/");
    const std::string loose = looseName(written);
    if (kitNames_.contains(loose)) {
      return kitNames_[loose];
    }
    std::string path = (fs::path(folderOf(from)) / written).lexically_normal().string();
    if (!upload_.sources.contains(path)) {
      std::vector<Candidate> all;
      if (!loose.empty() && (include.quoted || !contains(written, "/"))) {
        all = candidatesFor(baseName(written), nullptr);
      }
      std::erase_if(all, [&](const Candidate& each) { return !include.quoted && !each.exactName; });
      if (all.empty()) {
        return "";
      }
      const std::string folder = folderOf(from);
      const std::vector<Candidate> best = likeliest(all, &folder);
      if (const std::optional<std::string> problem = obstacle(written, best)) {
        repair(*problem);
        return "";
      }
      path = best.front().path;
    }
    if (!namesByPath_.contains(path)) {
      take(freeName(path), {path, cleanSource(upload_.sources.at(path)), true, false});
    }
    return namesByPath_[path];
  }

  // Windows and macOS ignore the case of file names, and the submission is made flat.
  void repairIncludes(const std::string& name, const std::string& path) {
    Strings lines = split(found_.files[name], '\n');
    const Strings code = split(withoutComments(found_.files[name]), '\n');
    for (size_t i = 0; i < lines.size(); i++) {
      const std::optional<Include> include = includeOnLine(code[i]);
      if (!include) {
        continue;
      }
      const std::string own = resolve(*include, path);
      const bool keep = include->name.starts_with('/') || include->quoted;
      const std::string meant = !own.empty() ? own
                                : keep       ? include->name
                                             : lowerCase(replaceAll(include->name, "\\", "/"));
      if (meant != include->name || (!own.empty() && !include->quoted)) {
        lines[i].replace(code[i].find_first_of("\"<"), include->name.size() + 2,
                         own.empty() ? "<" + meant + ">" : "\"" + meant + "\"");
      }
      if (meant != include->name && !hasItem(found_.spareSources, name)) {
        repair(fmt::format("In {}, read #include {} as {}.", name, include->name, meant));
      }
    }
    found_.files[name] = join(lines, "\n");
  }

  void reportIgnoredCopies() {
    for (const auto& [name, text] : assignment_.given) {
      for (const Candidate& copy : candidatesFor(name, &text)) {
        if (!copy.untouched) {
          repair(fmt::format("Ignored {}: the given {} is used.", copy.path, name));
        }
      }
    }
  }

  const Upload& upload_;
  const Assignment& assignment_;
  std::map<std::string, Strings> pathsByLooseName_;
  std::map<std::string, std::string> kitNames_;  // By loose name.
  std::map<std::string, std::string> namesByPath_;
  std::vector<std::pair<std::string, std::string>> toScan_;  // Name and path.
  std::optional<std::string> home_;
  Submission found_;
};

}  // namespace

Submission findSubmission(const Upload& upload, const Assignment& assignment) {
  return SubmissionFinder(upload, assignment).find();
}

}  // namespace fenkit
