foreach(name avro functions jinja)
  tenon_test(${name} tenon_workspace)
endforeach()
