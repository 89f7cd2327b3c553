#include "commands/commands.hpp"

int main(int argc, char* argv[]) {
  return fenkit::runAsMain([&] { return fenkit::runCommandLine(argc, argv); });
}
