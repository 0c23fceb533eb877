#include "core/plan/planner.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/wording.hpp"
#include "core/ops/collect.hpp"
#include "core/ops/filter.hpp"
#include "core/ops/kept_rows.hpp"
#include "core/ops/sessions.hpp"
#include "core/plan/block_pruning.hpp"
#include "core/plan/build_sides.hpp"
#include "core/plan/lineage.hpp"
#include "core/plan/lowering.hpp"
#include "core/plan/needed_fields.hpp"
#include "core/plan/rereads.hpp"
#include "core/spill/partitioned_combine.hpp"
#include "core/spill/partitioned_join.hpp"
#include "core/transforms/join_order.hpp"

namespace tenon {
namespace {

// Flattens of Flattens can double the reads at each level.
constexpr std::size_t kMostReads = 100'000;

void extend(Stream& stream, const std::shared_ptr<const Operator>& op) {
  for (Leg& leg : stream) leg.operators.push_back(op);
}

// What the cache has of a holder.
template <class T>
struct Held {
  std::shared_ptr<const T> rows;
  std::uint64_t bytes = 0;
};

template <class Prober>
std::function<JoinMatches()> matchesOf(StepId step, std::size_t input, bool streamsAdded,
                                       std::shared_ptr<Prober> prober) {
  return [=, prober = std::move(prober)] {
    JoinMatches matches{step, input, prober->streamedCounts(), prober->tableCounts()};
    if (streamsAdded) std::swap(matches.joined, matches.added);
    return matches;
  };
}

class Planner {
 public:
  // `pipeline` is `bound`, or what that was lowered to.
  Planner(const BoundPipeline& bound, const BoundPipeline& pipeline, std::set<StepId> forks,
          std::set<StepId> calling, std::vector<FieldMask> needed, RowErrors& errors,
          const PlanOptions& options, const Holders& spilling)
      : pipeline_(pipeline),
        steps_(pipeline.steps),
        forks_(std::move(forks)),
        calling_(std::move(calling)),
        needed_(std::move(needed)),
        errors_(errors),
        options_(options),
        sides_(pipeline),
        spilling_(spilling),
        space_(std::make_shared<SpillSpace>(options.memory)),
        budget_(std::make_shared<HolderBudget>(space_->limitBytes(), !spilling.empty())) {
    plan_.meters.resize(bound.steps.size());
    for (StepId id = 0; id < bound.steps.size(); ++id) {
      const auto* combine = std::get_if<CombineStep>(&bound.steps[id].work);
      for (std::size_t a = 0; combine != nullptr && !needed_[id].empty() && a < combine->aggregates.size();
           ++a)
        findRepetition(bound, id, a, [&](const JoinCrossing& crossing) {
          return summed_.emplace(crossing.join, crossing.input).second;
        });
    }
  }

  // Targets that hang from the same step by row-wise steps alone are fed in one pass.
  Plan planTargets(std::span<const Target> targets) {
    std::map<StepId, std::vector<Branch>> branches;
    std::map<StepId, Consumers> consumers;
    for (const Target& target : targets) {
      std::vector<StepId> chain;
      StepId root = target.step;
      for (; isRowWise(steps_[root]) && steps_[root].inputs.size() == 1 && !forks_.contains(root) &&
             !calling_.contains(root);
           root = steps_[root].inputs[0])
        chain.push_back(root);
      consumers[root].push_back(&steps_[chain.empty() ? root : chain.back()]);
      Stream tail(1);
      for (auto id = chain.rbegin(); id != chain.rend(); ++id) {
        addRowWiseWork(*id, tail);
        addMeter(*id, tail);
      }
      tail[0].operators.append_range(target.operators);
      branches[root].push_back({std::move(tail[0].operators), target.sink ? target.sink : makeDiscardSink(),
                                newMeter(target.step)});
    }
    std::set<StepId> roots;
    for (const auto& [root, fed] : branches) roots.insert(root);
    for (const StepId id : findRereads(pipeline_, calling_, roots, sides_)) kept_[id] = nullptr;
    std::vector<Pass> last;
    for (auto& [root, fed] : branches) last.push_back({streamOf(root, consumers[root]), std::move(fed)});
    plan_.passes.append_range(last);
    return std::move(plan_);
  }

