tenon_ui_layer(canvas
  SOURCES accessible_graph.cpp box_drag.cpp canvas.cpp composite_item.cpp empty_state.cpp error_banner.cpp
          folds.cpp graph_picture.cpp graph_scene.cpp graph_walk.cpp minimap.cpp node_drag.cpp node_face.cpp
          node_item.cpp node_progress.cpp prompts.cpp quick_add.cpp selection_commands.cpp step_palette.cpp
          wire_drag.cpp wire_item.cpp zoom_view.cpp
  PUBLIC tenon_ui_jobs tenon_ui_theme)
target_link_libraries(tenon_ui_canvas PRIVATE Qt6::Svg)
