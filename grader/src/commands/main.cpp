// The program that a handout carries: the students' commands alone.
#include "commands/dispatch.hpp"

int main(int argc, char* argv[]) {
  return fenkit::runCommand({argv + 1, argv + argc}, {});
}
