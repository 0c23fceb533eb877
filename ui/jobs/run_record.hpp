#pragma once

#include <QString>
#include <algorithm>
#include <filesystem>

#include "core/launch/beam_runner.hpp"
#include "core/pipeline/document.hpp"
#include "core/plan/step_figures.hpp"

namespace tenon::ui {

struct RunRecord {
  enum class State : std::uint8_t { NotRun, Running, Succeeded, Failed, Cancelled };
  struct Output {
    QString step;  ///< Empty after a run on Beam, which counts no rows either.
    std::filesystem::path path;
    std::uint64_t rowCount = 0;
  };

  State state = State::NotRun;
  std::optional<BeamRunner> beam;  ///< Nothing for Tenon's own engine.
  double seconds = 0;
  std::vector<Output> outputs;
  Diagnostics diagnostics;
  SharedDocument source;  ///< What was run.
  RunFigures figures;     ///< By the StepId of `source`. So far, while it runs.
  /// The first rows that LogForTesting steps gave, or the command for Dataflow. Beam's log comes as it grows.
  QString log;
  bool logTruncated = false;

  /// Cancelled, if that is among the errors.
  void fail(Diagnostics errors) {
    const bool isCancelled = std::ranges::contains(errors, kCancelled, &Diagnostic::code);
    state = isCancelled ? State::Cancelled : State::Failed;
    if (!isCancelled) diagnostics.append_range(errors);
  }
};

}  // namespace tenon::ui
