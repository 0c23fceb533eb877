#include "core/insight/key_table.hpp"

#include <algorithm>
#include <numeric>

#include "core/exec/scheduler.hpp"
#include "core/ops/collect.hpp"
#include "core/spill/partitioned_combine.hpp"

namespace tenon {
namespace {

// What a key takes while it is matched, beyond its own bytes.
constexpr std::uint64_t kBytesPerMatchedKey = 128;

RunPass runnerOfPasses(const Runner& runner) {
  return [&runner](const Pass& pass) { runPasses({&pass, 1}, runner.workers()); };
}

WeightedRows withoutRows(WeightedRows rows) {
  for (SharedValues& column : rows.columns)
    if (column) column = std::make_shared<Values>(column->type, 0);
  rows.weights = std::make_shared<Buffer<std::uint64_t>>();
  return rows;
}

// These two convert to and from the form that a file has.
Batch asBatch(const WeightedRows& rows) {
  Batch batch{.rowCount = rows.size()};
  for (const SharedValues& column : rows.columns)
    if (column) batch.columns.emplace_back(column);
  Values weights(Type::Int, rows.size());
  std::ranges::copy(*rows.weights, weights.ints.begin());
  batch.columns.emplace_back(std::move(weights));
  return batch;
}

WeightedRows asWeighted(const Batch& batch, WeightedRows shape) {
  auto stored = batch.columns.begin();
  for (SharedValues& column : shape.columns)
    if (column) column = (stored++)->values();
  const auto weights = std::make_shared<Buffer<std::uint64_t>>(batch.rowCount);
  std::ranges::copy(stored->values()->ints, weights->begin());
  shape.weights = weights;
  return shape;
}

WeightedRows load(const Blocks& blocks, const WeightedRows& shape, const Workers& workers) {
  Schema schema;
  for (const Column& column : asBatch(withoutRows(shape)).columns) schema.push_back({"", column.type()});
  TableBuilder table(schema, FieldMask(schema.size(), true), 1);
  for (const SpilledRows::Block& block : blocks.blocks) {
    workers.checkStop();
    table.append(table.keep(blocks.rows->read(block), 0));
  }
  return asWeighted(table.finish(), shape);
}

class KeyCounter {
 public:
  KeyCounter(Runner& runner, StepId step, std::span<const std::size_t> fields)
      : runner_(runner),
        step_(step),
        fields_(fields),
        space_(std::make_shared<SpillSpace>(runner.memory())) {}

  KeyTable count() {
    const auto groups = std::make_shared<Batch>();
    try {
      feed([&] { return chargedAggregate(keys_, counting_, groups, chargeUpTo(space_->partitionBytes())); });
      return {asWeighted(*groups, shape())};
    } catch (const OverMemory&) {
      return countInPartitions();
    }
  }

 private:
  KeyTable countInPartitions() {
    std::optional<KeyPartitions> rows;
    feed([&] { return Branch{{}, rows.emplace(partitionsForGroups(space_, keys_)).rows()}; });
    const auto file = std::make_shared<SpilledRows>(space_, Lines::Dropped);
    pour(makePartitionedCombine(rows.value(), keys_, counting_, space_, 1), file, runnerOfPasses(runner_));
    return {shape(), file};
  }

  WeightedRows shape() const {
    WeightedRows rows{.weights = std::make_shared<Buffer<std::uint64_t>>()};
    for (const Field& key : keys_) rows.columns.push_back(std::make_shared<Values>(key.type, 0));
    return rows;
  }

  // The keys' types are known only when `makeBranch` is called, since a run may start again.
  void feed(const std::function<Branch()>& makeBranch) {
    RowErrors none(RowErrors::Policy::Stop);
    const Runner::Outcome outcome = runner_.run({&step_, 1}, Runner::Purpose::Look, [&] {
      const BoundStep& bound = runner_.pipeline().steps[step_];
      keys_.clear();
      std::vector<Projection> inputs;
      FieldMask needed(bound.schema().size());
      for (const std::size_t field : fields_) {
        keys_.push_back(bound.schema().at(field));
        inputs.push_back({field, keys_.back().type});
        needed[field] = true;
      }
      Branch branch = makeBranch();
      branch.operators.insert(branch.operators.begin(), makeProject(inputs, bound.blame, none));
      return std::vector<Target>{{step_, branch.sink, branch.operators, needed}};
    });
    if (!outcome.noted.empty()) throw Failure(outcome.noted.front());  // A failed key is no null key.
  }

