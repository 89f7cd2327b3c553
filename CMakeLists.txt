cmake_minimum_required(VERSION 3.22)
project(fenkit VERSION 1.0.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON) # For editors.

# A handout builds just the student's work. Its grader comes ready to run.
set(instructor_kit OFF)
if(EXISTS "${PROJECT_SOURCE_DIR}/grader/src/instructor")
  set(instructor_kit ON)
endif()
option(BUILD_FENKIT "Build the grader" ${instructor_kit})
option(BUILD_TESTING "Build the tests" ON)
option(FENKIT_WERROR "Treat warnings in the kit's own source as errors" OFF)
enable_testing()

if(NOT BUILD_FENKIT AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Debug CACHE STRING "Debug, so that a debugger can show your code" FORCE)
endif()

if(CMAKE_GENERATOR MATCHES "Makefiles" AND "${PROJECT_SOURCE_DIR}${PROJECT_BINARY_DIR}" MATCHES "#")
  # make takes the rest of such a path for a comment, in the rule that would run CMake again.
  set(CMAKE_SUPPRESS_REGENERATION ON)
  message(STATUS "This folder's path has a #, so run cmake again yourself if you add a file.")
endif()

if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW) # Find Boost by its own configuration files.
endif()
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

# Sets RESULT to the files in FOLDER that fit PATTERN, also if the folder is called "HW [3]".
function(files_in result folder pattern)
  get_filename_component(folder "${folder}" ABSOLUTE)
  string(REGEX REPLACE "([[*?])" "[\\1]" folder "${folder}")
  if(NOT CMAKE_SUPPRESS_REGENERATION)
    set(watch CONFIGURE_DEPENDS)
  endif()
  file(GLOB files ${watch} "${folder}/${pattern}")
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

if(EXISTS "${PROJECT_SOURCE_DIR}/client/CMakeLists.txt")
  find_package(Boost REQUIRED COMPONENTS regex)
  add_subdirectory(client)
endif()
if(BUILD_FENKIT)
  add_subdirectory(grader)
endif()
if(BUILD_TESTING AND EXISTS "${PROJECT_SOURCE_DIR}/grader/tests/reference")
  add_subdirectory(grader/tests/reference)
endif()
if(BUILD_FENKIT AND EXISTS "${PROJECT_SOURCE_DIR}/grader/demo" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(grader/demo)
endif()
