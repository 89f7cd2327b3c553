# Runs one step's suite for ctest, and cuts what it prints down to the first failure.
# Takes STEP, PROGRAM, EMULATOR and WORK, the folder of your files.
cmake_minimum_required(VERSION 3.22)
set(most_lines 13)
set(seconds 20)

# CTestCustom.cmake names this file, and shows it when ctest is done.
set(first_failure "$ENV{FIRST_FAILURE_FILE}")
if(EXISTS "${first_failure}")
  message("Skipped, since an earlier step fails.")
  return()
endif()

if(NOT EXISTS "${PROGRAM}")
  message(FATAL_ERROR "${STEP} is not built. Build first, and fix any error of the compiler.")
endif()

# The sanitizers get a file of their own, since a test may be capturing stderr.
get_filename_component(folder "${PROGRAM}" DIRECTORY)
set(log "${folder}/${STEP}.log")
set(ENV{ASAN_OPTIONS} "log_path=${STEP}.crash")
file(WRITE "${log}.input" "")
execute_process(COMMAND ${EMULATOR} "${PROGRAM}" --gtest_fail_fast --gtest_color=no
                WORKING_DIRECTORY "${folder}" TIMEOUT ${seconds} RESULT_VARIABLE ending
                INPUT_FILE "${log}.input" OUTPUT_FILE "${log}" ERROR_FILE "${log}")
file(READ "${log}" output LIMIT 1000000)
file(REMOVE "${log}" "${log}.input")
string(REGEX REPLACE "([[*?])" "[\\1]" crash_pattern "${folder}/${STEP}.crash.")
file(GLOB crash_file "${crash_pattern}*")
if(crash_file)
  file(READ "${crash_file}" crash)
  file(REMOVE "${crash_file}")
endif()

# A program that calls exit(0) half way has not passed.
if(ending STREQUAL "0" AND output MATCHES "\\[  PASSED  \\]")
  return()
endif()

# Keep what the first test that failed has printed, or else the last that was started.
set(test "the start of the program")
string(REPLACE "\r" "" output "${output}")
string(REGEX REPLACE "\\[  FAILED  \\].*" "" output "${output}")
string(FIND "${output}" "[ RUN      ] " start REVERSE)
if(start GREATER_EQUAL 0)
  string(SUBSTRING "${output}" ${start} 20000 output)
  string(REGEX MATCH "^.............([^\n]*)\n(.*)" whole "${output}")
  set(test "${CMAKE_MATCH_1}")
  set(output "${CMAKE_MATCH_2}")
endif()

# Shorten the paths. The part of a sanitizer's report that helps is its list of calls in your code.
string(APPEND output "${crash}")
get_filename_component(tests "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
string(REPLACE "${WORK}/" "<work>" output "${output}")
string(REPLACE "${tests}/" "client/tests/" output "${output}")
string(REGEX MATCHALL "<work>[^ :\n]+:[0-9]+" places "${output}")

set(failure_start "[^\n]*(: Failure|\\): error:)")
if(output MATCHES "${failure_start}")
  string(FIND "${output}" "${CMAKE_MATCH_0}" start)
  string(SUBSTRING "${output}" ${start} -1 output)
  string(REGEX REPLACE "\n${failure_start}.*" "" output "${output}")
  # The diff says the same, in a way that can be read.
  string(REGEX REPLACE "Expected equality of these values:.*With diff:\n@@[^\n]*"
         "The difference (- expected, + yours):" output "${output}")
  if(output MATCHES "The difference \\(- expected")
    string(REGEX REPLACE "\n( |@@)[^\n]*" "" output "${output}")
    # GoogleTest gives its - to the first value, which is yours. fenkit gives it to what is expected.
    string(REPLACE "\n-" "\n<yours>" output "${output}")
    string(REPLACE "\n+" "\n-" output "${output}")
    string(REPLACE "\n<yours>" "\n+" output "${output}")
  endif()
elseif(ending MATCHES "timeout")
  set(output "It was stopped after ${seconds} seconds. Is there a loop that never ends?")
elseif(output MATCHES "(runtime error: |Assertion |terminate called|AddressSanitizer: )[^\n]*")
  string(REGEX REPLACE " on (unknown )?address.*" "" cause "${CMAKE_MATCH_0}")
  set(output "It crashed: ${cause}")
  if(places)
    list(GET places 0 place)
    string(APPEND output "\nin ${place}")
  endif()
else()
  set(output "The program ended before its tests did (${ending}). Does it crash, or call exit?")
endif()
get_filename_component(work_name "${WORK}" NAME)
string(REPLACE "<work>" "${work_name}/" output "${output}")

set(report "\nFAIL  ${STEP}, in ${test}\n")
foreach(number RANGE 1 ${most_lines})
  if(output MATCHES "^\n*([^\n]+)(.*)")
    set(output "${CMAKE_MATCH_2}")
    string(SUBSTRING "${CMAKE_MATCH_1}" 0 150 line)
    string(APPEND report "      ${line}\n")
  endif()
endforeach()
if(output MATCHES "[^\n]")
  string(APPEND report "      ...\n")
endif()
get_filename_component(target "${PROGRAM}" NAME_WE)
string(APPEND report "Next: TODO(${STEP}) in ${work_name}/. To see more, run or debug ${target}.\n\n")

if(first_failure)
  file(WRITE "${first_failure}" "${report}")
endif()
message("${report}")
message(FATAL_ERROR "${STEP} fails.")