  Runner& runner_;
  StepId step_;
  std::span<const std::size_t> fields_;
  SharedSpace space_;
  std::vector<Aggregate> counting_{{AggregateFunction::Count}};
  Schema keys_;
};

KeyPartitions partitioned(const KeySide& side, const KeySide& other, const SharedSpace& space,
                          const RunPass& run) {
  const std::vector<SharedValues>& columns = side.table.rows.columns;
  std::vector<KeyColumn> keys;
  for (std::size_t k = 0; k < side.columns.size(); ++k) {
    const auto absent = std::ranges::count(std::span(columns).first(side.columns[k]), nullptr);
    const Type otherType = other.table.rows.columns[other.columns[k]]->type;
    keys.push_back({side.columns[k] - static_cast<std::size_t>(absent),
                    comparisonType(columns[side.columns[k]]->type, otherType).value()});
  }
  KeyPartitions partitions(space, {std::move(keys)}, Lines::Dropped);
  pour(side.table.file ? makeSpillSource(side.table.file)
                       : makeTableSource(std::make_shared<Batch>(asBatch(side.table.rows)), 0),
       partitions.rows(), run);
  return partitions;
}

}  // namespace

KeyTable frequenciesOf(Runner& runner, StepId step, std::span<const std::size_t> fields) {
  constexpr std::size_t kBytesPerKey = 48;
  const auto key = [&] {
    std::string text = "frequencies " + std::to_string(runner.memory().bytes) + ' ' +
                       runner.pipeline().steps[step].fingerprint;
    for (const std::size_t field : fields) text += ' ' + std::to_string(field);
    return text;
  };
  if (const auto known = runner.results().find<KeyTable>(key())) return *known;
  const KeyTable table = KeyCounter(runner, step, fields).count();
  runner.results().add({key(), std::make_shared<KeyTable>(table),
                        table.rows.size() * fields.size() * kBytesPerKey,
                        table.file ? table.file->fileBytes() : 0});
  return table;
}

std::size_t KeyTableBuilder::pieceRows() const {
  return 1 + SpillSpace(runner_.memory()).partitionBytes() / kBytesPerMatchedKey;
}

void KeyTableBuilder::add(WeightedRows piece) {
  if (!first_) {
    first_ = std::move(piece);
    return;
  }
  if (!file_) {
    file_ = std::make_shared<SpilledRows>(std::make_shared<SpillSpace>(runner_.memory()), Lines::Dropped);
    spill(std::exchange(*first_, withoutRows(*first_)));
  }
  spill(piece);
}

void KeyTableBuilder::spill(const WeightedRows& piece) {
  pour(makeTableSource(std::make_shared<Batch>(asBatch(piece)), 0), file_, runnerOfPasses(runner_));
}

KeyTable KeyTableBuilder::finish() { return {std::move(first_).value(), file_}; }

KeySide KeySide::whole(KeyTable table) {
  std::vector<std::size_t> columns(table.rows.columns.size());
  std::ranges::iota(columns, 0);
  return {std::move(table), std::move(columns)};
}

void matchKeys(const Runner& runner, const KeySide& joined, const KeySide& added, const VisitMatch& visit) {
  const auto meet = [&](const WeightedRows& joinedRows, const WeightedRows& addedRows) {
    runner.workers().checkStop();
    visit(joinedRows, addedRows,
          KeyMatch(joinedRows.only(joined.columns), addedRows.only(added.columns), runner.workers()));
  };
  if (!joined.table.file && !added.table.file) return meet(joined.table.rows, added.table.rows);

  meet(withoutRows(joined.table.rows), withoutRows(added.table.rows));
  const auto space = std::make_shared<SpillSpace>(runner.memory());
  const RunPass run = runnerOfPasses(runner);
  const auto bytesOf = [](const PartitionPair& pair) {
    return pair.first.heldBytes() + pair.second.heldBytes() +
           (pair.first.rowCount() + pair.second.rowCount()) * kBytesPerMatchedKey;
  };
  for (const PartitionPair& pair : fittingPairs(partitioned(joined, added, space, run),
                                                partitioned(added, joined, space, run), bytesOf, space, run))
    meet(load(pair.first, joined.table.rows, runner.workers()),
         load(pair.second, added.table.rows, runner.workers()));
}

StageInsight measureKeys(const Runner& runner, const KeySide& joined, const KeySide& added,
                         const VisitMatch& alsoVisit) {
  StageInsight total;
  matchKeys(runner, joined, added,
            [&](const WeightedRows& joinedRows, const WeightedRows& addedRows, const KeyMatch& match) {
              addPartition(total, match.measure());
              if (alsoVisit) alsoVisit(joinedRows, addedRows, match);
            });
  return total;
}

}  // namespace tenon
