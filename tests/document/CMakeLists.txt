tenon_test(reading tenon_pipeline)
tenon_test(gestures tenon_pipeline)
tenon_test(editing tenon_pipeline)
