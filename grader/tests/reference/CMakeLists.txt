# Tests of the reference and the stubs. They need none of the grader's libraries.
add_executable(real_positions_test real_positions_test.cpp)
target_include_directories(real_positions_test PRIVATE "${PROJECT_SOURCE_DIR}/client/tests")
target_link_libraries(real_positions_test PRIVATE reference_game GTest::gtest_main)
add_test(NAME reference.real_positions COMMAND real_positions_test)
set_tests_properties(reference.real_positions PROPERTIES
                     SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")

# The students' suites must fail on the stubs. The headers are the reference's, so the same
# objects serve.
add_submission(stubs "${PROJECT_SOURCE_DIR}/grader/assignment/stubs")
foreach(part exception game ascii_art)
  fenkit_warnings(stubs_${part})
endforeach()
set_target_properties(stubs_client PROPERTIES EXCLUDE_FROM_ALL ON)
foreach(step exception fields color castling en_passant board status client placement)
  if(TARGET ${step}_test_code AND NOT TARGET my_game)
    add_executable(${step}_on_stubs $<TARGET_OBJECTS:${step}_test_code>)
    target_link_libraries(${step}_on_stubs PRIVATE stubs_game test_main)
    set_target_properties(${step}_on_stubs PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/client/tests")
    add_test(NAME stubs_fail.${step} COMMAND ${step}_on_stubs)
    set_tests_properties(stubs_fail.${step} PROPERTIES PASS_REGULAR_EXPRESSION "FAILED TEST")
  endif()
endforeach()
