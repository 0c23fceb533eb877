add_subdirectory(document)
add_subdirectory(expr)
add_subdirectory(core)
add_subdirectory(ui)
