# The classroom demo: the program behind `fenkit show` and `fenkit demo`.
find_package(Threads QUIET)
find_package(CLI11 QUIET)
find_package(fmt QUIET)
find_package(nlohmann_json QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  # Its .pc file has the definitions that the library was built with, and they change its ABI.
  pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
  pkg_check_modules(utf8proc QUIET IMPORTED_TARGET libutf8proc)
endif()

set(missing "")
macro(demo_needs target package)
  if(NOT TARGET ${target})
    list(APPEND missing "${package}")
  endif()
endmacro()
demo_needs(reference_game "solutions/")
demo_needs(CLI11::CLI11 libcli11-dev)
demo_needs(fmt::fmt libfmt-dev)
demo_needs(nlohmann_json::nlohmann_json nlohmann-json3-dev)
demo_needs(PkgConfig::httplib "libcpp-httplib-dev (with pkg-config)")
demo_needs(PkgConfig::utf8proc libutf8proc-dev)
if(missing)
  list(JOIN missing ", " missing)
  message(STATUS "Leaving out the classroom demo. It needs ${missing}.")
  return()
endif()

file(GLOB page_files CONFIGURE_DEPENDS page/*)
add_custom_command(
  OUTPUT assets.cpp
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/assets.cpp"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS embed.cmake ${page_files} ../../client/boards.txt ../../client/ascii_art_examples.txt
  COMMENT "Embedding the demo's page"
  VERBATIM)

set(ascii_art "${PROJECT_SOURCE_DIR}/solutions/ascii_art.cpp")
set_source_files_properties("${ascii_art}" PROPERTIES COMPILE_DEFINITIONS main=referenceAsciiArt)

add_library(demo_core STATIC
  address.cpp drawing.cpp fault.cpp json.cpp lab_values.cpp lesson.cpp line_reader.cpp oddities.cpp
  paste.cpp position.cpp reading.cpp reference.cpp regex_lab.cpp show.cpp text.cpp walkthrough.cpp
  "${ascii_art}" "${CMAKE_CURRENT_BINARY_DIR}/assets.cpp")
target_include_directories(demo_core PUBLIC .)
target_link_libraries(demo_core
  PUBLIC reference_game fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc)
fenkit_warnings(demo_core)

add_executable(fenkit-demo main.cpp server.cpp)
target_link_libraries(fenkit-demo
  PRIVATE demo_core CLI11::CLI11 PkgConfig::httplib Threads::Threads)
set_target_properties(fenkit-demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
fenkit_warnings(fenkit-demo)
install(TARGETS fenkit-demo DESTINATION libexec/fenkit)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
