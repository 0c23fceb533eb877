tenon_ui_layer(shell
  SOURCES beam_fields.cpp canvas_menus.cpp commands.cpp examples.cpp export_dialog.cpp file_commands.cpp file_menu.cpp
          file_watcher.cpp help_menu.cpp language.cpp main_window.cpp memory_dialog.cpp notice_bar.cpp recent_files.cpp
          recovery.cpp run_on_menu.cpp status_bar.cpp typing.cpp variables_page.cpp window_memory.cpp
  PUBLIC tenon_ui_canvas tenon_ui_join tenon_ui_results tenon_ui_source
  PRIVATE tenon_translations)

# The editor looks for its examples in ../share/tenon from its own folder, in the build tree as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tenon)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/examples ${PROJECT_BINARY_DIR}/share/tenon/examples SYMBOLIC)
