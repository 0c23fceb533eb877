tenon_test(launch tenon_workspace)
add_dependencies(launch_test tenon)
