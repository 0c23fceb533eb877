tenon_ui_layer(join
  SOURCES advice_box.cpp cards_section.cpp changes_section.cpp column_list.cpp equalities_section.cpp
          expectations_section.cpp field_table.cpp field_view.cpp fields_section.cpp input_card.cpp
          inputs_section.cpp join_editor.cpp join_form.cpp join_widgets.cpp join_words.cpp
          kind_section.cpp link_layer.cpp matches_page.cpp run_guard.cpp side_view.cpp stage_advice.cpp
          stages_section.cpp suggestions_section.cpp venn_button.cpp
  PUBLIC tenon_ui_inspector)
