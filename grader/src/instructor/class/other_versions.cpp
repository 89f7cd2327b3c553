#include "instructor/class/other_versions.hpp"

#include <fmt/format.h>

#include "intake/file_names.hpp"
#include "intake/source_index.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

constexpr size_t kMostVersionsMade = 4;
constexpr size_t kMostVersionsNamed = 20;

std::string looseStem(const std::string& path) {
  return fs::path(looseName(path)).stem();
}

// The last function that a source defines at the start of a line: "main", or "TEST".
std::string lastFunctionIn(const std::string& source) {
  static const Pattern definition(R"((?sm).*^(?=\w)[^\n(){};]*?\b(\w+)\([^;{}]*\{)");
  return definition.search(withoutCommentsOrLiterals(source)).value_or(Strings(2))[1];
}

// By its class, or where the file has none by its name or by what its stub defines.
bool couldStandFor(const std::string& path, const std::string& text, const StudentFile& file,
                   const Submission& graded) {
  const std::string className = fs::path(file.name).stem();
  if (definesConstructor(file.stub, className)) {
    return definesConstructor(text, className);
  }
  const std::string stem = looseStem(path);
  if (contains(stem, looseStem(file.name)) ||
      (stem.size() >= 3 && contains(looseStem(file.name), stem))) {
    return true;
  }
  if (sourceFingerprint(graded.files.at(file.name)) != sourceFingerprint(file.stub)) {
    return false;
  }
  const std::string function = lastFunctionIn(file.stub);
  return !function.empty() &&
         Pattern(R"(\b)" + function + R"(\s*\([^;{}]*\{)").foundIn(withoutCommentsOrLiterals(text));
}

// The same header may go with it: Game_fixed.hpp.
Upload withInPlace(const Upload& upload, const std::string& path, const std::string& name,
                   const Assignment& assignment) {
  Upload changed = upload;
  for (const StudentFile& file : assignment.files) {
    const fs::path other = fs::path(path).replace_extension(fs::path(file.name).extension());
    const std::string source = file.name == name ? path : other.string();
    if (looseStem(file.name) == looseStem(name) && upload.sources.contains(source)) {
      std::erase_if(changed.sources, [&](const auto& each) {
        return each.first == source || looseName(each.first) == looseName(file.name);
      });
      changed.sources[fs::path(source).replace_filename(file.name)] = upload.sources.at(source);
    }
  }
  const auto headerOf = [](const fs::path& source) {
    return '"' + source.stem().string() + ".hpp\"";
  };
  for (auto& [each, text] : changed.sources) {
    text = replaceAll(text, headerOf(path), headerOf(name));
  }
  return changed;
}

}  // namespace

std::vector<OtherVersion> otherVersionsIn(const Upload& upload, const Assignment& assignment,
                                          const Submission& graded) {
  const SourceIndex index(upload, assignment);
  // Intake rewrites #include lines, so they are left out of the comparison.
  const auto codeOf = [](const std::string& text) {
    static const Pattern include(R"((?m)^[ \t]*#[ \t]*include.*$)");
    return sourceFingerprint(include.replace(text, ""));
  };
  Strings paths = index.ownSources();
  for (const StudentFile& file : assignment.files) {
    const std::vector<Candidate> candidates = index.candidatesFor(file.name, &file.stub);
    for (const Candidate& candidate : candidates) {
      if (candidates.size() > 1 && upload.sources.contains(candidate.path)) {
        paths.push_back(candidate.path);
      }
    }
  }
  std::erase_if(paths, isInSideFolder);

  std::vector<OtherVersion> versions;
  for (const std::string& path : paths) {
    const std::string text = index.textOf(path);
    const std::string kitName = index.kitNameFor(path);
    const auto file = std::ranges::find_if(assignment.files, [&](const StudentFile& each) {
      return kitName.empty() ? isSourceName(each.name) && couldStandFor(path, text, each, graded)
                             : each.name == kitName;
    });
    if (file == assignment.files.end() || codeOf(text) == codeOf(graded.files.at(file->name)) ||
        codeOf(text) == codeOf(file->stub)) {
      continue;
    }
    OtherVersion& version = versions.emplace_back(OtherVersion{path, file->name, std::nullopt});
    try {
      if (versions.size() <= kMostVersionsMade) {
        version.submission =
            findSubmission(withInPlace(upload, path, file->name, assignment), assignment);
      }
    } catch (const std::runtime_error&) {
      version.submission.reset();  // It is named all the same.
    }
    if (versions.size() == kMostVersionsNamed) {
      break;
    }
  }
  return versions;
}

Strings noteOtherVersions(const Upload& upload, const Assignment& assignment,
                          const Submission& graded, Record& record,
                          const std::function<Record(const Submission&)>& grade) {
  if (!hasBeenGraded(record.status)) {
    return {};
  }
  Strings worthALook;
  for (const OtherVersion& version : otherVersionsIn(upload, assignment, graded)) {
    const bool isRequired = assignment.file(version.name)->required;
    bool mayBeBetter = isRequired && record.score < record.maxScore;
    std::string note = fmt::format(", which could be another {}.", version.name);
    const bool isTried = version.submission && (mayBeBetter || !isRequired);
    if (const Record other = isTried ? grade(*version.submission) : Record();
        isTried && hasBeenGraded(other.status)) {
      mayBeBetter =
          std::pair(other.score, other.extraCredit) > std::pair(record.score, record.extraCredit);
      const std::string extra = other.extraCredit == record.extraCredit
                                    ? ""
                                    : fmt::format(", and {} for extra credit", other.extraCredit);
      note = mayBeBetter || isRequired
                 ? fmt::format(". As {}, it would get {}/{}{}.", version.name, other.score,
                               other.maxScore, extra)
                 : fmt::format(". As {}, it would add nothing.", version.name);
    }
    record.repairs.push_back("Did not grade " + version.path + note);
    if (mayBeBetter) {
      worthALook.push_back(record.repairs.back());
    }
  }
  return worthALook;
}

}  // namespace fenkit
