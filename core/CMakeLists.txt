# Lowest layer first.
foreach(layer base yaml table pipeline expr exec ops io transforms plan run insight launch engine)
  add_subdirectory(${layer})
endforeach()
