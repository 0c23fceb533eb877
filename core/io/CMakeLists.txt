tenon_layer(io
  SOURCES text/row_writer.cpp text/table_cache.cpp text/text_file.cpp text/text_sink.cpp text/text_table.cpp
          csv/csv_header.cpp csv/csv_reader.cpp csv/csv_records.cpp csv/csv_tokenizer.cpp csv/csv_writer.cpp
          json/json_reader.cpp json/json_rows.cpp json/json_writer.cpp
          lines/line_reader.cpp lines/line_writer.cpp
  PUBLIC tenon_exec
  PRIVATE hwy::hwy simdjson::simdjson)

# Highway includes this file once for each instruction set.
set_source_files_properties(csv/csv_tokenizer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
