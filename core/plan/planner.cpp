#include "core/plan/planner.hpp"

#include <algorithm>
#include <map>

#include "core/base/wording.hpp"
#include "core/ops/aggregate.hpp"
#include "core/ops/collect.hpp"
#include "core/ops/filter.hpp"
#include "core/plan/needed_fields.hpp"
#include "core/transforms/join_order.hpp"

namespace tenon {
namespace {

// A join streams the rows so far, and so keeps their order, unless the added input is both large and the
// larger.
constexpr double kBytesWorthStreaming = 4 << 20;
constexpr double kRatioWorthStreaming = 1.5;
// What is assumed of a Combine, whose size is not known until it has run.
constexpr double kCombineShrinkage = 16;
// Flattens of Flattens can double the reads at each level.
constexpr std::size_t kMostReads = 100'000;

void extend(Stream& stream, const std::shared_ptr<const Operator>& op) {
  for (Leg& leg : stream) leg.operators.push_back(op);
}

class Planner {
 public:
  Planner(const BoundPipeline& pipeline, std::vector<FieldMask> needed, RowErrors& errors,
          const PlanOptions& options)
      : steps_(pipeline.steps),
        needed_(std::move(needed)),
        errors_(errors),
        options_(options),
        bytes_(steps_.size()) {
    plan_.counters.resize(steps_.size());
    for (const StepId id : pipeline.order) bytes_[id] = estimateBytes(steps_[id]);
  }

  // Targets that hang from the same step by row-wise steps alone are fed in one pass.
  Plan planTargets(std::span<const Target> targets) {
    std::map<StepId, std::vector<Branch>> branches;
    for (const Target& target : targets) {
      std::vector<StepId> chain;
      StepId root = target.step;
      for (; isRowWise(steps_[root]) && steps_[root].inputs.size() == 1; root = steps_[root].inputs[0])
        chain.push_back(root);
      Stream tail(1);
      for (auto id = chain.rbegin(); id != chain.rend(); ++id) {
        addRowWiseWork(*id, tail);
        addCounter(*id, tail);
      }
      branches[root].push_back({std::move(tail[0].operators), target.sink ? target.sink : makeDiscardSink()});
    }
    for (auto& [root, fed] : branches) addPass(streamOf(root), std::move(fed));
    return std::move(plan_);
  }

 private:
  static bool isRowWise(const BoundStep& step) {
    return !step.inputs.empty() && !std::holds_alternative<JoinStep>(step.work) &&
           !std::holds_alternative<CombineStep>(step.work);
  }

  double estimateBytes(const BoundStep& step) const {
    if (const auto* read = std::get_if<ReadStep>(&step.work))
      return static_cast<double>(read->table->stamp().size);
    double bytes = 0;
    for (const StepId input : step.inputs) bytes += bytes_[input];
    return std::holds_alternative<CombineStep>(step.work) ? bytes / kCombineShrinkage : bytes;
  }

  void addPass(Stream stream, std::vector<Branch> branches) {
    plan_.passes.push_back({std::move(stream), std::move(branches)});
  }

  // A step that streams twice gives the same rows twice, so only its last counter is kept.
  void addCounter(StepId id, Stream& stream) {
    extend(stream, plan_.counters[id] = std::make_shared<RowCounter>());
  }

  void addRowWiseWork(StepId id, Stream& stream) {
    if (const auto* filter = std::get_if<FilterStep>(&steps_[id].work))
      extend(stream, makeFilter(filter->condition, errors_));
    if (const auto* project = std::get_if<ProjectStep>(&steps_[id].work))
      extend(stream, makeProject(withoutUnneeded(project->projections, needed_[id]), errors_));
  }

  Stream streamOf(StepId id) {
    const BoundStep& step = steps_[id];
    if (step.inputs.empty() && ++readCount_ > kMostReads)
      throw Failure(blamed(
          {.code = "too-many-reads",
           .message = "This pipeline would read its sources more than " + countOf(kMostReads, "time") + ".",
           .remedy = "Write a shared result to a file, and read that in a second pipeline."},
          step.blame));
    Stream stream;
    if (const auto* read = std::get_if<ReadStep>(&step.work)) {
      stream = {{read->table->source(needed_[id], step.blame)}};
    } else if (const auto* create = std::get_if<CreateStep>(&step.work)) {
      stream = {{makeTableSource(create->rows, 0)}};
    } else if (const auto* combine = std::get_if<CombineStep>(&step.work)) {
      stream = {{makeTableSource(combined(id, *combine), 0)}};
    } else if (const auto* join = std::get_if<JoinStep>(&step.work)) {
      stream = joined(id, *join, join->stages.size());
      std::vector<Projection> outputs;
      for (const std::size_t column : join->outputs) outputs.push_back({column, join->wide[column].type});
      extend(stream, makeProject(withoutUnneeded(std::move(outputs), needed_[id]), errors_));
    } else {
      stream = stackedInputs(id);
      addRowWiseWork(id, stream);
    }
    addCounter(id, stream);
    return stream;
  }

