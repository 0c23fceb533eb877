tenon_test(reading tenon_pipeline)
