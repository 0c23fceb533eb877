// One run on real Beam: export, perhaps questions about trust and about installing, then Beam itself.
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
  /// The answer to `trustWanted` or `installWanted`.
  void answer(bool isYes);
  void cancel();
  /// Stops it, and says nothing more of it.
  void abandon();

 Q_SIGNALS:
  /// After these two, the run waits for `answer`.
  void trustWanted(const std::vector<tenon::CodePiece>& code);
  void installWanted(const QStringList& components);
  void logged(const QString& lines);
  void finished(const tenon::ui::RunRecord& record);

 private:
  /// Asks first, if the outcome has code that is not cleared.
  template <class Outcome>
  void landOnceTrusted(const Outcome& outcome, const Clearance& clearance,
                       void (BeamJob::*land)(const Outcome&));
  void landLaunch(const std::expected<BeamLaunch, Diagnostics>& launch);
  void landCommand(const std::expected<DataflowCommand, Diagnostics>& command);
  void run(BeamLaunch launch);
  LineConsumer logTo(const Job& job);
  void finish(const Diagnostics& errors);

  Engine& engine_;
  Request request_;
  RunRecord record_;
  QElapsedTimer clock_;
  std::function<void()> onYes_;
  bool isCancelled_ = false;
  JobSlot job_;
};

}  // namespace tenon::ui
