#include "ui/jobs/runner.hpp"

#include <QLocale>
#include <algorithm>

#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

constexpr std::size_t kLogBytes = std::size_t{256} << 10U;

}  // namespace

Runner::Runner(PipelineDocument& document, LiveResults& results) : document_(document), results_(results) {
  connect(&document, &PipelineDocument::replaced, this, [this] {
    job_.abandon();
    setRecord({});
  });
}

QString Runner::headline() const {
  switch (record_.state) {
    case RunRecord::State::NotRun: return tr("Run the pipeline to write its outputs. Previews never write.");
    case RunRecord::State::Running: return tr("Running…");
    case RunRecord::State::Failed: return tr("The run failed. No output was changed.");
    case RunRecord::State::Cancelled: return tr("Cancelled. No output was changed.");
    case RunRecord::State::Succeeded: break;
  }
  const QString seconds = QLocale().toString(std::max(record_.seconds, 0.01), 'f', 2);
  return record_.outputs.empty() ? tr("Finished in %1 s. No step writes a file.").arg(seconds)
                                 : tr("Finished in %1 s.").arg(seconds);
}

std::optional<std::uint64_t> Runner::liveRows(const std::string& step) const {
  const auto id = isRunning() ? source_->find(step) : std::nullopt;
  if (!id || *id >= figures_.size()) return std::nullopt;
  return figures_[*id].transform([](const StepFigures& figures) { return figures.rows; });
}

void Runner::start() {
  if (isRunning()) return;
  source_ = document_.snapshot();
  job_.start([this, request = Request{.document = source_, .folder = document_.folder()}](const Job& job) mutable {
    request.onFigures = [this, job](const RunFigures& figures) {
      job.deliver([this, figures] {
        figures_ = figures;
        Q_EMIT figuresChanged();
      });
    };
    request.stop = job.stop();
    request.onProgress = job.progressTo([this](int percent) { Q_EMIT progressed(percent); });
    job.deliver([this, record = run(request), source = request.document] {
      results_.addRunProblems(record.diagnostics, source);
      setRecord(record);
    });
  });
  setRecord({.state = RunRecord::State::Running});
}

RunRecord Runner::run(const Request& request) {
  QElapsedTimer clock;
  clock.start();
  RunRecord record;
  std::string log;
  const auto summary = results_.engine().run(request, [&](std::string_view lines) {
    record.logTruncated = record.logTruncated || log.size() + lines.size() > kLogBytes;
    log += lines.substr(0, kLogBytes - log.size());
  });
  record.seconds = static_cast<double>(clock.elapsed()) / 1000;
  record.log = toQt(std::string_view(log).substr(0, log.rfind('\n')));
  if (summary) {
    record.state = RunRecord::State::Succeeded;
    record.diagnostics = summary->warnings;
    for (const RunSummary::Output& output : summary->outputs)
      record.outputs.push_back(
          {toQt(request.document->steps[output.step].name), output.path, output.rowCount});
  } else if (std::ranges::contains(summary.error(), kCancelled, &Diagnostic::code)) {
    record.state = RunRecord::State::Cancelled;
  } else {
    record.state = RunRecord::State::Failed;
    record.diagnostics = summary.error();
  }
  return record;
}

void Runner::setRecord(RunRecord record) {
  record_ = std::move(record);
  figures_.clear();
  Q_EMIT stateChanged();
  Q_EMIT figuresChanged();
}

}  // namespace tenon::ui
