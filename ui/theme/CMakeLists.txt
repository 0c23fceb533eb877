tenon_ui_layer(theme
  SOURCES controls.cpp icons.cpp question.cpp style.cpp table_look.cpp theme.cpp
  PUBLIC tenon_ui_document PRIVATE Qt6::Svg)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(tenon_ui_theme icons PREFIX /icons BASE ${PROJECT_SOURCE_DIR}/resources/icons FILES ${icons})
