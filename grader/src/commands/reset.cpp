#include <fmt/format.h>

#include <iostream>

#include "commands/student_folder.hpp"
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

// Returns what the copy's name has in addition. Intake reads no file whose name ends in .bak.
std::string keepCopyOf(const std::string& path) {
  std::string ending;
  for (int number = 1; ending.empty() || fs::exists(path + ending); number++) {
    ending = fmt::format(".{}.bak", number);
  }
  writeFileAtomically(path + ending, readFile(path));
  return ending;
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

  if (hasItem(loadAssignment(kitHome()).warmUpFiles, fs::path(name).filename().string())) {
    arguments.step = kWarmUps;
  }
  StudentFolder folder(arguments);
  const StudentFile& file = fileNamed(folder.assignment(), name);
  const fs::path path = folder.path() / file.name;
  const std::string shown = printable((folder.shown() / file.name).string());
  std::error_code error;
  if (contains(name, "/") && fs::exists(name) && !fs::equivalent(name, path, error)) {
    throw UsageError(fmt::format("{} is not {}. Name its folder with --dir.", name, shown));
  }
  if (!fs::exists(path)) {
    writeFileAtomically(path, file.stub);
    print(shown + " was missing. It is the stub again.\n");
  } else if (readFile(path) == file.stub) {
    print(shown + " is the stub already.\n");
  } else if (yes || agrees("Turn " + shown + " back into the stub? A copy is kept.")) {
    const std::string ending = keepCopyOf(path);
    writeFileAtomically(path, file.stub);
    print(fmt::format("{0} is the stub again. Your work is in {0}{1}.\n", shown, ending));
  } else {
    print("Nothing was changed.\n");
  }
  return 0;
}

}  // namespace fenkit
