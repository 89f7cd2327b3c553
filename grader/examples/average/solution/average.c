#include <stdio.h>
#include <string.h>

int main(int argc, char* argv[]) {
  double sum = 0;
  int count = 0;
  double number;
  while (scanf("%lf", &number) == 1) {
    sum += number;
    count++;
  }
  if (count == 0) {
    printf("No numbers.\n");
    return 1;
  }
  const int wantsSum = argc > 1 && strcmp(argv[1], "--sum") == 0;
  printf("%.6f\n", wantsSum ? sum : sum / count);
  return 0;
}
