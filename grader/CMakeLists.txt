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
set(folders support syntax assignment sandbox intake build run judge grade mend report inspect commands
            instructor/sheet instructor/policy instructor/lms instructor/students instructor/upload
            instructor/class
            instructor/authoring instructor/export instructor/verify instructor/classroom
            instructor/commands)

add_library(fenkit_engine OBJECT)
target_include_directories(fenkit_engine PUBLIC src cpp/harness)
target_link_libraries(fenkit_engine PUBLIC fenkit_libraries)
target_compile_definitions(fenkit_engine PRIVATE FENKIT_VERSION="${PROJECT_VERSION}")

list(REMOVE_ITEM folders instructor/classroom) # It has a CMakeLists.txt of its own.
foreach(folder IN LISTS folders)
  files_in(sources src/${folder} *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  string(MAKE_C_IDENTIFIER ${folder} group)
  string(REPLACE instructor_commands commands group ${group}) # CLI11 is compiled once.
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  target_sources(fenkit_engine PRIVATE ${sources})
endforeach()
# Each unit compiles the same library templates again, so there are only a few large ones. A unit for
# each folder suits editing better: choose a CMAKE_BUILD_TYPE, such as Debug, to get that.
set_target_properties(fenkit_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 40)
if(BUILD_TESTING AND CMAKE_BUILD_TYPE)
  set_target_properties(fenkit_engine PROPERTIES UNITY_BUILD_MODE GROUP)
endif()
target_precompile_headers(fenkit_engine PRIVATE <algorithm> <filesystem> <functional> <map>
                          <memory> <mutex> <optional> <set> <string> <vector> <fmt/format.h>
                          <nlohmann/json.hpp>)
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(fenkit_engine PRIVATE -O1 -pipe -ffunction-sections -fdata-sections)
endif()
fenkit_warnings(fenkit_engine)

# A program that needs only the C library. Two of our libraries would ask that for arc4random(), which
# Ubuntu 22.04 lacks. libsodium has the same functions under other names.
function(add_portable_program name main)
  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE fenkit_engine)
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--undefined=randombytes_buf,--defsym=arc4random_buf=randombytes_buf
                      LINKER:--defsym=arc4random=randombytes_random)
  if(NOT CMAKE_BUILD_TYPE)
    target_link_options(${name} PRIVATE -s)
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  fenkit_warnings(${name})
endfunction()

add_portable_program(fenkit-student src/commands/main.cpp)
# Tells the program, before it is installed, where its data is.
file(WRITE "${PROJECT_BINARY_DIR}/bin/fenkit-home" "${PROJECT_SOURCE_DIR}")

if(instructor_kit)
  add_portable_program(fenkit src/instructor/commands/main.cpp)
  add_dependencies(fenkit fenkit-student) # `export handout` copies it.
  add_subdirectory(src/instructor/classroom)
  include(packaging/install.cmake OPTIONAL) # An autograder has none.
  if(BUILD_TESTING)
    add_subdirectory(tests)
    add_subdirectory(bench)
  endif()
endif()
