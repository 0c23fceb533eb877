tenon_ui_layer(results
  SOURCES problems_page.cpp results_dock.cpp rows_grid.cpp rows_model.cpp rows_page.cpp run_page.cpp
  PUBLIC tenon_ui_jobs tenon_ui_theme)
