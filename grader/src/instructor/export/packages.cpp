#include "instructor/export/packages.hpp"

#include "assignment/table.hpp"
#include "instructor/authoring/assignment_page.hpp"
#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/places.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// grader/packaging/handout.toml says what an entry is. Links and hidden files fit no star.
Files filesFor(const fs::path& root, const std::string& entry) {
  const size_t star = entry.find("/*");
  if (star == std::string::npos) {
    return fs::exists(root / entry) ? Files{{entry, readFile(root / entry)}} : Files{};
  }
  const std::string folder = entry.substr(0, star + 1);
  const std::string ending = entry.substr(entry.rfind('*') + 1);
  Files files;
  std::error_code error;
  for (fs::recursive_directory_iterator file(root / folder, error); file != fs::end(file); ++file) {
    const std::string name = file->path().filename().string();
    if (name.starts_with('.') || !contains(entry, "**")) {
      file.disable_recursion_pending();
    }
    if (!file->is_symlink() && file->is_regular_file() && !name.starts_with('.') &&
        name.ends_with(ending)) {
      files[file->path().lexically_relative(root)] = readFile(file->path());
    }
  }
  return files;
}

Files allowedFiles(const std::string& listName, const std::string& part, const fs::path& root) {
  const std::string path = "grader/packaging/" + listName;
  const Table whole = Table::parse(readFile(fenkitRoot() / path), path);
  whole.allowOnly({"fenkit", "source", "assignment"});
  const Table list = whole.table(part);
  list.allowOnly({"files", "without", "top"});
  Files files;
  for (const std::string& entry : list.texts("files")) {
    Files found = filesFor(root, entry);
    if (found.empty() && part != "assignment") {
      throw GraderFault(root.string() + " has no " + entry + ".");
    }
    files.merge(found);
  }
  for (const std::string& folder : list.texts("without")) {
    std::erase_if(files, [&](const auto& file) { return file.first.starts_with(folder); });
  }
  for (const std::string& folder : list.texts("top")) {
    files.merge(readFolder(root / folder));
  }
  return files;
}

Files ownFiles(const std::string& listName, const Assignment& assignment) {
  Files files = allowedFiles(listName, "assignment", assignment.home);
  for (const std::string& path : assignment.ownPaths) {
    files[path] = readFile(assignment.home / path);
  }
  for (const Step& step : assignment.steps) {
    files.merge(step.suite.empty() ? Files{} : filesFor(assignment.home, step.suite));
  }
  return files;
}

// It lies beside the program until that is installed.
fs::path fileFromBuild(const std::string& name) {
  return fs::exists(programFolder() / name) ? programFolder() / name : fenkitRoot() / name;
}

// fenkit's own files, with `program` ready to run.
Files fenkitFiles(const std::string& listName, const std::string& program) {
  constexpr time_t kSameEachTime = 946'728'000;  // So that a new export causes no new build.
  Files files = allowedFiles(listName, "fenkit", fenkitRoot());
  files["grader/bin/fenkit"] = readFile(fileFromBuild(program));
  files["grader/bin/fenkit-home"] = "../..";
  files["grader/bin/NOTICES.txt"] = readFile(fileFromBuild("NOTICES.txt"));
  files["grader/bin/source.zip"] =
      makeZip(allowedFiles(listName, "source", fenkitRoot()), kSameEachTime);
  return files;
}

bool isHandout(const fs::path& folder) {
  return fs::exists(folder / "grader/assignment/assignment.toml") &&
         !fs::exists(folder / "solutions");
}

}  // namespace

Files publicFiles(const Assignment& assignment) {
  return ownFiles("handout.toml", assignment);
}

Files handoutFiles(const Assignment& assignment) {
  Files files = publicFiles(assignment);
  for (const auto& [name, bytes] : files) {
    if (fs::path(name).lexically_normal().string().starts_with("solutions/") ||
        !isWithin((assignment.home / name).lexically_normal(), assignment.home)) {
      throw GraderFault("Students need " + name +
                        ", so it must be in the kit, outside solutions/.");
    }
  }
  if (const auto page = files.find(kAssignmentPage); page != files.end()) {
    page->second = withPoints(plainText(page->second), assignment);
  }
  // From their pristine copies: someone may have been working in exercises/.
  for (const StudentFile& file : assignment.files) {
    files["exercises/" + file.name] = file.stub;
  }
  if (!assignment.warmUpFiles.empty()) {
    const Assignment warmUps = loadAssignment(assignment.home, kWarmUps);
    files.merge(filesFor(assignment.home, "grader/assignment/practice/**"));
    for (const StudentFile& file : warmUps.files) {
      files["exercises/practice/" + file.name] = file.stub;
    }
  }
  Files common = fenkitFiles("handout.toml", "fenkit-student");
  common["README.md"] = replaceAll(common["README.md"], "{title}", assignment.title);
  files.merge(common);
  return files;
}

Files gradescopeFiles(const Assignment& assignment) {
  Files all = ownFiles("gradescope.toml", assignment);
  all.merge(fenkitFiles("gradescope.toml", "fenkit"));
  Files files;
  for (auto& [name, bytes] : all) {
    files[name == "setup.sh" || name == "run_autograder" ? name : "kit/" + name] = std::move(bytes);
  }
  return files;
}

void requireRoomForHandout(const fs::path& folder, bool force) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw UsageError(folder.string() + " is a file, not a folder.");
  }
  const bool occupied = fs::exists(folder) && !fs::is_empty(folder);
  if (occupied && !isHandout(folder)) {
    throw UsageError(folder.string() + " is not empty, and is not a handout. Name a new folder.");
  }
  if (occupied && !force) {
    throw UsageError(folder.string() +
                     " holds a handout, perhaps with work in it. Add --force to "
                     "overwrite its files.");
  }
}

void publishFolder(const fs::path& folder, const Files& files, bool force) {
  fs::path target = fs::weakly_canonical(fs::absolute(folder));
  target = target.has_filename() ? target : target.parent_path();
  requireRoomForHandout(target, force);
  std::error_code ignored;
  fs::create_directories(target.parent_path(), ignored);
  const bool isNew = !fs::exists(target);
  const TempFolder staging(isNew ? target.parent_path() : target, ".fenkit-export-");
  const fs::path draft = staging.path() / "draft";
  for (const auto& [name, bytes] : files) {
    writeFile(draft / name, bytes);
    if (isProgram(bytes)) {
      using fs::perms;
      fs::permissions(draft / name, perms::owner_exec | perms::group_exec | perms::others_exec,
                      fs::perm_options::add);
    }
  }
  if (isNew) {
    fs::rename(draft, target);
    return;
  }
  // File by file, so that the folder's .git and whatever else is in it stay.
  for (const auto& [name, bytes] : files) {
    fs::create_directories((target / name).parent_path());
    fs::rename(draft / name, target / name);
  }
}

}  // namespace fenkit
