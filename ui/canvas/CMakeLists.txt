tenon_ui_layer(canvas
  SOURCES canvas.cpp empty_state.cpp graph_scene.cpp node_face.cpp node_item.cpp step_palette.cpp wire_drag.cpp
          wire_item.cpp
  PUBLIC tenon_ui_jobs tenon_ui_theme)
