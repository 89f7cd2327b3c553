#include "instructor/export/packages.hpp"

#include "assignment/table.hpp"
#include "support/errors.hpp"

namespace fenkit {
namespace {

// An entry is a file, or FOLDER/*ENDING for the files directly in that folder.
Files filesFor(const fs::path& home, const std::string& entry) {
  const size_t star = entry.find("/*");
  if (star == std::string::npos) {
    return {{entry, readFile(home / entry)}};
  }
  Files files;
  std::error_code error;
  for (const auto& file : fs::directory_iterator(home / entry.substr(0, star), error)) {
    const std::string name = file.path().filename().string();
    if (!file.is_symlink() && file.is_regular_file() && !name.starts_with('.') &&
        name.ends_with(entry.substr(star + 2))) {
      files[entry.substr(0, star + 1) + name] = readFile(file.path());
    }
  }
  if (files.empty()) {
    throw GraderFault("The kit has no " + entry + ".");
  }
  return files;
}

Files allowedFiles(const Assignment& assignment, const std::string& listName) {
  const std::string path = "grader/packaging/" + listName;
  const Table list = Table::parse(readFile(assignment.home / path), path);
  list.allowOnly({"files", "folders", "renamed"});
  Files files;
  for (const std::string& entry : list.texts("files")) {
    files.merge(filesFor(assignment.home, entry));
  }
  for (const std::string& folder : list.texts("folders")) {
    for (auto& [name, bytes] : readFolder(assignment.home / folder)) {
      files[fs::path(folder) / name] = std::move(bytes);
    }
  }
  for (const Strings& row : list.rows("renamed")) {
    if (row.size() != 2) {
      list.fail("each row of `renamed` is a file and its new name");
    }
    files[row[1]] = readFile(assignment.home / row[0]);
  }
  return files;
}

bool isHandout(const fs::path& folder) {
  return fs::exists(folder / "grader/assignment/assignment.toml") &&
         !fs::exists(folder / "solutions");
}

}  // namespace

// The stubs are taken from their pristine copies: someone may have been working in exercises/.
Files handoutFiles(const Assignment& assignment) {
  Files files = allowedFiles(assignment, "handout.toml");
  for (const StudentFile& file : assignment.files) {
    files["exercises/" + file.name] = file.stub;
  }
  return files;
}

Files gradescopeFiles(const Assignment& assignment) {
  Files files;
  for (auto& [name, bytes] : allowedFiles(assignment, "gradescope.toml")) {
    files[name == "setup.sh" || name == "run_autograder" ? name : "kit/" + name] = std::move(bytes);
  }
  return files;
}

void publishFolder(const fs::path& folder, const Files& files, bool force) {
  fs::path target = fs::weakly_canonical(fs::absolute(folder));
  target = target.has_filename() ? target : target.parent_path();
  if (fs::exists(target) && !fs::is_directory(target)) {
    throw UsageError(folder.string() + " is a file, not a folder.");
  }
  const bool occupied = fs::exists(target) && !fs::is_empty(target);
  if (occupied && !isHandout(target)) {
    throw UsageError(folder.string() + " is not empty, and is not a handout. Name a new folder.");
  }
  if (occupied && !force) {
    throw UsageError(folder.string() +
                     " holds a handout, perhaps with work in it. Add --force to "
                     "overwrite its files.");
  }
  std::error_code ignored;
  fs::create_directories(target.parent_path(), ignored);
  const bool isNew = !fs::exists(target);
  const TempFolder staging(isNew ? target.parent_path() : target, ".fenkit-export-");
  const fs::path draft = staging.path() / "draft";
  for (const auto& [name, bytes] : files) {
    writeFile(draft / name, bytes);
    if (bytes.starts_with("#!")) {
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
