// Extra credit: a whole program that draws a board between bars.
#include <iostream>
#include <string>

// argv[0] is the program's name. If argc is more than 1, argv[1] is the first argument.
int main(int argc, char* argv[]) {
  // TODO(ascii-art): Take a FEN from the first argument or, with none, from a line of std::cin.
  //   Print its first field one rank a line: "2r5" becomes "| | |r| | | | | |"
  (void)argc;  // Delete these two lines: they only stop warnings about unused parameters.
  (void)argv;
  return 0;
}
