tenon_ui_layer(shell
  SOURCES canvas_menus.cpp commands.cpp file_commands.cpp file_menu.cpp main_window.cpp status_bar.cpp typing.cpp
  PUBLIC tenon_ui_canvas tenon_ui_join tenon_ui_results tenon_ui_source)
target_sources(tenon_ui_shell PRIVATE examples.cpp file_watcher.cpp help_menu.cpp language.cpp
                                      beam_fields.cpp variables_page.cpp notice_bar.cpp export_dialog.cpp run_on_menu.cpp
                                      memory_dialog.cpp recent_files.cpp recovery.cpp window_memory.cpp)
target_link_libraries(tenon_ui_shell PRIVATE tenon_translations)

# The editor looks for its examples in ../share/tenon from its own folder, in the build tree as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tenon)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/examples ${PROJECT_BINARY_DIR}/share/tenon/examples SYMBOLIC)
