// Runs the pipeline for real, outputs and all.
#pragma once

#include <QElapsedTimer>

#include "ui/jobs/beam_job.hpp"
#include "ui/jobs/live_results.hpp"

namespace tenon::ui {

/// What a person has chosen for runs on Beam, as typed.
struct BeamChoices {
  QString python;
  QString options;
  QString bucket;
  bool withoutJava = false;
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
  void cancel();

  /// Where the next run goes. Nothing for Tenon's own engine.
  void setTarget(std::optional<BeamRunner> target) { target_ = target; }
  const BeamChoices& beamChoices() const { return choices_; }
  void setBeamChoices(const BeamChoices& choices);
  BeamJob& beam() { return beam_; }

 Q_SIGNALS:
  void stateChanged();
  void progressed(int percent);
  /// At most 20 times a second, and when a run starts or ends.
  void figuresChanged();

 private:
  std::optional<std::uint64_t> countRowsToWrite() const;
  QString beamHeadline() const;
  void startOnBeam(BeamRunner runner);
  void landBeamRun(const RunRecord& record);
  RunRecord run(const Request& request);
  void setRecord(RunRecord record);

  PipelineDocument& document_;
  LiveResults& results_;
  RunRecord record_;
  std::optional<std::uint64_t> rowsToWrite_;
  std::optional<BeamRunner> target_;
  BeamChoices choices_;
  BeamJob beam_;
  JobSlot job_;
};

}  // namespace tenon::ui
