#include "core/engine/engine.hpp"

#include <algorithm>
#include <map>

#include "core/io/csv/csv.hpp"
#include "core/io/json/json.hpp"
#include "core/io/text/text_sink.hpp"
#include "core/ops/collect.hpp"
#include "core/run/runner.hpp"

namespace tenon {
namespace {

// The border of core/: no exception for a user's mistake goes further.
template <class Action>
std::expected<std::invoke_result_t<Action>, Diagnostics> guarded(Action action) {
  try {
    return action();
  } catch (const Failure& failure) {
    return std::unexpected(Diagnostics{failure.diagnostic});
  } catch (const Obstructed& obstructed) {
    return std::unexpected(obstructed.obstacles);
  } catch (const std::bad_alloc&) {
    return std::unexpected(Diagnostics{
        {.code = "out-of-memory",
         .message = "There is not enough memory.",
         .remedy = "A Join holds its smaller input in memory: filter it, or keep fewer of its fields."}});
  }
}

template <class T>
Result<T> withFirstError(std::expected<T, Diagnostics> outcome) {
  return std::move(outcome).transform_error([](const Diagnostics& errors) { return errors.front(); });
}

std::shared_ptr<const RowWriter> writerFor(const Schema& schema, TextFormat format) {
  return format == TextFormat::Csv ? makeCsvWriter(schema, ',') : makeJsonWriter(schema);
}

// The steps that no other reads.
std::vector<StepId> lastSteps(const BoundPipeline& pipeline) {
  std::vector<bool> isRead(pipeline.steps.size());
  for (const BoundStep& step : pipeline.steps)
    for (const StepId input : step.inputs) isRead[input] = true;
  std::vector<StepId> last;
  std::ranges::copy_if(pipeline.order, std::back_inserter(last), [&](StepId id) { return !isRead[id]; });
  return last;
}

RunSummary summarise(const Runner& runner, Runner::Outcome outcome) {
  RunSummary summary{.rows = std::move(outcome.rows), .matches = std::move(outcome.matches)};
  std::ranges::copy_if(runner.pipeline().diagnostics, std::back_inserter(summary.warnings),
                       [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Warning; });
  return summary;
}

// Each last step is counted alone, so that bad data in one branch leaves the others their counts.
void countBranch(Runner& runner, StepId last, RowCounts& counts) {
  const auto outcome = guarded([&] {
    return runner.run({&last, 1}, RowErrors::Policy::Note, [&] { return std::vector<Target>{{last}}; });
  });
  for (const Diagnostic& problem : outcome ? outcome->noted : outcome.error()) {
    if (problem.code == kCancelled) throw Failure(problem);
    if (!std::ranges::contains(counts.diagnostics, problem.range, &Diagnostic::range))
      counts.diagnostics.push_back(problem);
  }
  for (StepId id = 0; outcome && id < counts.rows.size(); ++id)
    if (outcome->rows[id]) counts.rows[id] = outcome->rows[id];
}

}  // namespace

struct Engine::State {
  TableCache tables;
};

Engine::Engine() : state_(std::make_unique<State>()) {}
Engine::~Engine() = default;

Result<Analysis> Engine::check(const Request& request) {
  return withFirstError(guarded([&] {
    Runner runner(request, state_->tables);
    const std::vector<StepId>& all = request.document->order;
    if (!request.provisional) runner.verify(all);
    Analysis analysis{.diagnostics = runner.pipeline().diagnostics, .provisional = runner.isProvisional(all)};
    for (const BoundStep& step : runner.pipeline().steps) analysis.steps.push_back(step.report);
    return analysis;
  }));
}

Result<Preview> Engine::preview(const Request& request, StepId step, std::size_t limit) {
  return withFirstError(guarded([&] {
    Runner runner(request, state_->tables);
    if (!request.provisional && limit > 0) runner.verify({&step, 1});
    std::shared_ptr<CollectSink> sink;
    Runner::Outcome outcome = runner.run({&step, 1}, RowErrors::Policy::Note, [&] {
      const Schema& schema = runner.pipeline().steps[step].schema();
      sink =
          std::make_shared<CollectSink>(schema, FieldMask(schema.size(), true),
                                        limit > 0 ? limit + 1 : CollectSink::kNoLimit, runner.workerCount());
      return std::vector<Target>{{step, sink}};
    });
    const Batch rows = sink->take();
    const bool truncated = limit > 0 && rows.rowCount > limit;
    return Preview{.schema = runner.pipeline().steps[step].schema(),
                   .matches = std::move(outcome.matches),
                   .rows = truncated ? slice(rows, 0, limit) : rows,
                   .truncated = truncated,
                   .provisional = truncated && runner.isProvisional({&step, 1}),
                   .diagnostics = std::move(outcome.noted)};
  }));
}

Result<RowCounts> Engine::countRows(const Request& request) {
  return withFirstError(guarded([&] {
    Runner runner(request, state_->tables);
    runner.verify(request.document->order);
    RowCounts counts{.rows = std::vector<std::optional<std::uint64_t>>(request.document->steps.size())};
    if (!runner.pipeline().obstacles({}).empty()) return counts;
    const std::vector<StepId>& order = request.document->order;
    for (auto id = order.rbegin(); id != order.rend(); ++id)
      if (!counts.rows[*id] && runner.pipeline().steps[*id].report.state == StepState::Ready)
        countBranch(runner, *id, counts);
    return counts;
  }));
}

std::expected<RunSummary, Diagnostics> Engine::run(const Request& request, const TextConsumer& log) {
  return guarded([&] {
    Runner runner(request, state_->tables);
    const std::vector<Step>& steps = request.document->steps;
    const std::vector<StepId>& all = request.document->order;
    if (std::ranges::contains(steps, "LogForTesting", &Step::type))
      runner.verify(all);  // A log cannot be taken back.

    std::map<StepId, std::shared_ptr<TextSink>> sinks;
    RunSummary summary = summarise(runner, runner.run(all, RowErrors::Policy::Stop, [&] {
      sinks.clear();
      std::vector<Target> targets;
      for (const StepId id : all) {
        const BoundStep& step = runner.pipeline().steps[id];
        const auto* write = std::get_if<WriteStep>(&step.work);
        if (write == nullptr) continue;
        sinks[id] = write->path ? std::make_shared<TextSink>(write->writer, *write->path, step.blame)
                                : std::make_shared<TextSink>(write->writer, log, step.blame);
        targets.push_back({id, sinks[id]});
      }
      for (const StepId id : lastSteps(runner.pipeline()))
        if (!sinks.contains(id)) targets.push_back({id});
      return targets;
    }));

    if (request.stop.stop_requested()) throw Failure(cancelled());
    for (const auto& [id, sink] : sinks) {
      sink->commit();
      if (const auto& path = std::get<WriteStep>(runner.pipeline().steps[id].work).path)
        summary.outputs.push_back({id, *path, sink->rowCount()});
    }
    return summary;
  });
}

std::expected<RunSummary, Diagnostics> Engine::print(const Request& request, StepId step, TextFormat format,
                                                     const TextConsumer& out) {
  return guarded([&] {
    Runner runner(request, state_->tables);
    runner.verify({&step, 1});
    return summarise(runner, runner.run({&step, 1}, RowErrors::Policy::Stop, [&] {
      const BoundStep& bound = runner.pipeline().steps[step];
      return std::vector<Target>{
          {step, std::make_shared<TextSink>(writerFor(bound.schema(), format), out, bound.blame)}};
    }));
  });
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
