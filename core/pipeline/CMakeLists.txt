tenon_layer(pipeline
  SOURCES clipboard.cpp composites.cpp config_edits.cpp document.cpp draft.cpp editor_data.cpp expectations.cpp join_config.cpp
          join_edits.cpp layout.cpp output_tags.cpp scope_writer.cpp scopes.cpp sql_aliases.cpp step_edits.cpp step_names.cpp
          tag_renames.cpp tree_edit.cpp wire_edits.cpp wires.cpp wiring.cpp
  expansion.cpp provided_steps.cpp provider_body.cpp test_specs.cpp variables.cpp written_edits.cpp yaml_providers.cpp
  PUBLIC tenon_yaml)
