tenon_layer(plan SOURCES needed_fields.cpp planner.cpp result_cache.cpp PUBLIC tenon_transforms)
