# Finds the grader's libraries. Gives the target fenkit_libraries, and the variable
# missing_libraries. Static ones are preferred, so that an export can carry the program to another
# machine. bin/NOTICES.txt goes with it.
add_library(fenkit_libraries INTERFACE)
set(missing_libraries "")

set(notices "${PROJECT_BINARY_DIR}/bin/NOTICES.txt")
file(WRITE "${notices}" "fenkit holds code of these libraries. It can be built again, with other "
                        "versions of them, from source.zip.\n")

function(add_notice name path)
  set(text "See the library's own licence.\n")
  if(EXISTS "${path}")
    file(READ "${path}" text)
  endif()
  file(APPEND "${notices}" "\n\n======== ${name} ========\n\n${text}")
endfunction()

# use_library(PACKAGE HEADER [LIBRARY...]), with Debian's name for the package. Some releases ship no
# usable CMake files for these.
macro(use_library name header)
  find_path(${name}_HEADERS ${header})
  if(${name}_HEADERS)
    target_include_directories(fenkit_libraries SYSTEM INTERFACE "${${name}_HEADERS}")
  else()
    list(APPEND missing_libraries ${name})
  endif()
  add_notice(${name} /usr/share/doc/${name}/copyright)
  foreach(library ${ARGN})
    find_library(${library}_FILE NAMES lib${library}.a ${library})
    if(${library}_FILE)
      target_link_libraries(fenkit_libraries INTERFACE "${${library}_FILE}")
    else()
      list(APPEND missing_libraries ${name})
    endif()
  endforeach()
endmacro()

find_package(Threads REQUIRED)
target_link_libraries(fenkit_libraries INTERFACE Threads::Threads)
target_compile_definitions(fenkit_libraries INTERFACE FMT_HEADER_ONLY)
# It also drops the formats of libarchive that we do not use, and with them their libraries.
target_link_options(fenkit_libraries INTERFACE LINKER:--gc-sections)
use_library(libcli11-dev CLI/CLI.hpp)
use_library(libfmt-dev fmt/format.h)
use_library(nlohmann-json3-dev nlohmann/json.hpp)
use_library(libtomlplusplus-dev toml++/toml.h)
use_library(libarchive-dev archive.h archive)
use_library(libmagic-dev magic.h magic)
use_library(libpcre2-dev pcre2.h pcre2-8)
use_library(libseccomp-dev seccomp.h seccomp)
use_library(libsodium-dev sodium.h sodium)
use_library(libutf8proc-dev utf8proc.h utf8proc)
# For libarchive and libmagic.
use_library(libbz2-dev bzlib.h bz2)
use_library(liblzma-dev lzma.h lzma)
use_library(libzstd-dev zstd.h zstd)
use_library(nettle-dev nettle/aes.h nettle)
use_library(zlib1g-dev zlib.h z)

if(instructor_kit)
  use_library(libabsl-dev absl/time/time.h absl_time absl_civil_time absl_time_zone absl_strings
              absl_strings_internal absl_int128 absl_base absl_raw_logging_internal absl_spinlock_wait
              absl_throw_delegate)
  use_library(libcsv-dev csv.h csv)
  use_library(libpugixml-dev pugixml.hpp pugixml)
  use_library(libyaml-dev yaml.h yaml)
endif()
list(REMOVE_DUPLICATES missing_libraries)

# The notices refer to these by name.
foreach(licence Apache-2.0 GPL-3 LGPL-2.1 LGPL-3)
  add_notice(${licence} /usr/share/common-licenses/${licence})
endforeach()
