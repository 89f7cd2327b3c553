# Builds the work in FOLDER as the libraries NAME_exception and NAME_game, and the programs
# NAME_client and NAME_ascii_art. Any further arguments are libraries for them all.
function(add_submission name folder)
  add_library(${name}_exception STATIC EXCLUDE_FROM_ALL "${folder}/InvalidFenException.cpp")
  target_include_directories(${name}_exception PUBLIC "${PROJECT_SOURCE_DIR}/client" "${folder}")
  target_link_libraries(${name}_exception PUBLIC Boost::regex ${ARGN})

  add_library(${name}_game STATIC EXCLUDE_FROM_ALL "${folder}/ChessGame.cpp")
  target_link_libraries(${name}_game PUBLIC ${name}_exception)

  # A source of your own is built too, if it has a header of the same name.
  files_in(headers "${folder}" *.h*)
  list(FILTER headers INCLUDE REGEX "\\.h(pp)?$")
  list(FILTER headers EXCLUDE REGEX "/(ChessGame|InvalidFenException)[^/]*$")
  foreach(header IN LISTS headers)
    string(REGEX REPLACE "\\.h(pp)?$" ".cpp" source "${header}")
    if(EXISTS "${source}")
      target_sources(${name}_game PRIVATE "${source}")
    endif()
  endforeach()

  add_executable(${name}_client "${PROJECT_SOURCE_DIR}/client/ChessGameClient.cpp")
  target_link_libraries(${name}_client PRIVATE ${name}_game)

  add_executable(${name}_ascii_art EXCLUDE_FROM_ALL "${folder}/ascii_art.cpp")
  target_include_directories(${name}_ascii_art PRIVATE "${PROJECT_SOURCE_DIR}/client")
  target_link_libraries(${name}_ascii_art PRIVATE Boost::regex ${ARGN})
endfunction()

if(EXISTS "${PROJECT_SOURCE_DIR}/solutions/ChessGame.cpp")
  add_submission(reference "${PROJECT_SOURCE_DIR}/solutions")
  foreach(part exception game client ascii_art)
    fenkit_warnings(reference_${part})
  endforeach()
endif()

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