 private:
  // The steps that get the rows of one stream, where those are known. A target counts as its own.
  using Consumers = std::vector<const BoundStep*>;

  static bool isRowWise(const BoundStep& step) {
    return !step.inputs.empty() && !std::holds_alternative<JoinStep>(step.work) &&
           !std::holds_alternative<CombineStep>(step.work) && !std::holds_alternative<SessionStep>(step.work);
  }

  void addPass(Stream stream, std::vector<Branch> branches) {
    plan_.passes.push_back({std::move(stream), std::move(branches)});
  }

  // Of a step that was lowered. Its time is booked by the meter of the whole, which comes after it.
  bool isPart(StepId id) const { return id >= plan_.meters.size(); }

  std::shared_ptr<const Meter> newMeter(StepId id) {
    return plan_.meters[isPart(id) ? steps_[id].owner : id].emplace_back(std::make_shared<Meter>());
  }
  void addMeter(StepId id, Stream& stream) {
    if (!isPart(id)) extend(stream, newMeter(id));
  }

  template <class T>
  std::shared_ptr<const T> cached(const std::string& key) const {
    return options_.cache != nullptr ? options_.cache->find<T>(key) : nullptr;
  }

  Charge chargeOf(const Holder& holder) const {
    return [holder, budget = budget_](std::uint64_t bytes) { budget->charge(holder, bytes); };
  }

  // What `make` plans to fill, unless the cache has it.
  template <class T>
  std::shared_ptr<const T> inMemory(const Holder& holder, const std::string& key,
                                    const std::function<std::shared_ptr<const T>()>& make) {
    if (const auto known = cached<Held<T>>(key)) {
      budget_->charge(holder, known->bytes);
      return known->rows;
    }
    const std::shared_ptr<const T> rows = make();
    plan_.reusable.emplace_back([=, budget = budget_] {
      const std::uint64_t bytes = budget->bytesOf(holder);
      return ResultCache::Entry{key, std::make_shared<Held<T>>(rows, bytes), bytes};
    });
    return rows;
  }

  // The same for rows that spill. `key` must tell all that they depend on but the limit.
  using Partitions = std::vector<KeyPartitions>;
  const Partitions& spilled(const Holder& holder, std::string key, const std::function<Partitions()>& make) {
    if (partitions_.contains(holder)) return partitions_[holder];
    key = "partitions " + std::to_string(space_->limitBytes()) + ' ' + key;
    if (const auto known = cached<Partitions>(key)) return partitions_[holder] = *known;
    const Partitions made = make();
    plan_.reusable.emplace_back([=] {
      ResultCache::Entry entry{key, std::make_shared<Partitions>(made)};
      for (const KeyPartitions& side : made) {
        side.rows()->dropLines();
        entry.fileBytes += side.rows()->fileBytes();
      }
      return entry;
    });
    return partitions_[holder] = made;
  }

  std::uint64_t weightOf(StepId id) const { return static_cast<std::uint64_t>(sides_.bytesOf(id)); }

  void addRowWiseWork(StepId id, Stream& stream) {
    if (const auto* custom = std::get_if<OperatorStep>(&steps_[id].work)) extend(stream, custom->op);
    if (const auto* filter = std::get_if<FilterStep>(&steps_[id].work))
      extend(stream, makeFilter(filter->condition, errors_));
    if (const auto* project = std::get_if<ProjectStep>(&steps_[id].work))
      extend(stream,
             makeProject(withoutUnneeded(project->projections, needed_[id]), steps_[id].blame, errors_));
  }

  Stream streamOf(StepId id, const Consumers& consumers = {}) {
    const auto kept = kept_.find(id);
    if (kept == kept_.end()) return computed(id, consumers);
    countRead(steps_[id]);
    if (!kept->second) kept->second = keep(id, computed(id, consumers));
    return {{kept->second}};
  }

