# unit/ needs no compiler at run time. system/ uses the real compiler, sandbox and program.
add_library(test_support OBJECT support/kits.cpp support/shell.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC fenkit_engine GTest::gtest)
target_compile_definitions(test_support PRIVATE KIT_HOME="${PROJECT_SOURCE_DIR}"
                           BUILD_FOLDER="${PROJECT_BINARY_DIR}")
set_target_properties(test_support PROPERTIES UNITY_BUILD ON)

add_executable(obedient_program support/obedient_program.cpp ../cpp/harness/harness.cpp)
target_include_directories(obedient_program PRIVATE ../cpp/harness)
target_link_libraries(obedient_program PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(obedient_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
fenkit_warnings(obedient_program)

# Each FOLDER/NAME_test.cpp becomes the test FOLDER.NAME. Its suite is NAME in CamelCase.
set(test_folders unit system)
if(TARGET classroom_core)
  list(APPEND test_folders classroom)
endif()
foreach(folder IN LISTS test_folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests
                        PRIVATE test_support fenkit_engine GTest::gtest_main)
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  add_dependencies(${folder}_tests fenkit obedient_program)
  foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/(.*)_test.cpp" "\\1" name "${source}")
    file(STRINGS "${source}" first REGEX "^TEST" LIMIT_COUNT 1)
    string(REGEX REPLACE "^TEST(_F|_P)?\\(([A-Za-z]+),.*" "\\2" suite "${first}")
    add_test(NAME ${folder}.${name} COMMAND ${folder}_tests
             "--gtest_filter=${suite}.*:*/${suite}.*")
    # It wins over a failure, so the pattern must rule one out.
    set_tests_properties(${folder}.${name} PROPERTIES SKIP_REGULAR_EXPRESSION
                         "\\[  SKIPPED \\] [0-9]+ tests?, listed below:\n(\\[  SKIPPED \\][^\n]*\n)+$")
  endforeach()
endforeach()

add_test(NAME verify COMMAND fenkit verify)
set_tests_properties(verify PROPERTIES COST 1000)

set(web "${CMAKE_CURRENT_SOURCE_DIR}/web")
add_test(NAME report.page COMMAND "${web}/run" "${web}/report.test.mjs")
if(TARGET classroom_core)
  target_link_libraries(classroom_tests PRIVATE classroom_core)
  add_test(NAME classroom.pages COMMAND "${web}/run" "${web}/classroom.test.mjs")
  add_test(NAME classroom.command COMMAND "${web}/run" "${web}/classroom_command.test.mjs")
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT
                     "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache;FENKIT=$<TARGET_FILE:fenkit>")
