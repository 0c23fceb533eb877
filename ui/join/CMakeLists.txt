tenon_ui_layer(join
  SOURCES equalities_section.cpp field_table.cpp fields_section.cpp inputs_section.cpp join_form.cpp
          kind_section.cpp venn_button.cpp
  PUBLIC tenon_ui_inspector)