  std::shared_ptr<Source> keep(StepId id, Stream stream) {
    const Holder holder{Holder::Kind::KeptRows, id};
    if (spilling_.contains(holder)) {
      const auto rows = std::make_shared<SpilledRows>(space_, Lines::Kept);
      addPass(std::move(stream), {{{}, rows, newMeter(id)}});
      return makeSpillSource(rows);
    }
    const auto rows = std::make_shared<KeptRows>(needed_[id]);
    const auto pay =
        makeWatch([charge = chargeOf(holder)](const Batch& batch) { charge(heldBytesOf(batch)); });
    addPass(std::move(stream), {{{pay}, rows, newMeter(id)}});
    return rows;
  }

  void countRead(const BoundStep& step) {
    if (++readCount_ > kMostReads)
      throw Failure(blamed(
          {.code = "too-many-reads",
           .message = "This pipeline would read its sources more than " + countOf(kMostReads, "time") + ".",
           .remedy = "Write a shared result to a file, and read that in a second pipeline."},
          step.blame));
  }

  Stream computed(StepId id, const Consumers& consumers) {
    const BoundStep& step = steps_[id];
    if (step.inputs.empty() || std::holds_alternative<CombineStep>(step.work)) countRead(step);
    Stream stream;
    if (const auto* read = std::get_if<ReadStep>(&step.work)) {
      stream = streamOfFile(id, *read);
    } else if (const auto* create = std::get_if<CreateStep>(&step.work)) {
      stream = {{makeTableSource(create->rows, 0)}};
    } else if (const auto* combine = std::get_if<CombineStep>(&step.work)) {
      stream = {{combined(id, *combine)}};
    } else if (const auto* join = std::get_if<JoinStep>(&step.work)) {
      stream = joined(id, *join, join->stages.size());
      std::vector<Projection> outputs;
      for (const std::size_t column : join->outputs) outputs.push_back({column, join->wide[column].type});
      extend(stream,
             makeProject(withoutUnneeded(std::move(outputs), needed_[id]), steps_[id].blame, errors_));
    } else if (const auto* sessions = std::get_if<SessionStep>(&step.work)) {
      const auto merger = sessionsOf(id, *sessions).makeMerger(sessions->keys[0]);
      stream = streamOf(step.inputs[0]);
      extend(stream, merger);
    } else {
      stream = stackedInputs(id);
      addRowWiseWork(id, stream);
    }
    addMeter(id, stream);
    if (std::holds_alternative<ReadStep>(step.work) && !isPart(id))
      skipBlocks(id, *stream[0].source, consumers);
    return stream;
  }

  void skipBlocks(StepId id, Source& source, const Consumers& consumers) {
    auto* skipping = dynamic_cast<BlockSkipping*>(&source);
    if (const BlockTest isDropped = skipping != nullptr ? blocksDroppedBy(steps_[id], consumers) : nullptr)
      plan_.skippedRows[plan_.meters[id].back().get()] = skipping->skipBlocks(isDropped);
  }

  Stream streamOfFile(StepId id, const ReadStep& read) {
    const Diagnostic& blame = steps_[id].blame;
    if (read.columns.empty()) return {{read.table->source(needed_[id], blame)}};
    std::vector<Projection> columns = withoutUnneeded(read.columns, needed_[id]);
    FieldMask needed(read.table->schema().size());
    markReadFields(columns, needed);
    return {
        {read.table->source(std::move(needed), blame), {makeProject(std::move(columns), blame, errors_)}}};
  }

  Stream stackedInputs(StepId id) {
    const BoundStep& step = steps_[id];
    Stream stacked;
    for (const StepId input : step.inputs) {
      const Schema& schema = steps_[input].schema();
      Stream stream = streamOf(input, schema == step.input ? Consumers{&step} : Consumers());
      if (schema != step.input) {
        std::vector<Projection> byName;
        for (const Field& field : step.input) {
          const auto position = findField(schema, field.name);
          byName.push_back(position ? Projection{*position, field.type}
                                    : Projection{Projection::Nulls{}, field.type});
        }
        extend(stream, makeProject(withoutUnneeded(std::move(byName), neededInput(step, needed_[id])),
                                   steps_[id].blame, errors_));
      }
      std::ranges::move(stream, std::back_inserter(stacked));
    }
    return stacked;
  }

