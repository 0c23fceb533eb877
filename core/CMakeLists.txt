# Lowest layer first.
foreach(layer base yaml table pipeline expr exec ops io transforms plan run insight beam launch engine)
  add_subdirectory(${layer})
endforeach()
target_link_libraries(tenon_engine PUBLIC tenon_beam)
target_sources(tenon_engine PRIVATE engine/beam_advisor.cpp)
