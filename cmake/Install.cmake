# What `cmake --install` lays out, and with it the tarball and the wheel.
include(GNUInstallDirs)
set(programs "${CMAKE_INSTALL_BINDIR}")
set(data "${CMAKE_INSTALL_DATADIR}")
set(licence_folders "${CMAKE_INSTALL_DOCDIR}")
if(SKBUILD)
  # The binary goes in as a script, so that running it starts no Python.
  set(programs "${SKBUILD_SCRIPTS_DIR}")
  set(data "${SKBUILD_DATA_DIR}/share")
  set(licence_folders "${data}/doc/tlview" "${SKBUILD_METADATA_DIR}/licenses")
endif()

install(TARGETS tlview DESTINATION "${programs}")
foreach(folder IN LISTS licence_folders)
  # The notices are written with the page, which a build can do without.
  install(FILES LICENSE build/site/notices.txt DESTINATION "${folder}" OPTIONAL)
  if(httplib_SOURCE_DIR)
    install(FILES "${httplib_SOURCE_DIR}/LICENSE" DESTINATION "${folder}" RENAME cpp-httplib.txt)
  endif()
endforeach()

function(install_completions shell folder name)
  set(script "${PROJECT_BINARY_DIR}/completions.${shell}")
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:tlview>\" completions ${shell}
    OUTPUT_FILE \"${script}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES "${script}" DESTINATION "${data}/${folder}" RENAME "${name}")
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  install_completions(bash bash-completion/completions tlview)
  install_completions(zsh zsh/site-functions _tlview)
  install_completions(fish fish/vendor_completions.d tlview.fish)
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
include(CPack)