  std::shared_ptr<Source> combined(StepId id, const CombineStep& combine) {
    const Holder holder{Holder::Kind::Groups, id};
    const std::string key = "groups " + steps_[id].fingerprint;
    const auto feed = [&](Branch branch) {
      branch.operators.insert(branch.operators.begin(),
                              makeProject(combine.inputs, steps_[id].blame, errors_));
      Stream stream = stackedInputs(id);
      addPass(std::move(stream), {{branch.operators, branch.sink, newMeter(id)}});
    };
    if (spilling_.contains(holder)) {
      const Partitions& rows = spilled(holder, key, [&] {
        const KeyPartitions partitions = partitionsForGroups(space_, combine.keys);
        feed({{}, partitions.rows()});
        return Partitions{partitions};
      });
      return makePartitionedCombine(rows[0], combine.keys, combine.aggregates, space_, weightOf(id));
    }
    if (!results_.contains(id)) {
      results_[id] = inMemory<Batch>(holder, key, [&] {
        const auto result = std::make_shared<Batch>();
        feed(chargedAggregate(combine.keys, combine.aggregates, result, chargeOf(holder)));
        return result;
      });
    }
    return makeTableSource(results_[id], 0);
  }

  // Both sides of a Join share one table.
  SessionTable& sessionsOf(StepId id, const SessionStep& work) {
    std::shared_ptr<SessionTable>& table = sessions_[steps_[id].owner];
    if (table) return *table;
    table = std::make_shared<SessionTable>(work.nulls);
    for (std::size_t slot = 0; slot < work.keys.size(); ++slot)
      addPass(streamOf(steps_[id].inputs[slot]), {{{}, table->makeSink(work.keys[slot]), newMeter(id)}});
    return *table;
  }

  // One input of a Join, with its columns in their places in the wide schema.
  Stream widened(StepId id, const JoinStep& join, std::size_t input) {
    std::vector<Projection> places(join.wide.size());
    for (std::size_t c = join.firstColumn[input]; c < join.firstColumn[input + 1]; ++c)
      places[c] = {c - join.firstColumn[input], join.wide[c].type};
    Stream stream = streamOf(steps_[id].inputs[input]);
    extend(stream, makeProject(withoutUnneeded(std::move(places), neededAfter(join, 0, needed_[id])),
                               steps_[id].blame, errors_));
    return stream;
  }

  // One side of a Join's stage.
  struct Side {
    std::function<Stream()> stream;
    std::vector<KeyColumn> keys;
    bool keepsUnmatched;
    std::size_t firstColumn = 0;
    FieldMask payload = {};
    bool isSummed = false;  // Then a run watches whether its rows repeat.
  };

  static std::string describeSide(const Side& side) {
    std::string key = ' ' + std::to_string(side.firstColumn) + ' ';
    for (const bool isNeeded : side.payload) key += isNeeded ? '1' : '0';
    for (const KeyColumn& column : side.keys)
      key += ' ' + std::to_string(column.column) + std::string(typeName(column.comparedAs)) +
             (column.ambiguity ? "?" : "");
    return key;
  }

  std::shared_ptr<const JoinTable> tableOf(const Holder& holder, const Schema& wide, const Side& side,
                                           const std::string& fingerprint) {
    return inMemory<JoinTable>(holder, "table " + fingerprint + describeSide(side), [&] {
      const auto table = std::make_shared<JoinTable>(wide, side.payload, side.keys, options_.workerCount);
      const auto pay = makeWatch([charge = chargeOf(holder), keys = side.keys](const Batch& batch) {
        charge(indexedBytesOf(batch, keys));
      });
      addPass(side.stream(), {{{pay}, table, newMeter(holder.step)}});
      return table;
    });
  }

