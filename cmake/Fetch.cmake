# Fetches a library's source at a pinned version. Where its authors' site is out of reach, the same
# version comes through this machine's own package manager.
include(FetchContent)

set(TLVIEW_DOWNLOADS "${PROJECT_SOURCE_DIR}/build/downloads" CACHE PATH "Where archives are kept")

# Moves `from` to `to` if it has the pinned hash.
function(keep_if_genuine from to sha256)
  if(EXISTS "${from}")
    file(SHA256 "${from}" actual)
    if(actual STREQUAL sha256)
      file(RENAME "${from}" "${to}")
    else()
      message(WARNING "${from} has the SHA-256 ${actual}, but ${sha256} is pinned.")
    endif()
  endif()
endfunction()

# Takes the archive from Debian 13. The package lists are private, so root is not needed.
function(download_from_debian archive package sha256)
  execute_process(COMMAND apt-get indextargets --no-release-info --format "$(REPO_URI)"
    OUTPUT_VARIABLE repositories)
  if(repositories MATCHES "[^\n]*/debian/\n")
    string(STRIP "${CMAKE_MATCH_0}" mirror)
    set(apt "${TLVIEW_DOWNLOADS}/apt")
    file(WRITE "${apt}/sources.list" "deb-src ${mirror} trixie main\n")
    file(MAKE_DIRECTORY "${apt}/lists/partial" "${apt}/no-parts")
    set(apt_get apt-get -qq -o APT::Sandbox::User=root
      -o Dir::Cache=${apt} -o Dir::State::lists=${apt}/lists
      -o Dir::Etc::sourcelist=${apt}/sources.list -o Dir::Etc::sourceparts=${apt}/no-parts)
    execute_process(COMMAND ${apt_get} update)
    execute_process(COMMAND ${apt_get} source --only-source --tar-only --download-only ${package}
      WORKING_DIRECTORY "${apt}")
    file(GLOB found "${apt}/${package}_*.orig.tar.?z")
    keep_if_genuine("${found}" "${archive}" ${sha256})
  endif()
endfunction()

# For a library that is one header.
function(download_from_conda folder package header sha256)
  find_program(CONDA NAMES micromamba mamba conda)
  set(prefix "${TLVIEW_DOWNLOADS}/conda")
  execute_process(COMMAND "${CONDA}" create --yes --no-deps --override-channels -c conda-forge
    -p "${prefix}" ${package} OUTPUT_QUIET)
  keep_if_genuine("${prefix}/include/${header}" "${prefix}/${header}" ${sha256})
  if(EXISTS "${prefix}/${header}")
    file(GLOB licence "${prefix}/share/licenses/*/LICENSE")
    file(COPY "${prefix}/${header}" ${licence} DESTINATION "${folder}")
  endif()
  file(REMOVE_RECURSE "${prefix}")
endfunction()

# fetch(NAME URL url SHA256 hash ADVICE text DEBIAN package [hash] | CONDA package header hash)
# Debian's archive needs a hash of its own where it was repacked. This sets NAME_SOURCE_DIR and
# builds nothing. FETCHCONTENT_SOURCE_DIR_<NAME> names a copy of your own.
function(fetch name)
  cmake_parse_arguments(PARSE_ARGV 1 pin "" "URL;SHA256;ADVICE" "DEBIAN;CONDA")
  string(TOUPPER "FETCHCONTENT_SOURCE_DIR_${name}" own_copy)
  set(folder "${TLVIEW_DOWNLOADS}/${name}-${pin_SHA256}")
  set(archive "${folder}.tar")
  if(NOT ${own_copy} AND NOT EXISTS "${archive}" AND NOT EXISTS "${folder}")
    file(LOCK "${TLVIEW_DOWNLOADS}" DIRECTORY GUARD FUNCTION)
    message(STATUS "Fetching ${name}")
    file(DOWNLOAD "${pin_URL}" "${folder}.part" INACTIVITY_TIMEOUT 15 STATUS outcome)
    if(outcome MATCHES "^0;")
      keep_if_genuine("${folder}.part" "${archive}" ${pin_SHA256})
    endif()
    file(REMOVE "${folder}.part")
    if(NOT EXISTS "${archive}" AND pin_CONDA)
      download_from_conda("${folder}" ${pin_CONDA})
    elseif(NOT EXISTS "${archive}")
      download_from_debian("${archive}" ${pin_DEBIAN} ${pin_SHA256})
    endif()
  endif()
  if(NOT ${own_copy} AND NOT EXISTS "${archive}")
    if(NOT EXISTS "${folder}")
      message(FATAL_ERROR "Cannot fetch ${name} from ${pin_URL}, nor through apt-get or conda. "
        "Install ${pin_ADVICE}, or unpack that archive and name its folder in ${own_copy}.")
    endif()
    set(${own_copy} "${folder}")
  endif()
  FetchContent_Declare(${name} URL "${archive}" SOURCE_SUBDIR no-project)
  FetchContent_MakeAvailable(${name})
  set(${name}_SOURCE_DIR "${${name}_SOURCE_DIR}" PARENT_SCOPE)
endfunction()
