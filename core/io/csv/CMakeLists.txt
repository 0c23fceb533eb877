target_sources(tenon_io PRIVATE csv_header.cpp csv_kinds.cpp csv_reader.cpp csv_records.cpp csv_tokenizer.cpp csv_writer.cpp)
tenon_kernels(tenon_io csv_kinds.cpp csv_tokenizer.cpp)
