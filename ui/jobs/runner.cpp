#include "ui/jobs/runner.hpp"

#include <QProcess>
#include <algorithm>

#include "core/beam/export.hpp"
#include "core/transforms/spec.hpp"
#include "ui/document/text.hpp"
#include "ui/jobs/figure_text.hpp"

namespace tenon::ui {
namespace {

/// The start of what LogForTesting steps give: no more than a text view takes in without a pause.
struct BoundedLog {
  static constexpr std::size_t kMostBytes = std::size_t{64} << 10U;
  static constexpr std::size_t kMostLines = 1000;

  void add(std::string_view lines) {
    while (!lines.empty() && lineCount < kMostLines && text.size() < kMostBytes) {
      const std::size_t length = std::min(lines.find('\n'), kMostBytes - text.size() - 1) + 1;
      text += lines.substr(0, length);
      lines.remove_prefix(std::min(length, lines.size()));
      ++lineCount;
    }
    truncated = truncated || !lines.empty();
  }

  std::string text;
  std::size_t lineCount = 0;
  bool truncated = false;
};

}  // namespace

Runner::Runner(PipelineDocument& document, LiveResults& results)
    : document_(document), results_(results), beam_(results.engine()) {
  connect(&beam_, &BeamJob::finished, this, &Runner::landBeamRun);
  connect(&document, &PipelineDocument::replaced, this, [this] {
    job_.abandon();
    beam_.abandon();
    choices_.bucket.clear();  // It holds one pipeline's files.
    setRecord({});
  });
}

void Runner::setBeamChoices(const BeamChoices& choices) {
  const BeamChoices old = std::exchange(choices_, choices);
  results_.beam().setWithoutJava(choices.withoutJava);
  results_.setPython(toPath(choices.python.trimmed()));
  if (old.withoutJava != choices.withoutJava || old.python != choices.python) results_.refresh();
}

QString Runner::beamHeadline() const {
  const QString runner = runnerTitle(record_.beam);
  switch (record_.state) {
    case RunRecord::State::Running: return tr("Running on %1…").arg(runner);
    case RunRecord::State::Failed: return tr("The run on %1 failed.").arg(runner);
    case RunRecord::State::Cancelled: return tr("Cancelled.");
    default: break;
  }
  if (record_.beam == BeamRunner::Dataflow)
    return tr("Tenon does not start Dataflow jobs. Run this command yourself.");
  return tr("Finished on %1 in %2.").arg(runner, secondsText(record_.seconds));
}

QString Runner::headline() const {
  if (record_.beam) return beamHeadline();
  switch (record_.state) {
    case RunRecord::State::NotRun: return tr("Run the pipeline to write its outputs. Previews never write.");
    case RunRecord::State::Running:
      return rowsToWrite_ ? tr("Running, with %1 to write…").arg(rowsText(*rowsToWrite_)) : tr("Running…");
    case RunRecord::State::Failed: return tr("The run failed. No output was changed.");
    case RunRecord::State::Cancelled: return tr("Cancelled. No output was changed.");
    case RunRecord::State::Succeeded: break;
  }
  return (record_.outputs.empty() ? tr("Finished in %1. No step writes a file.") : tr("Finished in %1."))
      .arg(secondsText(record_.seconds));
}

std::optional<std::uint64_t> Runner::liveRows(const std::string& step) const {
  return isRunning() ? rowsIn(record_.figures, record_.source->find(step)) : std::nullopt;
}

std::optional<std::uint64_t> Runner::countRowsToWrite() const {
  if (results_.isCounting()) return std::nullopt;
  std::optional<std::uint64_t> total;
  for (const Step& step : document_.graph().steps) {
    const TransformSpec* spec = findSpec(step.type);
    if (spec != nullptr && spec->category == Category::Write)
      if (const auto rows = results_.rowCount(step.name)) total = total.value_or(0) + *rows;
  }
  return total;
}

void Runner::start() {
  if (isRunning()) return;
  if (target_) return startOnBeam(*target_);
  rowsToWrite_ = countRowsToWrite();
  job_.start([this, pending = results_.pendingRequest()](const Job& job) {
    Request request = pending.resolve(job.stop());
    request.onProgress = job.progressTo([this](int percent) { Q_EMIT progressed(percent); });
    request.onFigures = [this, job](const RunFigures& figures) {
      job.deliver([this, figures] {
        record_.figures = figures;
        Q_EMIT figuresChanged();
      });
    };
    job.deliver([this, record = run(request)] {
      // Problems lists these in its group on Beam already.
      Diagnostics problems = record.diagnostics;
      std::erase_if(problems, [](const Diagnostic& each) { return each.code == kOtherRowsOnBeam; });
      results_.addRunProblems(problems, record.source);
      setRecord(record);
    });
  });
  setRecord({.state = RunRecord::State::Running, .source = document_.snapshot()});
}

void Runner::cancel() {
  if (record_.beam)
    beam_.cancel();
  else
    job_.requestStop();
}

void Runner::startOnBeam(BeamRunner runner) {
  BeamSettings settings{.runner = runner,
                        .python = toPath(choices_.python.trimmed()),
                        .withoutJava = choices_.withoutJava,
                        .bucket = choices_.bucket.trimmed().toStdString()};
  for (const QString& option : QProcess::splitCommand(choices_.options))
    settings.options.push_back(option.toStdString());
  beam_.start(results_.pendingRequest(), settings);
  setRecord({.state = RunRecord::State::Running, .beam = runner, .source = document_.snapshot()});
}

void Runner::landBeamRun(const RunRecord& record) {
  // The others are about this machine, not about the pipeline.
  Diagnostics ofSteps = record.diagnostics;
  std::erase_if(ofSteps, [](const Diagnostic& diagnostic) { return diagnostic.step.empty(); });
  results_.addRunProblems(ofSteps, record.source);
  setRecord(record);
}

RunRecord Runner::run(const Request& request) {
  QElapsedTimer clock;
  clock.start();
  BoundedLog log;
  const auto summary = results_.engine().run(request, [&](std::string_view lines) { log.add(lines); });
  RunRecord record{.seconds = static_cast<double>(clock.elapsed()) / 1000,
                   .source = request.document,
                   .log = toQt(log.text),
                   .logTruncated = log.truncated};
  if (record.log.endsWith('\n')) record.log.chop(1);
  if (summary) {
    record.state = RunRecord::State::Succeeded;
    record.figures = summary->figures;
    record.diagnostics = summary->warnings;
    for (const RunSummary::Output& output : summary->outputs)
      record.outputs.push_back(
          {toQt(request.document->steps[output.step].name), output.path, output.rowCount});
  } else {
    record.fail(summary.error());
  }
  return record;
}

void Runner::setRecord(RunRecord record) {
  record_ = std::move(record);
  Q_EMIT stateChanged();
  Q_EMIT figuresChanged();
}

}  // namespace tenon::ui
