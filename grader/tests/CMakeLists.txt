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

add_library(tests_of_a_file OBJECT support/main.cpp)
target_link_libraries(tests_of_a_file PUBLIC GTest::gtest)

# Each FOLDER/NAME_test.cpp becomes the test FOLDER.NAME.
set(test_folders unit system)
if(TARGET classroom_core)
  list(APPEND test_folders classroom)
endif()
foreach(folder IN LISTS test_folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE tests_of_a_file test_support fenkit_engine)
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  add_dependencies(${folder}_tests fenkit obedient_program)
  foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/(.*)_test.cpp" "\\1" name "${source}")
    add_test(NAME ${folder}.${name} COMMAND ${folder}_tests /${name}_test.cpp)
  endforeach()
endforeach()

add_test(NAME verify COMMAND fenkit verify)
set_tests_properties(verify PROPERTIES COST 1000)

set(web "${CMAKE_CURRENT_SOURCE_DIR}/web")
add_test(NAME report.page COMMAND "${web}/run" "${web}/report.test.mjs")
add_test(NAME report.marking COMMAND "${web}/run" "${web}/marking.test.mjs")
if(TARGET classroom_core)
  target_link_libraries(classroom_tests PRIVATE classroom_core)
  add_test(NAME classroom.pages COMMAND "${web}/run" "${web}/classroom.test.mjs")
  add_test(NAME classroom.command COMMAND "${web}/run" "${web}/classroom_command.test.mjs")
  add_test(NAME classroom.network
           COMMAND "${web}/run-in-namespaces" "${web}/classroom_network.test.mjs")
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT
                     "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache;FENKIT=$<TARGET_FILE:fenkit>")

# The build joins sources into units. This target is never built: it gives each source its own entry
# in compile_commands.json.
set(all_sources "")
foreach(folder src tests/unit tests/system tests/classroom tests/support bench demo)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ../${folder}/*.cpp)
  list(APPEND all_sources ${sources})
endforeach()
add_library(for_editors OBJECT EXCLUDE_FROM_ALL ${all_sources})
target_include_directories(for_editors PRIVATE ../demo ../../client ../../solutions)
target_link_libraries(for_editors PRIVATE test_support)
target_compile_definitions(for_editors PRIVATE FENKIT_VERSION="" KIT_HOME="" BUILD_FOLDER="")
