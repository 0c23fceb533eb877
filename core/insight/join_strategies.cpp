#include "core/insight/join_strategies.hpp"

#include <algorithm>

#include "core/insight/join_counts.hpp"
#include "core/ops/collect.hpp"
#include "core/plan/build_sides.hpp"
#include "core/plan/needed_fields.hpp"

namespace tenon {
namespace {

// Of the columns that the Join needs of one input.
double bytesPerRow(Runner& runner, StepId id, std::size_t input) {
  const JoinStep& join = readyJoin(runner, id);
  const StepId step = runner.pipeline().steps[id].inputs[input];
  const auto sink = std::make_shared<CollectSink>(runner.pipeline().steps[step].schema(), 0, kBatchRows);
  runner.run({&step, 1}, Runner::Purpose::Look, [&] { return std::vector<Target>{{step, sink}}; });
  Batch rows = sink->take();
  const FieldMask needed = neededAfter(join, 0, FieldMask(join.outputs.size(), true));
  for (std::size_t c = 0; c < rows.columns.size(); ++c)
    if (!needed[join.firstColumn[input] + c]) rows.columns[c] = Column();
  std::vector<KeyColumn> keys;
  for (const JoinStep::Stage& stage : join.stages)
    for (const auto* side : {&stage.joinedKeys, &stage.addedKeys})
      for (const KeyColumn& key : *side)
        if (join.inputOf(key.column) == input) keys.push_back({key.column - join.firstColumn[input]});
  return rows.rowCount == 0
             ? 0
             : static_cast<double>(indexedBytesOf(rows, keys)) / static_cast<double>(rows.rowCount) -
                   kIndexBytesPerRow;
}

double heldRows(const StageInsight& stage) {
  return static_cast<double>(stage.holdsAdded ? stage.added.rows : stage.joined.rows);
}

// Spares the reading of any rows when the tables are nowhere near the limit.
bool fitEasily(Runner& runner, StepId id, std::span<const StageInsight> stages, const BuildSides& sides) {
  constexpr double kMostUnpacking = 8;
  constexpr double kMostBytesPerCell = 32;
  const auto width = static_cast<double>(readyJoin(runner, id).wide.size());
  double bytes = 0;
  for (const StageInsight& stage : stages)
    bytes += heldRows(stage) * (kIndexBytesPerRow + width * kMostBytesPerCell) +
             kMostUnpacking *
                 sides.bytesOf(stage.holdsAdded ? runner.pipeline().steps[id].inputs[stage.input] : id);
  return bytes < static_cast<double>(runner.memory().bytes);
}

// As the attempts of a run go. A later stage's table is filled first.
Holders findSpilling(std::span<const std::uint64_t> tableBytes, std::uint64_t limitBytes) {
  for (Holders spilling;;) {
    try {
      HolderBudget budget(limitBytes, !spilling.empty());
      for (std::size_t s = tableBytes.size(); s-- > 0;)
        if (!spilling.contains({.stage = s})) budget.charge({.stage = s}, tableBytes[s]);
      return spilling;
    } catch (const MustSpill& overflow) {
      spilling.insert(overflow.holder);
    }
  }
}

}  // namespace

void foretellStrategies(Runner& runner, StepId join, std::span<StageInsight> stages) {
  const BuildSides sides(runner.pipeline());
  for (std::size_t s = 0; s < stages.size(); ++s) stages[s].holdsAdded = !sides.streamsAdded(join, s);
  if (fitEasily(runner, join, stages, sides)) return;

  constexpr double kMostTableBytes = 0x1p56;
  std::vector<std::uint64_t> tableBytes;
  double joinedWidth = bytesPerRow(runner, join, 0);
  for (const StageInsight& stage : stages) {
    const double addedWidth = bytesPerRow(runner, join, stage.input);
    const double width = kIndexBytesPerRow + (stage.holdsAdded ? addedWidth : joinedWidth);
    tableBytes.push_back(static_cast<std::uint64_t>(std::min(heldRows(stage) * width, kMostTableBytes)));
    joinedWidth += addedWidth;
  }
  for (const Holder& holder : findSpilling(tableBytes, runner.memory().bytes))
    stages[holder.stage].isPartitioned = true;
}

}  // namespace tenon
