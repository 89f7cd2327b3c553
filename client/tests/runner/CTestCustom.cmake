# ctest reads a copy of this in the build folder. With it, ctest ends on the first failure.
set(ENV{FIRST_FAILURE_FILE} "${CMAKE_CURRENT_LIST_DIR}/first-failure.txt")
set(CTEST_CUSTOM_PRE_TEST "\"@CMAKE_COMMAND@\" -E rm -f first-failure.txt")
set(CTEST_CUSTOM_POST_TEST "\"@CMAKE_COMMAND@\" -P show_failure.cmake")
