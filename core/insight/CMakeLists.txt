tenon_layer(insight
  SOURCES column_sketch.cpp expectation_checks.cpp join_counts.cpp join_draft.cpp join_warnings.cpp
          key_cleaning.cpp key_frequencies.cpp key_match.cpp key_repairs.cpp key_score.cpp key_suggestions.cpp
          misses.cpp part_steps.cpp profile.cpp repeated_sums.cpp row_changes.cpp row_search.cpp row_sort.cpp
          step_counts.cpp text_cause.cpp viewed_rows.cpp join_strategies.cpp key_table.cpp spilled_sort.cpp
  PUBLIC tenon_run
  PRIVATE ICU::uc PkgConfig::xxhash)
