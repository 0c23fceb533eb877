# Lowest layer first.
foreach(layer base yaml table pipeline expr exec ops spill io python transforms plan run insight beam launch engine)
  add_subdirectory(${layer})
endforeach()
