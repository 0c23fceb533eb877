tenon_ui_layer(jobs
  SOURCES data_watcher.cpp figure_text.cpp job_slot.cpp live_results.cpp paged_rows.cpp problem.cpp runner.cpp
          beam_job.cpp code_trust.cpp beam_review.cpp join_figures.cpp join_starter.cpp step_prompts.cpp memory_setting.cpp
  PUBLIC tenon_ui_document)
