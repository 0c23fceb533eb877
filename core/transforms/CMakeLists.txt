file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tenon_layer(transforms
  SOURCES ${sources}
  PUBLIC tenon_pipeline tenon_ops tenon_io
  PRIVATE tenon_excel tenon_parquet tenon_python PkgConfig::xxhash)

file(GLOB providers RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/providers/*.py)
tenon_embed(tenon_transforms ${providers} resources/catalogue/transforms.yaml resources/catalogue/words.yaml)
