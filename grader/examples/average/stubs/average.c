#include <stdio.h>

int main(void) {
  // TODO(output): Read the numbers with scanf, and print their average.
  // TODO(errors): Say so if there are none.
  return 0;
}
