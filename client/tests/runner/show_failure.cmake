# Run in the build folder when ctest is done.
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/first-failure.txt")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E cat first-failure.txt)
endif()
