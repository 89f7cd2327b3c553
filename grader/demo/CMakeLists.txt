# The program behind `fenkit show` and `fenkit demo`.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(microhttpd QUIET IMPORTED_TARGET libmicrohttpd)
endif()
if(NOT (TARGET fenkit AND TARGET reference_game AND TARGET PkgConfig::microhttpd))
  message(STATUS "The demo is left out. It needs solutions/, fenkit's libraries, pkg-config and "
                 "libmicrohttpd-dev.")
  return()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The few parts of the engine that it shares, so that a teacher does not wait for all of it.
files_in(support ../src/support *.cpp)
files_in(syntax ../src/syntax *.cpp)
files_in(assignment ../src/assignment *.cpp)
add_library(demo_shared STATIC ${support} ${syntax} ${assignment}
                               ../src/instructor/class/one_file_page.cpp)
target_include_directories(demo_shared PUBLIC ../src)
target_link_libraries(demo_shared PUBLIC fenkit_libraries)

set(ascii_art "${PROJECT_SOURCE_DIR}/solutions/ascii_art.cpp")
set_source_files_properties("${ascii_art}" PROPERTIES COMPILE_DEFINITIONS main=referenceAsciiArt)
files_in(sources . *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|server)\\.cpp$")
add_library(demo_core STATIC ${sources} "${ascii_art}")
target_include_directories(demo_core PUBLIC .)
target_link_libraries(demo_core PUBLIC demo_shared reference_game)
set_target_properties(demo_shared demo_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
fenkit_warnings(demo_core)

add_executable(fenkit-demo main.cpp server.cpp ../src/instructor/classroom/http.cpp)
target_link_libraries(fenkit-demo PRIVATE demo_core PkgConfig::microhttpd)
set_target_properties(fenkit-demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
fenkit_warnings(fenkit-demo)

file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/fenkit-home" ../../share/fenkit)
install(TARGETS fenkit-demo DESTINATION libexec/fenkit)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/fenkit-home" DESTINATION libexec/fenkit)
install(DIRECTORY page DESTINATION share/fenkit/grader/demo)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
