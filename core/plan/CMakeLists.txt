tenon_layer(plan SOURCES needed_fields.cpp planner.cpp PUBLIC tenon_transforms)
