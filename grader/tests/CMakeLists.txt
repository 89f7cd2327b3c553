# unit/ needs no compiler at run time. system/ uses the real compiler, sandbox and program.
add_library(test_support OBJECT support/kits.cpp support/shell.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC fenkit_engine GTest::gtest)
target_compile_definitions(test_support PRIVATE KIT_HOME="${PROJECT_SOURCE_DIR}"
                           BUILD_FOLDER="${PROJECT_BINARY_DIR}")
set_target_properties(test_support PROPERTIES UNITY_BUILD ON)

# Each FOLDER/NAME_test.cpp becomes the test FOLDER.NAME. Its suite is NAME in CamelCase.
foreach(folder unit system)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests
                        PRIVATE test_support fenkit_engine fenkit_heavy GTest::gtest_main)
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_dependencies(${folder}_tests fenkit)
  foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/(.*)_test.cpp" "\\1" name "${source}")
    file(STRINGS "${source}" first REGEX "^TEST" LIMIT_COUNT 1)
    string(REGEX REPLACE "^TEST(_F|_P)?\\(([A-Za-z]+),.*" "\\2" suite "${first}")
    add_test(NAME ${folder}.${name} COMMAND ${folder}_tests
             "--gtest_filter=${suite}.*:*/${suite}.*")
  endforeach()
endforeach()

add_test(NAME verify COMMAND fenkit verify)
set_tests_properties(verify PROPERTIES COST 1000)

set(web "${CMAKE_CURRENT_SOURCE_DIR}/web")
add_test(NAME report.page COMMAND "${web}/run" "${web}/report.test.mjs")

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT
                     "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache;FENKIT=$<TARGET_FILE:fenkit>")

add_executable(real_positions_test reference/real_positions_test.cpp)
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
    target_link_libraries(${step}_on_stubs PRIVATE stubs_game GTest::gtest_main)
    add_test(NAME stubs_fail.${step} COMMAND ${step}_on_stubs)
    set_tests_properties(stubs_fail.${step} PROPERTIES PASS_REGULAR_EXPRESSION "FAILED TEST")
  endif()
endforeach()
