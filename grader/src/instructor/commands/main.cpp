#include "instructor/commands/command_list.hpp"

int main(int argc, char* argv[]) {
  return fenkit::runCommand({argv + 1, argv + argc}, fenkit::instructorCommands());
}
