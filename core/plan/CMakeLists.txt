tenon_layer(plan SOURCES block_pruning.cpp build_sides.cpp lineage.cpp needed_fields.cpp planner.cpp result_cache.cpp PUBLIC tenon_transforms)
