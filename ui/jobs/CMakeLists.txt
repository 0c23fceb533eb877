tenon_ui_layer(jobs SOURCES job_slot.cpp live_results.cpp problem.cpp runner.cpp PUBLIC tenon_ui_document)
