tenon_ui_layer(results
  SOURCES columns_model.cpp columns_page.cpp figure_table.cpp problems_page.cpp results_dock.cpp row_exports.cpp
          rows_grid.cpp rows_model.cpp rows_page.cpp run_page.cpp run_steps_model.cpp tests_page.cpp tsv.cpp view_tools.cpp
  PUBLIC tenon_ui_jobs tenon_ui_theme)
