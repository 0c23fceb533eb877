tenon_ui_layer(source
  SOURCES code_edit.cpp exact_edit.cpp find_bar.cpp highlighter.cpp source_view.cpp text_changes.cpp
  PUBLIC tenon_ui_inspector)
