# A program of its own, so that grading neither needs its libraries nor waits for them to load.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(classroom QUIET IMPORTED_TARGET GLOBAL libmicrohttpd libqrencode md4c-html)
endif()
if(NOT TARGET PkgConfig::classroom)
  message(STATUS "The classroom is left out. It needs pkg-config, libmicrohttpd, libqrencode and "
                 "md4c.")
  return()
endif()

files_in(sources . *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(classroom_core OBJECT ${sources})
set_target_properties(classroom_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(classroom_core PUBLIC fenkit_engine PkgConfig::classroom)
fenkit_warnings(classroom_core)

add_executable(fenkit-classroom main.cpp)
target_link_libraries(fenkit-classroom PRIVATE classroom_core fenkit_engine)
set_target_properties(fenkit-classroom PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
fenkit_warnings(fenkit-classroom)
# Beside fenkit, since it finds the kit, and hides it from students' code, in the same way.
install(TARGETS fenkit-classroom DESTINATION bin)
