tenon_layer(beam
  SOURCES combine_rule.cpp comments.cpp create_rule.cpp evidence.cpp export.cpp export_paths.cpp expression_rules.cpp
          field_facts.cpp field_names.cpp file_rules.cpp join_rule.cpp kept_variables.cpp list_rules.cpp
          literal_text.cpp output_rules.cpp packages.cpp python_fields.cpp review.cpp rewrite.cpp schema_rule.cpp
          stack_rule.cpp stand_in_rule.cpp step_renames.cpp window_rules.cpp worker_rule.cpp
  PUBLIC tenon_insight)
