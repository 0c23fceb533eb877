foreach(name jinja)
  tenon_test(${name} tenon_workspace)
endforeach()
