tenon_layer(plan SOURCES block_pruning.cpp build_sides.cpp holders.cpp lineage.cpp lowering.cpp needed_fields.cpp
                         planner.cpp result_cache.cpp rereads.cpp step_builder.cpp threshold.cpp
                 PUBLIC tenon_spill tenon_transforms)
