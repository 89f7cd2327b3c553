cmake_minimum_required(VERSION 3.22)
project(fenkit VERSION 1.0.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

option(BUILD_TESTING "Build the tests" ON)
option(FENKIT_WERROR "Treat warnings in the kit's own source as errors" OFF)
enable_testing()

if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW) # Find Boost by its own configuration files.
endif()
find_package(Boost REQUIRED COMPONENTS regex)
if(BUILD_TESTING)
  find_package(GTest REQUIRED)
endif()

# Turns on warnings for the kit's own source. A student's code never gets -Werror.
function(fenkit_warnings target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion
                           $<$<BOOL:${FENKIT_WERROR}>:-Werror>)
  endif()
endfunction()

add_subdirectory(client)
add_subdirectory(grader)
if(BUILD_TESTING AND EXISTS "${PROJECT_SOURCE_DIR}/grader/tests/reference")
  add_subdirectory(grader/tests/reference)
endif()
if(EXISTS "${PROJECT_SOURCE_DIR}/grader/demo/CMakeLists.txt" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(grader/demo)
endif()
