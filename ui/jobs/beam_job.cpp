#include "ui/jobs/beam_job.hpp"

#include <mutex>

#include "ui/document/text.hpp"

namespace tenon::ui {

QString runnerTitle(std::optional<BeamRunner> runner) {
  if (!runner) return "Tenon";
  return QStringList{BeamJob::tr("Beam direct"), "Flink", "Spark", "Dataflow"}[static_cast<int>(*runner)];
}

template <class Outcome>
void BeamJob::landOnceTrusted(const Outcome& outcome, const Clearance& clearance,
                              void (BeamJob::*land)(const Outcome&)) {
  std::vector<CodePiece> code = outcome ? outcome->code : std::vector<CodePiece>();
  std::erase_if(code, [&](const CodePiece& piece) { return clearance.covers(piece); });
  if (code.empty()) return (this->*land)(outcome);
  if (isCancelled_) return finish({cancelled()});
  onYes_ = std::bind_front(land, this, outcome);
  Q_EMIT trustWanted(code);
}

void BeamJob::start(const PendingRequest& pending, const BeamSettings& settings) {
  record_ = {.beam = settings.runner, .source = pending.written.document};
  isCancelled_ = false;
  clock_.start();
  job_.start([this, pending, settings](const Job& job) {
    const Request request = pending.resolve(job.stop());
    job.deliver([this, request] {
      request_ = request;
      record_.source = request.document;
    });
    BeamLauncher launcher(engine_);
    if (settings.runner == BeamRunner::Dataflow)
      job.deliver([this, pending, command = launcher.dataflowCommand(request, settings)] {
        landOnceTrusted(command, pending.clearance, &BeamJob::landCommand);
      });
    else
      job.deliver([this, pending, launch = launcher.prepare(request, settings)] {
        landOnceTrusted(launch, pending.clearance, &BeamJob::landLaunch);
      });
  });
}

void BeamJob::landCommand(const std::expected<DataflowCommand, Diagnostics>& command) {
  if (!command) return finish(command.error());
  record_.log = toQt(command->text);
  QStringList missing;
  for (const std::string& option : command->missing)
    missing.append(option == "--bucket" ? tr("a bucket for the data files") : toQt(option));
  const auto warn = [this](const QString& words) {
    record_.diagnostics.push_back({.message = words.toStdString(), .severity = Severity::Warning});
  };
  if (!missing.isEmpty()) warn(tr("First add these in Beam settings: %1.").arg(missing.join(", ")));
  warn(tr("Its Python needs apache-beam[gcp,yaml] %1.").arg(toQt(kBeamVersion)));
  finish({});
}

void BeamJob::landLaunch(const std::expected<BeamLaunch, Diagnostics>& launch) {
  if (!launch) return finish(launch.error());
  if (isCancelled_) return finish({cancelled()});
  record_.diagnostics = launch->warnings;
  if (launch->tools.missing.empty()) return run(*launch);
  onYes_ = [this, launch] { run(*launch); };
  QStringList components;
  for (const Component& component : launch->tools.missing) components.append(toQt(component.title));
  Q_EMIT installWanted(components);
}

void BeamJob::answer(bool isYes) {
  if (const auto goOn = std::exchange(onYes_, nullptr)) {
    if (isYes)
      goOn();
    else
      finish({cancelled()});
  }
}

void BeamJob::cancel() {
  isCancelled_ = true;
  job_.requestStop();
  answer(false);
}

void BeamJob::abandon() {
  onYes_ = nullptr;
  job_.abandon();
}

void BeamJob::run(BeamLaunch launch) {
  clock_.start();
  job_.start([this, request = request_, launch = std::move(launch)](const Job& job) mutable {
    request.stop = job.stop();
    job.deliver([this, written = BeamLauncher::run(request, launch, logTo(job))] {
      if (!written) return finish({written.error()});
      for (const std::string& path : *written) record_.outputs.push_back({.path = path});
      finish({});
    });
  });
}

// Lines gather while the window is busy, so a flood of them cannot swamp it.
LineConsumer BeamJob::logTo(const Job& job) {
  constexpr std::size_t kLongestLine = 2000;
  struct Waiting {
    std::mutex mutex;
    QStringList lines;
  };
  return [this, job, waiting = std::make_shared<Waiting>()](std::string_view line) {
    const std::scoped_lock lock(waiting->mutex);
    if (waiting->lines.size() == kMostLogLines) waiting->lines.removeFirst();
    waiting->lines.append(toQt(line.substr(0, kLongestLine)));
    if (waiting->lines.size() > 1) return;
    job.deliver([this, waiting] {
      std::unique_lock taking(waiting->mutex);
      const QStringList lines = std::exchange(waiting->lines, {});
      taking.unlock();
      Q_EMIT logged(lines.join('\n'));
    });
  };
}

void BeamJob::finish(const Diagnostics& errors) {
  record_.seconds = static_cast<double>(clock_.elapsed()) / 1000;
  record_.state = RunRecord::State::Succeeded;
  if (!errors.empty()) record_.fail(errors);
  Q_EMIT finished(record_);
}

}  // namespace tenon::ui
