target_sources(tenon_io PRIVATE csv_columns.cpp csv_header.cpp csv_kinds.cpp csv_late_doubts.cpp csv_number_guess.cpp
                                csv_numbers.cpp csv_odd_rows.cpp csv_plan.cpp csv_reader.cpp csv_records.cpp
                                csv_redelimit.cpp csv_sample.cpp csv_tokenizer.cpp csv_writer.cpp)
tenon_kernels(tenon_io csv_kinds.cpp csv_redelimit.cpp csv_tokenizer.cpp)
