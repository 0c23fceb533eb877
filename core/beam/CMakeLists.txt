tenon_layer(beam
  SOURCES comments.cpp evidence.cpp export.cpp export_paths.cpp field_facts.cpp field_names.cpp literal_text.cpp
          python_fields.cpp review.cpp rewrite.cpp
          combine_rule.cpp create_rule.cpp expression_rules.cpp file_rules.cpp join_rule.cpp stack_rule.cpp worker_rule.cpp
          list_rules.cpp output_rules.cpp schema_rule.cpp step_renames.cpp window_rules.cpp
  PUBLIC tenon_insight)
target_sources(tenon_beam PRIVATE kept_variables.cpp)
target_sources(tenon_beam PRIVATE packages.cpp stand_in_rule.cpp)
