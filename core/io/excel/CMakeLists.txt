add_library(tenon_excel INTERFACE)
