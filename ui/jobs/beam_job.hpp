// One run on real Beam: export, perhaps a question about installing, then Beam itself.
#pragma once

#include <QElapsedTimer>

#include "core/engine/beam_launcher.hpp"
#include "ui/jobs/job_slot.hpp"
#include "ui/jobs/pending_request.hpp"
#include "ui/jobs/run_record.hpp"

namespace tenon::ui {

/// "Beam direct", "Flink" and so on; "Tenon" for none.
QString runnerTitle(std::optional<BeamRunner> runner);

class BeamJob : public QObject {
  Q_OBJECT

 public:
  /// No more than this many lines wait to be shown, and a view need keep no more.
  static constexpr int kMostLogLines = 5000;

  explicit BeamJob(Engine& engine) : engine_(engine) {}

  void start(const PendingRequest& pending, const BeamSettings& settings);
  /// The answer to `installWanted`.
  void answer(bool mayInstall);
  void cancel();
  /// Stops it, and says nothing more of it.
  void abandon();

 Q_SIGNALS:
  /// The run waits for `answer`.
  void installWanted(const QStringList& components);
  void logged(const QString& lines);
  void finished(const tenon::ui::RunRecord& record);

 private:
  void landLaunch(const std::expected<BeamLaunch, Diagnostics>& launch);
  void landCommand(const std::expected<DataflowCommand, Diagnostics>& command);
  void run(BeamLaunch launch);
  LineConsumer logTo(const Job& job);
  void finish(const Diagnostics& errors);

  Engine& engine_;
  Request request_;
  RunRecord record_;
  QElapsedTimer clock_;
  std::optional<BeamLaunch> waiting_;
  bool isCancelled_ = false;
  JobSlot job_;
};

}  // namespace tenon::ui
