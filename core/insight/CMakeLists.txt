tenon_layer(insight SOURCES profile.cpp row_search.cpp row_sort.cpp step_counts.cpp text_cause.cpp viewed_rows.cpp
            PUBLIC tenon_run PRIVATE ICU::uc)