  Stream stackedInputs(StepId id) {
    const BoundStep& step = steps_[id];
    Stream stacked;
    for (const StepId input : step.inputs) {
      Stream stream = streamOf(input);
      if (const Schema& schema = steps_[input].schema(); schema != step.input) {
        std::vector<Projection> byName;
        for (const Field& field : step.input) {
          const auto position = findField(schema, field.name);
          byName.push_back(position ? Projection{*position, field.type}
                                    : Projection{Projection::Nulls{}, field.type});
        }
        extend(stream,
               makeProject(withoutUnneeded(std::move(byName), neededInput(step, needed_[id])), errors_));
      }
      std::ranges::move(stream, std::back_inserter(stacked));
    }
    return stacked;
  }

  std::shared_ptr<const Batch> combined(StepId id, const CombineStep& combine) {
    if (!results_.contains(id)) {
      const auto result = results_[id] = std::make_shared<Batch>();
      addPass(stackedInputs(id), {{{makeProject(combine.inputs, errors_)},
                                   makeAggregateSink(combine.keys, combine.aggregates, result)}});
    }
    return results_[id];
  }

  // One input of a Join, with its columns in their places in the wide schema.
  Stream widened(StepId id, const JoinStep& join, std::size_t input) {
    std::vector<Projection> places(join.wide.size());
    for (std::size_t c = join.firstColumn[input]; c < join.firstColumn[input + 1]; ++c)
      places[c] = {c - join.firstColumn[input], join.wide[c].type};
    Stream stream = streamOf(steps_[id].inputs[input]);
    extend(stream,
           makeProject(withoutUnneeded(std::move(places), neededAfter(join, 0, needed_[id])), errors_));
    return stream;
  }

  // One side of a Join's stage.
  struct Side {
    std::function<Stream()> stream;
    std::vector<KeyColumn> keys;
    bool keepsUnmatched;
    FieldMask payload = {};
    double bytes = 0;
  };

  // The rows after the first `stageCount` stages.
  Stream joined(StepId id, const JoinStep& join, std::size_t stageCount) {
    if (stageCount == 0) return widened(id, join, 0);
    const JoinStep::Stage& stage = join.stages[stageCount - 1];
    const FieldMask needed = neededAfter(join, stageCount, needed_[id]);
    const auto include = [&](Side& side, std::size_t input) {
      side.payload.resize(needed.size());
      for (std::size_t c = join.firstColumn[input]; c < join.firstColumn[input + 1]; ++c)
        side.payload[c] = needed[c];
      side.bytes += bytes_[steps_[id].inputs[input]];
    };
    Side streamed{[&] { return joined(id, join, stageCount - 1); }, stage.joinedKeys,
                  keepsJoined(stage.kind)};
    Side held{[&] { return widened(id, join, stage.input); }, stage.addedKeys, keepsAdded(stage.kind)};
    include(streamed, 0);
    for (std::size_t s = 0; s + 1 < stageCount; ++s) include(streamed, join.stages[s].input);
    include(held, stage.input);
    const bool streamsAdded =
        held.bytes > std::max(kBytesWorthStreaming, kRatioWorthStreaming * streamed.bytes);
    if (streamsAdded) std::swap(streamed, held);

    const bool isNew = !tables_.contains({id, stageCount});
    std::shared_ptr<JoinTable>& table = tables_[{id, stageCount}];
    if (isNew) {
      table = std::make_shared<JoinTable>(join.wide, held.payload, held.keys, options_.workerCount);
      addPass(held.stream(), {{{}, table}});
    }
    const auto probe = std::make_shared<const JoinProbe>(
        table, JoinProbe::Options{join.wide, streamed.payload, streamed.keys, streamed.keepsUnmatched,
                                  held.keepsUnmatched || options_.countsMatches});
    Stream stream = streamed.stream();
    if (isNew && options_.countsMatches) plan_.stages.push_back({id, stage.input, streamsAdded, probe});
    extend(stream, probe);
    if (held.keepsUnmatched) stream.push_back({JoinProbe::unmatchedRows(probe)});
    return stream;
  }

  const std::vector<BoundStep>& steps_;
  std::vector<FieldMask> needed_;
  RowErrors& errors_;
  PlanOptions options_;
  std::vector<double> bytes_;
  std::map<StepId, std::shared_ptr<Batch>> results_;
  std::map<std::pair<StepId, std::size_t>, std::shared_ptr<JoinTable>> tables_;
  std::size_t readCount_ = 0;
  Plan plan_;
};

}  // namespace

std::vector<std::optional<std::uint64_t>> Plan::rowCounts() const {
  std::vector<std::optional<std::uint64_t>> rows(counters.size());
  for (StepId id = 0; id < rows.size(); ++id)
    if (counters[id]) rows[id] = counters[id]->count();
  return rows;
}

std::vector<JoinMatches> Plan::matches() const {
  std::vector<JoinMatches> all;
  for (const Stage& stage : stages) {
    JoinMatches& matches =
        all.emplace_back(stage.step, stage.input, stage.probe->streamedCounts(), stage.probe->tableCounts());
    if (stage.streamsAdded) std::swap(matches.joined, matches.added);
  }
  return all;
}

Plan makePlan(const BoundPipeline& pipeline, std::span<const Target> targets, RowErrors& errors,
              const PlanOptions& options) {
  std::vector<StepId> all;
  std::vector<StepId> whole;
  for (const Target& target : targets) {
    all.push_back(target.step);
    if (target.sink) whole.push_back(target.step);
  }
  return Planner(pipeline, neededFields(pipeline, all, whole), errors, options).planTargets(targets);
}

}  // namespace tenon
