// Runs the pipeline for real, outputs and all.
#pragma once

#include <QElapsedTimer>

#include "ui/jobs/live_results.hpp"

namespace tenon::ui {

struct RunRecord {
  enum class State : std::uint8_t { NotRun, Running, Succeeded, Failed, Cancelled };
  struct Output {
    QString step;
    std::filesystem::path path;
    std::uint64_t rowCount = 0;
  };

  State state = State::NotRun;
  double seconds = 0;
  std::vector<Output> outputs;
  Diagnostics diagnostics;
  SharedDocument source;  ///< What was run.
  RunFigures figures;     ///< By the StepId of `source`. So far, while it runs.
  QString log;            ///< The first rows that LogForTesting steps gave.
  bool logTruncated = false;
};

class Runner : public QObject {
  Q_OBJECT

 public:
  Runner(PipelineDocument& document, LiveResults& results);

  const RunRecord& record() const { return record_; }
  bool isRunning() const { return record_.state == RunRecord::State::Running; }
  /// One sentence on how the last run went.
  QString headline() const;
  /// The rows that a step has given so far in the run that is going on. Nothing between runs.
  std::optional<std::uint64_t> liveRows(const std::string& step) const;

  /// Runs the text as it is now, saved or not. Later edits do not disturb the run.
  void start();
  void cancel() { job_.requestStop(); }

 Q_SIGNALS:
  void stateChanged();
  void progressed(int percent);
  /// At most 20 times a second, and when a run starts or ends.
  void figuresChanged();

 private:
  std::optional<std::uint64_t> countRowsToWrite() const;
  RunRecord run(const Request& request);
  void setRecord(RunRecord record);

  PipelineDocument& document_;
  LiveResults& results_;
  RunRecord record_;
  std::optional<std::uint64_t> rowsToWrite_;
  JobSlot job_;
};

}  // namespace tenon::ui
