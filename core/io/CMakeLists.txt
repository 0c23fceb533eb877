tenon_layer(io
  SOURCES column_names.cpp file_name.cpp input_files.cpp piped_inputs.cpp table_cache.cpp table_set.cpp
          text/compression.cpp text/encoding.cpp text/held_texts.cpp text/raw_lines.cpp text/row_writer.cpp text/shape.cpp
          text/stored_text.cpp text/text_file.cpp text/text_sink.cpp text/text_stream.cpp text/text_table.cpp
          json/json_matcher.cpp json/json_reader.cpp json/json_rows.cpp json/json_stops.cpp
          json/json_values.cpp json/json_writer.cpp
          lines/line_reader.cpp lines/line_writer.cpp
  PUBLIC tenon_exec
  PRIVATE tenon_ops hwy::hwy ICU::uc simdjson::simdjson PkgConfig::isal zstd::libzstd)
tenon_kernels(tenon_io json/json_stops.cpp)

add_subdirectory(csv)
add_subdirectory(excel)
add_subdirectory(parquet)
