# `cmake --install` takes Tenon's own files. The target `archive` adds the libraries that they need.
set_target_properties(tenon tenon-editor tenon_arrow PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS tenon tenon-editor DESTINATION bin)
install(TARGETS tenon_arrow DESTINATION lib/tenon)
install(DIRECTORY ../resources/examples DESTINATION share/tenon PATTERN out EXCLUDE)
install(FILES tenon-editor.desktop DESTINATION share/applications)
install(FILES ../resources/icons/tenon.svg DESTINATION share/icons/hicolor/scalable/apps)
install(DIRECTORY ../docs/ DESTINATION share/doc/tenon)
install(FILES ../LICENSE DESTINATION share/doc/tenon)

add_custom_target(archive USES_TERMINAL
  COMMAND ${CMAKE_COMMAND} -D build=${PROJECT_BINARY_DIR} -D environment=${QT6_INSTALL_PREFIX}
          -D name=tenon-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR} -D CMAKE_OBJDUMP=${CMAKE_OBJDUMP}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/archive.cmake)
add_dependencies(archive tenon tenon-editor)
