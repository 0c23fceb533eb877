tenon_layer(pipeline
  SOURCES clipboard.cpp composites.cpp config_edits.cpp document.cpp draft.cpp editor_data.cpp expansion.cpp
          expectations.cpp join_config.cpp join_edits.cpp layout.cpp output_tags.cpp provided_steps.cpp
          provider_body.cpp python_values.cpp scope_writer.cpp scopes.cpp sql_aliases.cpp step_edits.cpp step_names.cpp
          tag_renames.cpp test_members.cpp test_pipeline.cpp test_specs.cpp test_subject.cpp tree_edit.cpp
          variable_uses.cpp variables.cpp wire_edits.cpp wires.cpp wiring.cpp written_edits.cpp yaml_providers.cpp
  PUBLIC tenon_yaml
  PRIVATE tenon_table)
