if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(STATUS "fenkit is for Linux and WSL, so it is left out. The GoogleTest suites still work.")
  return()
endif()

include(scripts/libraries.cmake)
if(missing_libraries)
  list(JOIN missing_libraries ", " missing_libraries)
  message(STATUS "fenkit is left out: it needs ${missing_libraries}. "
                 "The GoogleTest suites still work.")
  return()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Each folder of src/ includes only those before it. A handout has just the student's.
set(folders support assignment sandbox intake build run judge grade mend report inspect commands
            instructor/sheet instructor/policy instructor/lms instructor/gradebook instructor/class
            instructor/authoring instructor/export instructor/verify instructor/classroom
            instructor/commands)

# Each of these holds a heavy header. They start first, while the common header is precompiled.
add_library(fenkit_heavy OBJECT src/commands/command_line.cpp src/support/json.cpp ${toml_reader})
add_library(fenkit_engine OBJECT)
list(REMOVE_ITEM folders instructor/classroom) # It has a CMakeLists.txt of its own.
foreach(folder IN LISTS folders)
  files_in(sources src/${folder} *.cpp)
  list(FILTER sources EXCLUDE REGEX "/(command_line|json|toml_11|toml_plusplus|main)\\.cpp$")
  string(MAKE_C_IDENTIFIER ${folder} group)
  # Each unit compiles the same library templates again, so a build for use has fewer of them.
  if(NOT BUILD_TESTING)
    string(REGEX REPLACE "^(support|assignment|sandbox|intake|build)$" first group ${group})
    string(REGEX REPLACE "^(run|judge|grade|report|inspect|commands)$" second group ${group})
    string(REGEX REPLACE "^instructor_(sheet|policy|lms|gradebook)$" third group ${group})
    string(REGEX REPLACE "^instructor_(authoring|export|verify|commands)$" fourth group ${group})
  endif()
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  target_sources(fenkit_engine PRIVATE ${sources})
endforeach()

# A student waits for the first build. -Og compiles as fast as no optimisation, and runs faster.
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(fenkit_engine PRIVATE -Og)
endif()
set_target_properties(fenkit_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_precompile_headers(fenkit_engine PRIVATE <algorithm> <filesystem> <functional> <map>
                          <memory> <mutex> <optional> <set> <string> <vector> <fmt/format.h>)

foreach(target fenkit_heavy fenkit_engine)
  target_include_directories(${target} PUBLIC src cpp/harness)
  target_link_libraries(${target} PUBLIC fenkit_libraries)
  fenkit_warnings(${target})
endforeach()
target_compile_definitions(fenkit_heavy PRIVATE FENKIT_VERSION="${PROJECT_VERSION}")

add_executable(fenkit src/commands/main.cpp)
target_link_libraries(fenkit PRIVATE fenkit_heavy fenkit_engine)
set_target_properties(fenkit PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
fenkit_warnings(fenkit)
# Tells the program, before it is installed, where its data is.
file(WRITE "${PROJECT_BINARY_DIR}/bin/fenkit-home" "${PROJECT_SOURCE_DIR}")

if(instructor_kit)
  add_subdirectory(src/instructor/classroom)
  include(packaging/install.cmake)
  if(BUILD_TESTING)
    add_subdirectory(tests)
    add_subdirectory(bench)
  endif()
endif()
