#include "core/engine/engine.hpp"

#include <algorithm>
#include <map>

#include "core/beam/evidence.hpp"
#include "core/engine/guarded.hpp"
#include "core/insight/expectation_checks.hpp"
#include "core/insight/join_counts.hpp"
#include "core/insight/join_rewrites.hpp"
#include "core/insight/join_warnings.hpp"
#include "core/insight/profile.hpp"
#include "core/insight/step_counts.hpp"
#include "core/insight/viewed_rows.hpp"
#include "core/io/csv/csv.hpp"
#include "core/io/file_name.hpp"
#include "core/io/json/json.hpp"
#include "core/io/text/encoding.hpp"
#include "core/io/text/raw_lines.hpp"
#include "core/io/text/text_sink.hpp"
#include "core/ops/collect.hpp"
#include "core/pipeline/expansion.hpp"
#include "core/transforms/data_paths.hpp"
#include "core/transforms/error_handling.hpp"

namespace tenon {
namespace {

std::shared_ptr<const RowWriter> writerFor(const Schema& schema, TextFormat format) {
  if (format == TextFormat::JsonLines) return makeJsonWriter(schema);
  return makeCsvWriter(schema, format == TextFormat::Tsv ? '\t' : ',');
}

// A `.txt` file gets plain lines from a lone field, and CSV from more.
std::shared_ptr<OutputSink> sinkForFile(const Schema& schema, const std::filesystem::path& path) {
  const TransformSpec* spec = schema.size() == 1 ? specForFile(path.string(), Category::Write) : nullptr;
  if (spec == nullptr) spec = &tableSpecForFile(path, Category::Write);
  if (spec->type != "WriteToCsv") return spec->plainSink(schema, path, {});
  const TextFormat format = FileName(path).extension == ".tsv" ? TextFormat::Tsv : TextFormat::Csv;
  return std::make_shared<TextSink>(writerFor(schema, format), path, Diagnostic());
}

// A part of a Join is the last of the steps that would give it, in a copy of the document.
template <class Question>
auto askOfView(const Request& request, StepId step, const RowView& view, Caches& caches, Question question) {
  if (!view.part) return ask(request, caches, [&](Runner& runner) { return question(runner, step); }, step);
  return ask(request, caches, [&](Runner& runner) {
    readyJoin(runner, step);
    const auto added = addPartSteps({*request.document, runner.pipeline().reports(), step}, *view.part);
    if (!added) throw Failure(added.error());
    Request copy = request;
    copy.document = editedDocument(*request.document, added->edits);
    Runner partRunner(copy, caches);
    return blaming(runner.pipeline().steps[step].blame,
                   [&] { return question(partRunner, copy.document->find(added->last).value()); });
  });
}

Preview collectView(Runner& runner, StepId shown, Runner::Purpose purpose, std::size_t limit,
                    std::uint64_t offset, const RowView& view) {
  std::shared_ptr<CollectSink> sink;
  Runner::Outcome outcome = streamView(runner, shown, view, purpose, [&](const Schema& schema) {
    return sink =
               std::make_shared<CollectSink>(schema, offset, limit > 0 ? limit + 1 : CollectSink::kNoLimit);
  });
  const Batch rows = sink->take();
  const bool truncated = limit > 0 && rows.rowCount > limit;
  return Preview{.schema = runner.pipeline().steps[shown].schema(),
                 .matches = std::move(outcome.matches),
                 .rows = truncated ? slice(rows, 0, limit) : rows,
                 .truncated = truncated,
                 .provisional = truncated && runner.isProvisional({&shown, 1}),
                 .diagnostics = std::move(outcome.noted)};
}

void requireExpectations(Runner& runner) {
  const std::vector<StepId>& all = runner.document().order;
  const auto expects = [&](StepId id) { return !runner.pipeline().steps[id].expectations.empty(); };
  if (std::ranges::none_of(all, expects)) return;
  runner.require(all);
  Diagnostics broken;
  for (const StepId id : all) broken.append_range(brokenExpectations(runner, id));
  if (!broken.empty()) throw Obstructed(std::move(broken));
}

// What a preview may do, and a run may not. It shows only in steps that could be bound.
void refuseUnfitForRun(const BoundPipeline& pipeline) {
  if (std::ranges::any_of(pipeline.steps, &BoundStep::standsIn))
    throw Obstructed(pipeline.obstacles(pipeline.order, StandIns::Refused));
  Diagnostics unread = findUnreadErrors(pipeline);
  for (Diagnostic& each : unread) each.severity = Severity::Error;
  if (!unread.empty()) throw Obstructed(std::move(unread));
}

// The steps that no other reads.
std::vector<StepId> lastSteps(const BoundPipeline& pipeline) {
  std::vector<bool> isRead(pipeline.steps.size());
  for (const BoundStep& step : pipeline.steps)
    for (const StepId input : step.inputs) isRead[input] = isRead[input] || input != step.owner;
  std::vector<StepId> last;
  std::ranges::copy_if(pipeline.order, std::back_inserter(last), [&](StepId id) { return !isRead[id]; });
  return last;
}

// Fills `sinks` anew. A last step that writes nothing is run too, for its errors.
std::vector<Target> openOutputs(const BoundPipeline& pipeline, std::span<const StepId> steps,
                                const TextConsumer& log,
                                std::map<StepId, std::shared_ptr<OutputSink>>& sinks) {
  sinks.clear();
  std::vector<Target> targets;
  for (const StepId id : steps) {
    const BoundStep& step = pipeline.steps[id];
    if (const auto* write = std::get_if<WriteStep>(&step.work))
      sinks[id] = write->makeSink(write->written, write->path, step.blame);
    if (const auto* logged = std::get_if<LogStep>(&step.work))
      sinks[id] = std::make_shared<TextSink>(logged->writer, log, step.blame);
    if (sinks.contains(id)) targets.push_back({id, sinks[id]});
  }
  for (const StepId id : lastSteps(pipeline))
    if (!sinks.contains(id)) targets.push_back({id});
  return targets;
}

RunSummary summarise(Runner& runner, Runner::Outcome outcome) {
  RunSummary summary{.figures = std::move(outcome.figures), .matches = std::move(outcome.matches)};
  std::ranges::copy_if(runner.pipeline().diagnostics, std::back_inserter(summary.warnings),
                       [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Warning; });
  // The rows are right whatever becomes of the advice.
  summary.warnings.append_range(guarded([&] {
                                  return warningsAfterRun(runner, summary.matches, summary.figures);
                                }).value_or(Diagnostics()));
  return summary;
}

}  // namespace

Engine::Engine() : caches_(std::make_unique<Caches>()) {}
Engine::~Engine() = default;

Result<Analysis> Engine::check(const Request& request) {
  return ask(request, *caches_, [&](Runner& runner) {
    const std::vector<StepId>& all = request.document->order;
    if (!request.provisional) runner.verify(all);
    Analysis analysis{.diagnostics = runner.pipeline().diagnostics, .provisional = runner.isProvisional(all)};
    analysis.steps = runner.pipeline().reports();
    return analysis;
  });
}

Result<Preview> Engine::preview(const Request& request, StepId step, std::size_t limit, std::uint64_t offset,
                                const RowView& view) {
  return askOfView(request, step, view, *caches_, [&](Runner& runner, StepId shown) {
    if (!request.provisional && limit > 0) runner.verify({&shown, 1});
    return collectView(runner, shown, Runner::Purpose::Look, limit, offset, view);
  });
}

Result<Preview> Engine::collect(const Request& request, StepId step, std::size_t limit) {
  return withFirstError(guarded([&] {
    Runner runner(request, *caches_, Runner::Purpose::Run);
    runner.verify({&step, 1});
    return collectView(runner, step, Runner::Purpose::Run, limit, 0, {});
  }));
}

Result<RowCounts> Engine::countRows(const Request& request) {
  return ask(request, *caches_, [&](Runner& runner) {
    RowCounts counts = countSteps(runner);
    for (StepId id = request.document->steps.size(); id < counts.rows.size(); ++id)
      if (const auto& rows = counts.rows[id]) counts.taggedRows[id] = *rows;
    counts.rows.resize(request.document->steps.size());
    return counts;
  });
}

Result<std::uint64_t> Engine::countRows(const Request& request, StepId step, const RowView& view) {
  return askOfView(request, step, view, *caches_,
                   [&](Runner& runner, StepId shown) { return countView(runner, shown, view); });
}

Result<std::uint64_t> Engine::saveRows(const Request& request, StepId step, const RowView& view,
                                       const std::filesystem::path& path) {
  return askOfView(request, step, view, *caches_, [&](Runner& runner, StepId shown) {
    refuseBadOutputName(path, tableSpecForFile(path, Category::Write));
    refuseOverwritingInput(runner.pipeline(), path);
    std::shared_ptr<OutputSink> sink;
    streamView(runner, shown, view, Runner::Purpose::Run,
               [&](const Schema& schema) { return sink = sinkForFile(schema, path); });
    sink->commit();
    return sink->rowCount();
  });
}

Result<std::vector<std::string>> Engine::rawLines(const Request& request, StepId step, std::size_t count) {
  return ask(
      request, *caches_,
      [&](Runner& runner) {
        const std::filesystem::path& file = runner.pipeline().steps.at(step).report.inputFile;
        if (file.empty())
          throw Failure({.code = "no-file",
                         .message = "This step reads no local file.",
                         .remedy = "Give it the path of one."});
        const yaml::Node* encoding = runner.document().steps[step].config->find("encoding");
        return readRawLines(file, canonicalEncoding(encoding != nullptr ? encoding->text : "").value_or(""),
                            count);
      },
      step);
}

Result<std::vector<ColumnProfile>> Engine::profile(const Request& request, StepId step) {
  return ask(request, *caches_, [&](Runner& runner) { return profileColumns(runner, step); });
}

std::expected<RunSummary, Diagnostics> Engine::run(const Request& request, const TextConsumer& log) {
  return guarded([&] {
    Runner runner(request, *caches_, Runner::Purpose::Run);
    const std::vector<Step>& steps = request.document->steps;
    const std::vector<StepId>& all = request.document->order;
    if (std::ranges::contains(steps, "LogForTesting", &Step::type))
      runner.verify(all);                             // A log cannot be taken back.
    if (runner.hasCode()) runner.verifySources(all);  // Nor can what code does.

    refuseUnfitForRun(runner.pipeline());
    requireExpectations(runner);
    std::map<StepId, std::shared_ptr<OutputSink>> sinks;
    RunSummary summary = summarise(runner, runner.run(all, Runner::Purpose::Run, [&] {
      refuseUnfitForRun(runner.pipeline());
      return openOutputs(runner.pipeline(), all, log, sinks);
    }));

    summary.warnings.append_range(
        guarded([&] { return beam::warningsAfterRun(runner, summary.matches); }).value_or(Diagnostics()));

    if (request.stop.stop_requested()) throw Failure(cancelled());
    for (const auto& [id, sink] : sinks) {
      sink->commit();
      if (const auto* write = std::get_if<WriteStep>(&runner.pipeline().steps[id].work))
        summary.outputs.push_back({id, write->path, sink->rowCount()});
    }
    return summary;
  });
}

std::expected<RunSummary, Diagnostics> Engine::print(const Request& request, StepId step, TextFormat format,
                                                     const TextConsumer& out) {
  return guarded([&] {
    Runner runner(request, *caches_, Runner::Purpose::Run);
    runner.verify({&step, 1});
    return summarise(runner, runner.run({&step, 1}, Runner::Purpose::Run, [&] {
      const BoundStep& bound = runner.pipeline().steps[step];
      return std::vector<Target>{
          {step, std::make_shared<TextSink>(writerFor(bound.schema(), format), out, bound.blame)}};
    }));
  });
}

const TransformSpec& tableSpecForFile(const std::filesystem::path& path, Category category) {
  const TransformSpec* spec = specForFile(path.string(), category);
  if (spec != nullptr && spec->type != "ReadFromText" && spec->type != "WriteToText") return *spec;
  return *findSpec(category == Category::Read ? "ReadFromCsv" : "WriteToCsv");
}

Result<std::string> formatRows(const Schema& schema, const Batch& rows, TextFormat format) {
  return withFirstError(guarded([&] {
    const auto writer = writerFor(schema, format);
    Buffer<char> text;
    if (rows.rowCount > 0) writer->render(rows, text);
    return writer->header().append(text.begin(), text.end());
  }));
}

}  // namespace tenon
