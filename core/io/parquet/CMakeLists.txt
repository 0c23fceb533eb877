add_library(tenon_parquet INTERFACE)
