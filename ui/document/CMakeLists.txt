tenon_ui_layer(document
  SOURCES config_gestures.cpp data_files.cpp draft.cpp graph_gestures.cpp join_fields.cpp join_gestures.cpp
          join_split.cpp output_ports.cpp pipeline_document.cpp placement.cpp shown_text.cpp spec_text.cpp text.cpp
  PUBLIC tenon_engine)
