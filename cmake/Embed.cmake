# What the binary carries: the Python package and the page.

# The package, which `record` and `fix` unpack, as {name, text} for each file.
file(GLOB_RECURSE python_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/python"
  python/tlview/*.py)
foreach(name IN LISTS python_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "python/${name}")
  file(READ "python/${name}" text)
  string(APPEND python_entries "{\"${name}\", R\"python(${text})python\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/python_files.inc CONTENT "@python_entries@" @ONLY)
target_include_directories(tlview PRIVATE "${PROJECT_BINARY_DIR}/generated")

set(page "${TLVIEW_PAGE}")
if(NOT page)
  set(page "${PROJECT_SOURCE_DIR}/build/standalone/index.html")
  # A wheel must have the page. An sdist brings it, and in a checkout it may be missing or stale.
  if(SKBUILD AND NOT (EXISTS "${PROJECT_SOURCE_DIR}/PKG-INFO" AND EXISTS "${page}"))
    # pip isolates its interpreter through variables that would break those of the tools.
    execute_process(COMMAND "${CMAKE_COMMAND}" -E env --unset=PYTHONPATH --unset=PYTHONNOUSERSITE
      bash dev build site WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
  file(GLOB page CONFIGURE_DEPENDS "${page}") # notices when it comes or goes
elseif(NOT EXISTS "${page}")
  message(FATAL_ERROR "TLVIEW_PAGE names ${page}, which does not exist.")
endif()
if(page)
  set_source_files_properties(core/cli/browser/embedded_page.cpp PROPERTIES
    COMPILE_DEFINITIONS TLVIEW_PAGE="${page}" OBJECT_DEPENDS "${page}")
else()
  message(STATUS "Building without the page, which `html` and `open` need: see docs/reference/installing.md")
endif()
