# One program for each step, and one for Scanner. `ctest` runs them all.
set(EXTRA_CREDIT "" CACHE STRING "Extra credit to test as well: ascii-art;placement;own-tests")
set(WORK "" CACHE PATH "The folder to test, if not exercises/ (in the instructor's kit: solutions/)")

set(steps exception fields color castling en-passant board status client ${EXTRA_CREDIT})
if(TARGET reference_game AND NOT WORK)
  set(work reference)
  set(WORK "${PROJECT_SOURCE_DIR}/solutions")
else()
  set(work my)
  if(NOT WORK)
    set(WORK "${PROJECT_SOURCE_DIR}/exercises")
  endif()
  add_submission(my "${WORK}")
endif()

# Builds SOURCE as the program NAME_test, linked with LIBRARY, and runs it as the test NAME.
function(add_suite name source library)
  string(REPLACE "-" "_" program "${name}_test")
  add_library(${program}_code OBJECT "${source}")
  target_link_libraries(${program}_code PRIVATE ${library} GTest::gtest)
  target_compile_definitions(${program}_code PRIVATE
                             CLIENT_FOLDER="${PROJECT_SOURCE_DIR}/client/"
                             ASCII_ART_PROGRAM="$<TARGET_FILE:${work}_ascii_art>")
  target_include_directories(${program}_code PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  add_executable(${program} $<TARGET_OBJECTS:${program}_code>)
  target_link_libraries(${program} PRIVATE ${library} GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${program})
  # A program that calls exit(0) half way has not passed.
  set_tests_properties(${name} PROPERTIES TIMEOUT 30
                       PASS_REGULAR_EXPRESSION "\\[  PASSED  \\]" FAIL_REGULAR_EXPRESSION "FAILED")
endfunction()

foreach(step IN LISTS steps)
  string(REPLACE "-" "_" file "${step}_test.cpp")
  if(step STREQUAL "own-tests")
    add_suite(${step} "${WORK}/my_tests.cpp" ${work}_game)
  elseif(step STREQUAL "exception")
    add_suite(${step} ${file} ${work}_exception)
  elseif(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
    add_suite(${step} ${file} ${work}_game)
  else()
    message(FATAL_ERROR "EXTRA_CREDIT takes ascii-art, placement and own-tests, not ${step}.")
  endif()
endforeach()
if("ascii-art" IN_LIST steps)
  add_dependencies(ascii_art_test ${work}_ascii_art)
endif()
add_suite(scanner scanner_test.cpp ${work}_exception)
