tenon_ui_layer(inspector
  SOURCES entries_field.cpp form.cpp inputs_section.cpp inspector.cpp live_edit.cpp option_fields.cpp picker.cpp
          problem_note.cpp spec_form.cpp
  PUBLIC tenon_ui_jobs tenon_ui_theme)
