#include "commands/command_line.hpp"

int main(int argc, char* argv[]) {
  return fenkit::runCommandLine(argc, argv);
}
