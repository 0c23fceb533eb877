# `cmake --install` takes Tenon's own files. The target `packages` adds the libraries that they need.
set_target_properties(tenon tenon-editor tenon_arrow PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS tenon tenon-editor DESTINATION bin)
install(TARGETS tenon_arrow DESTINATION lib/tenon)
install(DIRECTORY ../resources/examples DESTINATION share/tenon PATTERN out EXCLUDE)
install(FILES tenon-editor.desktop DESTINATION share/applications)
install(FILES local.tenon.Editor.metainfo.xml DESTINATION share/metainfo)
install(FILES ../resources/icons/tenon.svg DESTINATION share/icons/hicolor/scalable/apps)
install(DIRECTORY ../docs DESTINATION share/doc/tenon)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/tenon)

# The program writes these from the definitions that it parses with.
function(install_description form folder name)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${name})
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:tenon>]] describe ${form} OUTPUT_FILE [[${file}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION share/${folder})
endfunction()
install_description(man man/man1 tenon.1)
install_description(bash bash-completion/completions tenon)
install_description(zsh zsh/site-functions _tenon)

add_custom_target(packages USES_TERMINAL
  COMMAND ${CMAKE_COMMAND} -D build=${PROJECT_BINARY_DIR} -D environment=${QT6_INSTALL_PREFIX} -D version=${PROJECT_VERSION}
          -D processor=${CMAKE_SYSTEM_PROCESSOR} -D CMAKE_OBJDUMP=${CMAKE_OBJDUMP} -D CMAKE_STRIP=${CMAKE_STRIP}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/packages.cmake)
add_dependencies(packages tenon tenon-editor)
