tenon_layer(plan SOURCES lineage.cpp needed_fields.cpp planner.cpp result_cache.cpp PUBLIC tenon_transforms)
