# The target student_checks: warnings for your code, and what checks it while it runs.
option(SANITIZE "Stop at undefined behaviour, as grading does, if the compiler can" ON)
add_library(student_checks INTERFACE)

if(MSVC)
  # Its Debug library checks indices by itself.
  target_compile_options(student_checks INTERFACE /W4 /utf-8)
  return()
endif()

target_compile_options(student_checks INTERFACE -Wall -Wextra)
target_compile_definitions(student_checks INTERFACE _GLIBCXX_ASSERTIONS
                           _LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE)

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
if(SANITIZE)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "${sanitizers}" HAS_SANITIZERS)
endif()
if(SANITIZE AND HAS_SANITIZERS)
  target_compile_options(student_checks INTERFACE ${sanitizers} -fno-omit-frame-pointer)
  # On some Linux kernels, a program with AddressSanitizer hangs if it may be loaded anywhere.
  target_link_options(student_checks INTERFACE ${sanitizers} $<$<PLATFORM_ID:Linux>:-no-pie>)
  add_library(sanitizer_options OBJECT "${CMAKE_CURRENT_LIST_DIR}/sanitizer_options.cpp")
  target_link_libraries(student_checks INTERFACE sanitizer_options
                        $<TARGET_OBJECTS:sanitizer_options>)
else()
  message(STATUS "Building without sanitizers. Grading uses them, so it may notice more.")
endif()
