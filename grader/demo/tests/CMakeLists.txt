add_executable(demo_tests fault_test.cpp line_reader_test.cpp paste_test.cpp real_fens_test.cpp
                          regex_lab_test.cpp show_test.cpp walkthrough_test.cpp)
target_link_libraries(demo_tests PRIVATE demo_core GTest::gtest_main)
set_target_properties(demo_tests PROPERTIES UNITY_BUILD ON # GoogleTest's header is read once.
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
fenkit_warnings(demo_tests)

add_test(NAME demo.units COMMAND demo_tests --gtest_filter=-RealFens.*)
add_test(NAME demo.real_fens COMMAND demo_tests --gtest_filter=RealFens.*)
set_tests_properties(demo.real_fens PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")

set(web "${PROJECT_SOURCE_DIR}/grader/tests/web")
add_test(NAME demo.command COMMAND "${web}/run" "${web}/demo_command.test.mjs")
add_test(NAME demo.page COMMAND "${web}/run" "${web}/demo.test.mjs")
add_test(NAME demo.release COMMAND "${web}/run" "${web}/demo_release.test.mjs")
set_tests_properties(demo.command demo.page demo.release PROPERTIES
  ENVIRONMENT "FENKIT_DEMO=$<TARGET_FILE:fenkit-demo>" SKIP_RETURN_CODE 77 TIMEOUT 300)
