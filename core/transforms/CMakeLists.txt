tenon_layer(transforms
  SOURCES beam_only.cpp binder.cpp binding.cpp binding_expressions.cpp
          catalogue.cpp columns.cpp data_paths.cpp field_types.cpp fingerprint.cpp options.cpp
          own_providers.cpp
          combine.cpp create.cpp csv_files.cpp filter.cpp flatten.cpp join.cpp join_fields.cpp join_order.cpp
          json_files.cpp log_for_testing.cpp map_to_fields.cpp text_files.cpp
          excel_files.cpp parquet_files.cpp text_options.cpp
  PUBLIC tenon_pipeline tenon_ops tenon_io
  PRIVATE tenon_excel tenon_parquet PkgConfig::xxhash)

file(GLOB providers RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/providers/*.py)
tenon_embed(tenon_transforms ${providers})