  std::shared_ptr<PartitionedJoin> partitioned(const Holder& holder, const Side& held, const Side& streamed,
                                               const JoinProbe::Options& probe) {
    std::optional<std::size_t> heldPass;
    const std::string key = steps_[holder.step].fingerprint + ' ' + std::to_string(holder.stage) +
                            describeSide(held) + describeSide(streamed);
    const Partitions& sides = spilled(holder, key, [&] {
      const Partitions both{{space_, {held.keys}, Lines::Dropped}, {space_, {streamed.keys}, Lines::Kept}};
      addPass(held.stream(), {{{}, both[0].rows(), newMeter(holder.step)}});
      heldPass = plan_.passes.size() - 1;
      addPass(streamed.stream(), {{{}, both[1].rows(), newMeter(holder.step)}});
      return both;
    });
    auto join = std::make_shared<PartitionedJoin>(
        sides[0], sides[1],
        PartitionedJoin::Options{held.payload, held.keys, held.keepsUnmatched, probe, options_.workerCount,
                                 weightOf(holder.step)},
        space_);
    if (heldPass)
      plan_.passes[*heldPass].branches.push_back({{}, join->makeSampler(), newMeter(holder.step)});
    return join;
  }

  // The rows after the first `stageCount` stages.
  Stream joined(StepId id, const JoinStep& join, std::size_t stageCount) {
    if (stageCount == 0) return widened(id, join, 0);
    const JoinStep::Stage& stage = join.stages[stageCount - 1];
    const FieldMask needed = neededAfter(join, stageCount, needed_[id]);
    const auto include = [&](Side& side, std::size_t input) {
      side.payload.resize(needed.size());
      for (std::size_t c = join.firstColumn[input]; c < join.firstColumn[input + 1]; ++c)
        side.payload[c] = needed[c];

      side.isSummed |= summed_.contains({steps_[id].owner, input});
    };
    Side streamed{[&] { return joined(id, join, stageCount - 1); }, stage.joinedKeys,
                  keepsJoined(stage.kind)};
    Side held{[&] { return widened(id, join, stage.input); }, stage.addedKeys, keepsAdded(stage.kind),
              join.firstColumn[stage.input]};
    include(streamed, 0);
    for (std::size_t s = 0; s + 1 < stageCount; ++s) include(streamed, join.stages[s].input);
    include(held, stage.input);
    const bool streamsAdded = sides_.streamsAdded(id, stageCount - 1);
    if (streamsAdded) std::swap(streamed, held);

    const Holder holder{Holder::Kind::JoinTable, id, stageCount};
    const JoinProbe::Options probing{join.wide, streamed.payload, streamed.keys, streamed.keepsUnmatched,
                                     held.keepsUnmatched || options_.countsMatches || held.isSummed};
    const bool isNew = !tables_.contains(holder) && !partitions_.contains(holder);
    if (spilling_.contains(holder)) {
      const auto source = partitioned(holder, held, streamed, probing);
      if (isNew) plan_.stages.push_back(matchesOf(steps_[id].owner, stage.input, streamsAdded, source));
      return {{source}};
    }

    std::shared_ptr<const JoinTable>& table = tables_[holder];
    // One input's table does not depend on the Join's type or on its other inputs' rows, so it outlives such
    // edits.
    const bool holdsOneInput = !streamsAdded || stageCount == 1;
    const StepId source = holdsOneInput ? steps_[id].inputs[streamsAdded ? 0 : stage.input] : id;
    if (isNew)
      table = tableOf(holder, join.wide, held,
                      steps_[source].fingerprint + (holdsOneInput ? "" : " " + std::to_string(stageCount)));
    const auto probe = std::make_shared<const JoinProbe>(table, probing);
    Stream stream = streamed.stream();
    if (isNew) plan_.stages.push_back(matchesOf(steps_[id].owner, stage.input, streamsAdded, probe));
    extend(stream, probe);
    if (held.keepsUnmatched) stream.push_back({JoinProbe::unmatchedRows(probe)});
    return stream;
  }

