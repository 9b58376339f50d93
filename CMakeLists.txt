cmake_minimum_required(VERSION 3.25)
project(tlview VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_C_FLAGS_RELEASE "-O3 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

set(TLVIEW_VIEWER_URL "" CACHE STRING "Where the page is hosted, for the links that the CLI makes")
option(TLVIEW_FUZZ "Build tlview_fuzz, with Clang" OFF)
set(TLVIEW_DEPS "${PROJECT_SOURCE_DIR}/build/deps" CACHE PATH "Where ./dev put the libraries")
if(NOT EXISTS "${TLVIEW_DEPS}/zstd/lib/zstd.h")
  message(FATAL_ERROR "The libraries are not in ${TLVIEW_DEPS}. Build with ./dev build.")
endif()

add_compile_options(-ffunction-sections -fdata-sections)
if(EMSCRIPTEN)
  add_compile_options(-msimd128 "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")
endif()

include(.ci/libraries.cmake)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-sign-conversion
                    -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
if(TLVIEW_FUZZ)
  add_compile_options(${sanitizers} -fsanitize=fuzzer-no-link -gline-tables-only)
  target_compile_options(tlview_deps PRIVATE -O2)
endif()

if(WIN32)
  set(other_system posix)
else()
  set(other_system windows)
endif()

# Gives `target` the sources under the folders. A release compiles each of these as one unit, because
# most of the time goes on templates that every file shares. Other builds have a unit for each
# subfolder, which is quicker to compile again.
function(add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${folder}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/system/${other_system}/")
    foreach(source IN LISTS sources)
      if(NOT CMAKE_BUILD_TYPE STREQUAL Release)
        cmake_path(GET source PARENT_PATH folder)
      endif()
      string(MAKE_C_IDENTIFIER "${folder}" group)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_precompile_headers(${target} PRIVATE <algorithm> <functional> <map> <memory> <optional>
    <ranges> <set> <span> <string> <unordered_map> <vector> <nlohmann/json.hpp>)
endfunction()

# Only these see every byte. The rest is built for size, which is what a first visit downloads.
add_library(tlview_index STATIC)
set(index_folders core/base core/io core/store core/messages core/importers core/console
  core/redact/text core/search)
add_folders(tlview_index ${index_folders})
target_compile_options(tlview_index PRIVATE $<$<AND:$<CONFIG:Release>,$<BOOL:${EMSCRIPTEN}>>:-Os>)
target_include_directories(tlview_index PUBLIC core)
target_link_libraries(tlview_index PUBLIC tlview_deps)

add_library(tlview_core STATIC)
add_folders(tlview_core core/analysis core/report core/gist core/guide core/api core/redact/logs)
target_compile_options(tlview_core PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-O1>>)
target_link_libraries(tlview_core PUBLIC tlview_index)

if(EMSCRIPTEN)
  add_executable(tlview wasm/bridge.cpp)
  target_link_libraries(tlview PRIVATE tlview_core)
  target_compile_options(tlview PRIVATE $<$<CONFIG:Release>:-Oz>)
  target_link_options(tlview PRIVATE $<$<CONFIG:Release>:-Oz> --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker,node
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
    -sEXPORTED_RUNTIME_METHODS=HEAPU8 -Wno-version-check)
  configure_file(wasm/tlview.d.ts tlview.d.ts COPYONLY)
else()
  add_library(tlview_extract STATIC)
  add_folders(tlview_extract core/tlparse)
  target_link_libraries(tlview_extract PUBLIC tlview_core)

  add_executable(tlview)
  add_folders(tlview core/cli)
  target_compile_definitions(tlview PRIVATE TLVIEW_VERSION="${PROJECT_VERSION}"
    TLVIEW_VIEWER_URL="${TLVIEW_VIEWER_URL}")
  target_compile_options(tlview PRIVATE $<$<CONFIG:Release>:-O1>)
  find_package(Threads REQUIRED)
  target_link_libraries(tlview PRIVATE tlview_extract Threads::Threads)
  if(LINUX)
    target_link_options(tlview PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections)
  elseif(WIN32)
    target_sources(tlview PRIVATE core/cli/system/windows/tlview.rc)
    target_compile_definitions(tlview PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
    target_link_libraries(tlview PRIVATE ws2_32)
    target_link_options(tlview PRIVATE -static -Wl,--gc-sections,--stack,8388608)
  endif()
  include(.ci/package/install.cmake)

  # The Python package, which `record --ops` unpacks, as {name, text} for each file.
  file(GLOB_RECURSE python_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/python"
    python/tlview/*.py)
  foreach(name IN LISTS python_files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "python/${name}")
    file(READ "python/${name}" text)
    string(APPEND python_entries "{\"${name}\", R\"python(${text})python\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT generated/python_files.inc CONTENT "@python_entries@" @ONLY)
  target_include_directories(tlview PRIVATE "${PROJECT_BINARY_DIR}/generated")

  # The page that `html` and `open` show, if it has been built. The glob notices when that changes.
  file(GLOB page CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/build/standalone/index.html")
  if(page)
    set_source_files_properties(core/cli/browser/embedded_page.cpp PROPERTIES
      COMPILE_DEFINITIONS TLVIEW_PAGE="${page}" OBJECT_DEPENDS "${page}")
  endif()

  add_executable(tlview_tests)
  add_folders(tlview_tests tests/core tests/fuzz/targets)
  target_compile_definitions(tlview_tests PRIVATE
    TLVIEW_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
  target_compile_options(tlview_tests PRIVATE -O0 -Wno-conversion)
  set_source_files_properties(tests/core/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(tlview_tests PRIVATE tlview_extract)

  # The property tests again, with all that reads or rewrites a log's bytes under the sanitizers.
  # These objects come before the libraries, which supply only the rest.
  add_executable(tlview_sanitized EXCLUDE_FROM_ALL tests/core/main.cpp tests/core/support.cpp
    tests/core/properties/properties_test.cpp)
  add_folders(tlview_sanitized ${index_folders} core/redact/logs tests/fuzz/targets)
  target_compile_definitions(tlview_sanitized PRIVATE
    TLVIEW_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
  target_compile_options(tlview_sanitized PRIVATE -O0 -w ${sanitizers})
  target_link_options(tlview_sanitized PRIVATE ${sanitizers})
  target_link_libraries(tlview_sanitized PRIVATE tlview_extract)
  set_target_properties(tlview_sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

  if(TLVIEW_FUZZ)
    add_executable(tlview_fuzz)
    add_folders(tlview_fuzz tests/fuzz)
    target_compile_options(tlview_index PRIVATE -O1)
    target_link_options(tlview_fuzz PRIVATE ${sanitizers} -fsanitize=fuzzer)
    target_link_libraries(tlview_fuzz PRIVATE tlview_extract)
  endif()
endif()
