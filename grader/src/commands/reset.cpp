#include <fmt/format.h>

#include <iostream>

#include "commands/student_folder.hpp"
#include "commands/student_work.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

const StudentFile& fileNamed(const Assignment& assignment, const std::string& path) {
  Strings names;
  for (const StudentFile& file : assignment.files) {
    if (lowerCase(file.name) == lowerCase(fs::path(path).filename().string())) {
      return file;
    }
    names.push_back(file.name);
  }
  throw UsageError(
      fmt::format("There is no stub for {}. The files are {}.", path, joinWithAnd(names)));
}

bool agrees(const std::string& question) {
  std::cerr << question << " [y/N] " << std::flush;
  std::string answer;
  std::getline(std::cin, answer);
  throwIfInterrupted();
  return hasItem({"y", "yes"}, lowerCase(trim(answer)));
}

}  // namespace

int resetCommand(CommandLine& line) {
  StudentArguments arguments;
  std::string name;
  bool yes = false;
  line.add_option("FILE", name, "The file to turn back into its stub")->required();
  addFolderFlag(line, arguments);
  line.add_flag("-y,--yes", yes, "Do not ask first");
  line.read();

  const StudentFolder folder(arguments);
  const StudentFile& file = fileNamed(folder.assignment(), name);
  const fs::path path = folder.path() / file.name;
  std::error_code error;
  if (contains(name, "/") && fs::exists(name) && !fs::equivalent(name, path, error)) {
    throw UsageError(
        fmt::format("{} is not in {}. Name its folder with --dir.", name, folder.shown("")));
  }
  const std::string shown = printable(folder.shown(file.name));
  if (!fs::exists(path)) {
    resetToStub(folder.path(), file);
    print(shown + " was missing. It is the stub again.\n");
    return 0;
  }
  if (readFile(path) == file.stub) {
    print(shown + " is the stub already.\n");
    return 0;
  }
  if (!yes && !agrees("Turn " + shown + " back into the stub? A copy is kept.")) {
    print("Nothing was changed.\n");
    return 0;
  }
  const std::string copy = resetToStub(folder.path(), file).value_or(file.name);
  print(fmt::format("{} is the stub again. Your work is in {}.\n", shown,
                    printable(folder.shown(copy))));
  return 0;
}

}  // namespace fenkit
