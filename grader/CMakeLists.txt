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

add_library(fenkit_engine OBJECT ${toml_reader})
target_include_directories(fenkit_engine PUBLIC src cpp/harness)
target_link_libraries(fenkit_engine PUBLIC fenkit_libraries)
target_compile_definitions(fenkit_engine PRIVATE FENKIT_VERSION="${PROJECT_VERSION}")

list(REMOVE_ITEM folders instructor/classroom) # It has a CMakeLists.txt of its own.
set(all_sources "")
foreach(folder IN LISTS folders)
  files_in(sources src/${folder} *.cpp)
  list(FILTER sources EXCLUDE REGEX "/(toml_11|toml_plusplus|main)\\.cpp$")
  string(MAKE_C_IDENTIFIER ${folder} group)
  # Each unit compiles the same library templates again, so a build for use has fewer of them.
  if(NOT BUILD_TESTING)
    string(REGEX REPLACE "^(support|assignment|sandbox|intake|build)$" first group ${group})
    string(REGEX REPLACE "^(run|judge|grade|report|inspect|commands)$" second group ${group})
    string(REGEX REPLACE "^instructor_(sheet|policy|lms|gradebook)$" third group ${group})
    string(REGEX REPLACE "^instructor_(authoring|export|verify|commands)$" fourth group ${group})
  endif()
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  list(APPEND all_sources ${sources})
endforeach()

set(for_mends "/(mend/[^/]*|mend_report|where)\\.cpp$")
set(mend_sources ${all_sources})
list(FILTER mend_sources INCLUDE REGEX ${for_mends})
list(FILTER all_sources EXCLUDE REGEX ${for_mends})
set_source_files_properties(${mend_sources} PROPERTIES UNITY_GROUP mend)
target_sources(fenkit_engine PRIVATE ${all_sources})

add_executable(fenkit src/commands/main.cpp)
set(programs fenkit)
if(instructor_kit)
  target_sources(fenkit_engine PRIVATE ${mend_sources})
  # It pays only where there are many units.
  target_precompile_headers(fenkit_engine PRIVATE <algorithm> <filesystem> <functional> <map>
                            <memory> <mutex> <optional> <set> <string> <vector> <fmt/format.h>
                            <nlohmann/json.hpp>)
else()
  # A student's first check does not wait for the search for mends: see where_later.cpp.
  add_executable(fenkit-where src/commands/main.cpp ${mend_sources})
  list(APPEND programs fenkit-where)
  set_source_files_properties(src/support/toml_plusplus.cpp PROPERTIES UNITY_GROUP second)
  # g++ otherwise spends a tenth of its time on collecting garbage, to save a fifth of its memory.
  target_compile_options(fenkit_engine PRIVATE
                         $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=600000>)
endif()

foreach(target fenkit_engine ${programs})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  fenkit_warnings(${target})
  # A student waits for the first build. -Og compiles as fast as no optimisation, and runs faster.
  if(NOT CMAKE_BUILD_TYPE)
    target_compile_options(${target} PRIVATE -Og -pipe)
  endif()
  if(NOT target STREQUAL fenkit_engine)
    target_link_libraries(${target} PRIVATE fenkit_engine)
  endif()
endforeach()
# Tells the program, before it is installed, where its data is.
file(WRITE "${PROJECT_BINARY_DIR}/bin/fenkit-home" "${PROJECT_SOURCE_DIR}")

if(instructor_kit)
  add_subdirectory(src/instructor/classroom)
  include(packaging/install.cmake OPTIONAL) # An autograder has none.
  if(BUILD_TESTING)
    add_subdirectory(tests)
    add_subdirectory(bench)
  endif()
endif()
