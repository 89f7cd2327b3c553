# Writes the definitions of assets.hpp. Run as: cmake -DOUTPUT=assets.cpp -P embed.cmake
set(page_folder "${CMAKE_CURRENT_LIST_DIR}/page")

# Appends the module NAME to `script`, after the modules that it imports. They end up in one scope,
# so their top-level names must differ.
function(append_module name)
  if(";${appended};" MATCHES ";${name};")
    return()
  endif()
  list(APPEND appended "${name}")
  file(READ "${page_folder}/${name}" source)
  string(REGEX MATCHALL "} from \"\\./[a-z_]+\\.js\"" imports "${source}")
  foreach(import IN LISTS imports)
    string(REGEX MATCH "[a-z_]+\\.js" imported "${import}")
    append_module("${imported}")
  endforeach()
  string(REGEX REPLACE "\nimport {[^}]*} from \"[^\"]*\";" "" source "${source}")
  set(script "${script}${source}\n" PARENT_SCOPE)
  set(appended "${appended}" PARENT_SCOPE)
endfunction()

# Puts CONTENT in the place of MARK in `page`.
function(inline mark content)
  string(FIND "${page}" "${mark}" at)
  if(at EQUAL -1)
    message(FATAL_ERROR "page/index.html lacks ${mark}")
  endif()
  string(REPLACE "${mark}" "${content}" page "${page}")
  set(page "${page}" PARENT_SCOPE)
endfunction()

# Appends a constant to `code`: an array, since a compiler may limit the length of a literal.
function(define name content)
  string(HEX "${content}" hex)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  string(APPEND code "static const char ${name}Bytes[] = {${bytes} 0};\n"
         "const std::string_view ${name}(${name}Bytes, sizeof ${name}Bytes - 1);\n")
  set(code "${code}" PARENT_SCOPE)
endfunction()

file(READ "${page_folder}/index.html" page)
file(READ "${page_folder}/board.svg" board)
file(READ "${CMAKE_CURRENT_LIST_DIR}/../../client/boards.txt" samples)
file(READ "${CMAKE_CURRENT_LIST_DIR}/../../client/ascii_art_examples.txt" examples)

string(REGEX MATCHALL "[a-z_]+\\.css" sheets "${page}")
foreach(sheet IN LISTS sheets)
  file(READ "${page_folder}/${sheet}" style)
  inline("<link rel=\"stylesheet\" href=\"${sheet}\">" "<style>\n${style}</style>")
endforeach()
append_module(main.js)
inline("<script type=\"module\" src=\"main.js\">" "<script type=\"module\">\n${script}")
inline("<img src=\"board.svg\" alt=\"\">" "${board}")

define(kPage "${page}")
define(kEmptyBoard "${board}")
define(kSampleBoards "${samples}")
define(kAsciiArtExamples "${examples}")
file(WRITE "${OUTPUT}" "#include \"assets.hpp\"\nnamespace demo::assets {\n${code}}\n")
