# Builds the work in FOLDER as the libraries NAME_exception and NAME_game, and the programs
# NAME_client and NAME_ascii_art.
function(add_submission name folder)
  add_library(${name}_exception STATIC EXCLUDE_FROM_ALL "${folder}/InvalidFenException.cpp")
  target_include_directories(${name}_exception PUBLIC "${PROJECT_SOURCE_DIR}/client" "${folder}")
  target_link_libraries(${name}_exception PUBLIC Boost::regex)

  add_library(${name}_game STATIC EXCLUDE_FROM_ALL "${folder}/ChessGame.cpp")
  target_link_libraries(${name}_game PUBLIC ${name}_exception)

  add_executable(${name}_client ChessGameClient.cpp)
  target_link_libraries(${name}_client PRIVATE ${name}_game)

  add_executable(${name}_ascii_art EXCLUDE_FROM_ALL "${folder}/ascii_art.cpp")
  target_include_directories(${name}_ascii_art PRIVATE "${PROJECT_SOURCE_DIR}/client")
  target_link_libraries(${name}_ascii_art PRIVATE Boost::regex)
endfunction()

if(EXISTS "${PROJECT_SOURCE_DIR}/solutions/ChessGame.cpp")
  add_submission(reference "${PROJECT_SOURCE_DIR}/solutions")
endif()
