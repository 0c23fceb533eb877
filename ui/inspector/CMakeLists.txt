tenon_ui_layer(inspector
  SOURCES completion_list.cpp entries_field.cpp expression_edit.cpp form.cpp inputs_section.cpp inspector.cpp
          function_edit.cpp live_box.cpp map_fields.cpp sheet_button.cpp stand_in_field.cpp
          live_edit.cpp option_fields.cpp picker.cpp problem_note.cpp raw_lines.cpp rows_field.cpp source_form.cpp spec_form.cpp
  PUBLIC tenon_ui_jobs tenon_ui_theme)
