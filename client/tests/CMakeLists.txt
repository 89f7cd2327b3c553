# One program for each step, and one for Scanner. `ctest` runs them in this order.
set(EXTRA_CREDIT "" CACHE STRING "Extra credit to test as well: ascii-art;placement;own-tests")
set(WORK "" CACHE PATH "The folder to test, if not exercises/ (in the instructor's kit: solutions/)")

if(TARGET reference_game AND NOT WORK)
  set(work reference)
  set(WORK "${PROJECT_SOURCE_DIR}/solutions")
else()
  set(work my)
  if(NOT WORK)
    set(WORK "${PROJECT_SOURCE_DIR}/exercises")
  endif()
  include(runner/checks.cmake)
  add_submission(my "${WORK}" student_checks)
endif()
if(NOT BUILD_FENKIT)
  configure_file(runner/CTestCustom.cmake "${PROJECT_BINARY_DIR}" @ONLY)
  configure_file(runner/show_failure.cmake "${PROJECT_BINARY_DIR}" COPYONLY)
endif()

# In $<1:...>, so that Visual Studio and Xcode add no Debug/ to it.
set(test_folder "$<1:${CMAKE_CURRENT_BINARY_DIR}>")
add_library(test_main STATIC runner/test_main.cpp)
target_link_libraries(test_main PUBLIC GTest::gtest)

# Builds SOURCE as the program NAME_test, linked with LIBRARY, and runs it as the test NAME.
function(add_suite name source library)
  string(REPLACE "-" "_" program "${name}_test")
  add_library(${program}_code OBJECT "${source}")
  target_link_libraries(${program}_code PRIVATE ${library} GTest::gtest)
  target_compile_definitions(${program}_code PRIVATE
                             ASCII_ART_PROGRAM="./$<TARGET_FILE_NAME:${work}_ascii_art>")
  target_include_directories(${program}_code PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  add_executable(${program} $<TARGET_OBJECTS:${program}_code>)
  target_link_libraries(${program} PRIVATE ${library} test_main)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${test_folder}")

  get_property(earlier DIRECTORY PROPERTY TESTS)
  add_test(NAME ${name}
           COMMAND "${CMAKE_COMMAND}" -DSTEP=${name} "-DPROGRAM=$<TARGET_FILE:${program}>"
                   "-DWORK=${WORK}" "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
                   -P "${CMAKE_CURRENT_SOURCE_DIR}/runner/run_step.cmake")
  set_tests_properties(${name} PROPERTIES DEPENDS "${earlier}" SKIP_REGULAR_EXPRESSION "^Skipped")
endfunction()

include(runner/steps.cmake)
foreach(step IN LISTS steps)
  if(step STREQUAL "own-tests")
    add_suite(${step} "${WORK}/my_tests.cpp" ${work}_game)
  elseif(step STREQUAL "exception")
    add_suite(${step} "${suite_of_${step}}" ${work}_exception)
  elseif(suite_of_${step})
    add_suite(${step} "${suite_of_${step}}" ${work}_game)
  endif()
endforeach()
add_suite(scanner scanner_test.cpp ${work}_exception)

# What the suites read and start lies beside them, so that no path has to be compiled in.
foreach(text ascii_art_examples boards desired_output desired_stderr desired_stdout)
  configure_file(../${text}.txt . COPYONLY)
endforeach()
set_target_properties(${work}_ascii_art PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${test_folder}")
if("ascii-art" IN_LIST steps)
  add_dependencies(ascii_art_test ${work}_ascii_art)
endif()
