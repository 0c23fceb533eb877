tenon_layer(io
  SOURCES text/row_writer.cpp text/table_cache.cpp text/text_file.cpp text/text_sink.cpp text/text_table.cpp
          csv/csv_header.cpp csv/csv_kinds.cpp csv/csv_reader.cpp csv/csv_records.cpp csv/csv_tokenizer.cpp
          csv/csv_writer.cpp
          json/json_reader.cpp json/json_rows.cpp json/json_writer.cpp
          lines/line_reader.cpp lines/line_writer.cpp
  PUBLIC tenon_exec
  PRIVATE hwy::hwy simdjson::simdjson)

tenon_kernels(csv/csv_kinds.cpp csv/csv_tokenizer.cpp)
