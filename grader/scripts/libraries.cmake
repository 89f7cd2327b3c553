# Finds the grader's libraries. Gives the target fenkit_libraries, and the variable
# missing_libraries. scripts/packages.sh has their Debian names.
#
# Static libraries are preferred, so that an export can carry the program to another machine.
add_library(fenkit_libraries INTERFACE)
set(missing_libraries "")

# use_library(NAME HEADER [LIBRARY...]). Some releases ship no usable CMake files for these.
macro(use_library name header)
  find_path(${name}_HEADERS ${header})
  if(${name}_HEADERS)
    target_include_directories(fenkit_libraries SYSTEM INTERFACE "${${name}_HEADERS}")
  else()
    list(APPEND missing_libraries ${name})
  endif()
  foreach(library ${ARGN})
    find_library(${library}_FILE NAMES lib${library}.a ${library})
    if(${library}_FILE)
      target_link_libraries(fenkit_libraries INTERFACE "${${library}_FILE}")
    else()
      list(APPEND missing_libraries lib${library})
    endif()
  endforeach()
endmacro()

find_package(Threads REQUIRED)
target_link_libraries(fenkit_libraries INTERFACE Threads::Threads)
target_compile_definitions(fenkit_libraries INTERFACE FMT_HEADER_ONLY)
# It also drops the formats of libarchive that we do not use, and with them their libraries.
target_link_options(fenkit_libraries INTERFACE LINKER:--gc-sections)
use_library(CLI11 CLI/CLI.hpp)
use_library(fmt fmt/format.h)
use_library(nlohmann-json nlohmann/json.hpp)
use_library(Jansson jansson.h jansson)
use_library(libmagic magic.h magic)
use_library(libarchive archive.h archive nettle lzma zstd bz2 z)
use_library(libseccomp seccomp.h seccomp)
use_library(libsodium sodium.h sodium)
use_library(PCRE2 pcre2.h pcre2-8)
use_library(utf8proc utf8proc.h utf8proc)
use_library(toml++ toml++/toml.h)

if(instructor_kit)
  use_library(cctz cctz/time_zone.h cctz)
  use_library(pugixml pugixml.hpp pugixml)
  use_library(libcsv csv.h csv)
  use_library(libyaml yaml.h yaml)
endif()
