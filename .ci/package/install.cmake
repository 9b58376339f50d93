# What `cmake --install` lays out. The tarball and the wheel are made from the same tree.
install(TARGETS tlview DESTINATION bin)
install(FILES LICENSE DESTINATION share/doc/tlview)
# Written with the page, which a build can do without.
install(FILES build/site/notices.txt DESTINATION share/doc/tlview OPTIONAL)

function(install_completions shell folder name)
  set(script "${PROJECT_BINARY_DIR}/completions.${shell}")
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:tlview>\" completions ${shell}
    OUTPUT_FILE \"${script}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES "${script}" DESTINATION "share/${folder}" RENAME "${name}")
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  install_completions(bash bash-completion/completions tlview)
  install_completions(zsh zsh/site-functions _tlview)
  install_completions(fish fish/vendor_completions.d tlview.fish)
endif()
