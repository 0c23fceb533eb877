tenon_test(expansion tenon_workspace)
add_dependencies(expansion_test tenon)
