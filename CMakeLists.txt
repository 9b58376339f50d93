cmake_minimum_required(VERSION 3.25)
project(tlview VERSION 0.1.0 LANGUAGES C CXX)

set(TLVIEW_PAGE "" CACHE FILEPATH "The page to embed; by default build/standalone/index.html")
set(TLVIEW_VIEWER_URL "" CACHE STRING "Where the page is hosted, for the links that the CLI makes")
option(TLVIEW_PORTABLE "Build every library in, so that the binary needs only the C library" OFF)
option(TLVIEW_FUZZ "Build tlview_fuzz, with Clang" OFF)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(EMSCRIPTEN)
  add_compile_options(-msimd128 "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  message(FATAL_ERROR "On Windows, use GCC 13 or later. Earlier ones misread paths outside ASCII.")
endif()

include(cmake/Dependencies.cmake)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-sign-conversion
                    -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# Gives `target` the sources under the folders. With CMAKE_UNITY_BUILD each of these is one unit,
# because most of the time goes on templates that every file shares.
function(add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${folder}/*.cpp")
    if(WIN32)
      list(FILTER sources EXCLUDE REGEX /system/posix/)
    else()
      list(FILTER sources EXCLUDE REGEX /system/windows/)
    endif()
    list(REMOVE_ITEM sources ${index_sources})
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_property(SOURCE ${sources} PROPERTY UNITY_GROUP "${group}")
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_precompile_headers(${target} PRIVATE <algorithm> <functional> <map> <memory> <optional>
    <ranges> <set> <span> <string> <unordered_map> <vector> <nlohmann/json.hpp>)
endfunction()

# Only the index sees every byte, so a preset can build the rest of the core for size.
add_library(tlview_index OBJECT)
add_folders(tlview_index core/base core/io core/store core/messages core/importers core/console
  core/redact/text core/search)
get_target_property(index_sources tlview_index SOURCES)
target_include_directories(tlview_index PUBLIC core)
target_link_libraries(tlview_index PUBLIC tlview_json tlview_simdjson tlview_zlib tlview_xz
  tlview_zstd tlview_utf8proc)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" core/*)
list(REMOVE_ITEM folders core/cli)
if(EMSCRIPTEN)
  list(REMOVE_ITEM folders core/fix core/mcp core/tlparse)
endif()
add_library(tlview_core OBJECT)
add_folders(tlview_core ${folders})
target_link_libraries(tlview_core PUBLIC tlview_index)
include(cmake/Rules.cmake)

function(add_program target)
  add_executable(${target})
  add_folders(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE tlview_core tlview_index)
endfunction()

if(EMSCRIPTEN)
  add_executable(tlview wasm/bridge.cpp)
  set_target_properties(tlview PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(tlview PRIVATE tlview_core tlview_index)
  target_link_options(tlview PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker,node
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
    -sEXPORTED_RUNTIME_METHODS=HEAPU8 -Wno-version-check)
  configure_file(wasm/tlview.d.ts tlview.d.ts COPYONLY)
elseif(TLVIEW_FUZZ)
  add_program(tlview_fuzz tests/fuzz)
  target_link_options(tlview_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_program(tlview core/cli)
  target_compile_definitions(tlview PRIVATE TLVIEW_VERSION="${PROJECT_VERSION}"
    TLVIEW_VIEWER_URL="${TLVIEW_VIEWER_URL}")
  target_link_libraries(tlview PRIVATE tlview_httplib Threads::Threads)
  # httplib brings the system's socket headers, and their macros.
  set_source_files_properties(core/cli/browser/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  # So that a change to the Python package rebuilds little.
  set_source_files_properties(core/cli/python_package.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(WIN32)
    target_sources(tlview PRIVATE core/cli/system/windows/tlview.rc)
    target_compile_definitions(tlview PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
    target_link_options(tlview PRIVATE $<$<BOOL:${TLVIEW_PORTABLE}>:-static> -Wl,--stack,8388608)
  elseif(LINUX AND TLVIEW_PORTABLE)
    target_link_options(tlview PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections)
  endif()
  include(cmake/Embed.cmake)
  include(cmake/Install.cmake)

  if(BUILD_TESTING)
    enable_testing()
    set(fixtures "${PROJECT_SOURCE_DIR}/tests/fixtures")
    add_program(tlview_tests tests/core tests/fuzz/targets)
    target_link_libraries(tlview_tests PRIVATE tlview_doctest)
    target_compile_definitions(tlview_tests PRIVATE TLVIEW_FIXTURES="${fixtures}")
    target_compile_options(tlview_tests PRIVATE -Wno-conversion)
    set_source_files_properties(tests/core/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    add_test(NAME core COMMAND tlview_tests)
    add_test(NAME cli COMMAND tlview "${fixtures}/trace/2.6/graph_breaks")
    set_tests_properties(cli PROPERTIES PASS_REGULAR_EXPRESSION "Graph break")
  endif()
endif()

# A preset or a packager can give one target flags of its own, as in -Dtlview_core_FLAGS=-Oz.
get_directory_property(targets BUILDSYSTEM_TARGETS)
foreach(target IN LISTS targets)
  if(${target}_FLAGS)
    target_compile_options(${target} PRIVATE ${${target}_FLAGS})
  endif()
endforeach()
