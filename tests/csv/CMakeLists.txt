foreach(name csv_reading csv_round_trips csv_types)
  tenon_test(${name} tenon_workspace)
endforeach()
target_link_libraries(csv_round_trips_test PRIVATE hwy::hwy)