  const BoundPipeline& pipeline_;
  const std::vector<BoundStep>& steps_;
  std::set<StepId> forks_;
  std::set<StepId> calling_;                        // The steps in which users' code is called.
  std::map<StepId, std::shared_ptr<Source>> kept_;  // Null until the pass that fills it is planned.
  std::vector<FieldMask> needed_;
  RowErrors& errors_;
  const PlanOptions& options_;
  BuildSides sides_;
  const Holders& spilling_;
  SharedSpace space_;
  std::shared_ptr<HolderBudget> budget_;
  std::map<Holder, Partitions> partitions_;
  std::map<StepId, std::shared_ptr<const Batch>> results_;
  std::map<StepId, std::shared_ptr<SessionTable>> sessions_;
  std::map<Holder, std::shared_ptr<const JoinTable>> tables_;
  std::set<std::pair<StepId, std::size_t>> summed_;  // Inputs of Joins whose values a Combine adds up.
  std::size_t readCount_ = 0;
  Plan plan_;
};

std::vector<StepId> stepsOf(std::span<const Target> targets) {
  std::vector<StepId> steps;
  for (const Target& target : targets) steps.push_back(target.step);
  return steps;
}

// A Combine is left out: it evaluates its inputs once in any case.
std::set<StepId> callingSteps(const BoundPipeline& planned, const std::optional<LoweredPipeline>& lowered,
                              const std::set<StepId>& stepsWithCode) {
  std::set<StepId> calling;
  for (const StepId id : stepsWithCode)
    if (const Work& work = planned.steps[id].work;
        std::holds_alternative<FilterStep>(work) || std::holds_alternative<ProjectStep>(work))
      calling.insert(id);
  if (lowered)
    for (const StepId id : lowered->evaluations)
      if (stepsWithCode.contains(planned.steps[id].owner)) calling.insert(id);
  return calling;
}

// Keeps hidden columns from the targets, and in a run adds those that judge the rows.
void adaptTargets(std::vector<Target>& targets, const LoweredPipeline& lowered, RowErrors& errors) {
  for (Target& target : targets) {
    const BoundStep& step = lowered.pipeline.steps[target.step];
    const FieldMask& needed = target.fields.value();
    if (needed.size() == step.schema().size()) continue;
    std::vector<Projection> shown;
    for (std::size_t c = 0; c < needed.size(); ++c) shown.push_back({c, step.schema()[c].type});
    target.operators.insert(target.operators.begin(),
                            makeProject(withoutUnneeded(std::move(shown), needed), step.blame, errors));
  }
  if (errors.policy() != RowErrors::Policy::Stop) return;
  for (const LoweredPipeline::Verdict& verdict : lowered.verdicts) {
    const BoundStep& step = lowered.pipeline.steps[verdict.rows];
    FieldMask needed(step.schema().size());
    markReadFields(verdict.columns, needed);
    targets.push_back(
        {verdict.rows, verdict.sink, {makeProject(verdict.columns, step.blame, errors)}, std::move(needed)});
  }
}

}  // namespace

RunFigures Plan::figures() const {
  RunFigures all(meters.size());
  for (StepId id = 0; id < all.size(); ++id) {
    for (const auto& meter : meters[id]) {
      // A step that streams twice gives the same rows twice.
      const StepFigures before = all[id].value_or(StepFigures());
      const std::uint64_t skipped = skippedRows.contains(meter.get()) ? skippedRows.at(meter.get()) : 0;
      all[id] = StepFigures{std::max(before.rows, meter->rows() + skipped), before.time + meter->time()};
    }
  }
  return all;
}

std::vector<JoinMatches> Plan::matches() const {
  std::vector<JoinMatches> all;
  for (const auto& stage : stages) all.push_back(stage());
  return all;
}

Plan makePlan(const BoundPipeline& pipeline, std::span<const Target> targets, RowErrors& errors,
              const PlanOptions& options, const Holders& spilling) {
  std::vector<Target> all(targets.begin(), targets.end());
  for (Target& target : all)
    if (!target.fields)
      target.fields = FieldMask(pipeline.steps[target.step].schema().size(), target.sink != nullptr);
  const std::optional<LoweredPipeline> lowered = lowerPipeline(pipeline, pipeline.upstreamOf(stepsOf(all)));
  if (lowered) adaptTargets(all, *lowered, errors);

  const BoundPipeline& planned = lowered ? lowered->pipeline : pipeline;
  std::vector<FieldMask> fields;
  for (const Target& target : all) fields.push_back(target.fields.value());
  return Planner(pipeline, planned, lowered ? lowered->forks : std::set<StepId>(),
                 callingSteps(planned, lowered, options.stepsWithCode),
                 neededFields(planned, stepsOf(all), fields), errors, options, spilling)
      .planTargets(all);
}

}  // namespace tenon
