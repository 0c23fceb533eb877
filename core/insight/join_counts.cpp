#include "core/insight/join_counts.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/insight/join_strategies.hpp"
#include "core/ops/group_numbers.hpp"
#include "core/plan/needed_fields.hpp"
#include "core/transforms/join_order.hpp"

namespace tenon {
namespace {

constexpr std::size_t kMostKeyCombinations = 100'000'000;

using Kinds = std::vector<JoinKind>;

Kinds kindsOf(const JoinStep& join) {
  Kinds kinds;
  for (const JoinStep::Stage& stage : join.stages) kinds.push_back(stage.kind);
  return kinds;
}

std::vector<std::size_t> columnsOf(const std::vector<KeyColumn>& keys) {
  std::vector<std::size_t> columns;
  columns.reserve(keys.size());
  for (const KeyColumn& key : keys) columns.push_back(key.column);
  return columns;
}

// An input's key columns, in their places in the wide schema.
KeyTable inputKeys(Runner& runner, StepId id, const JoinStep& join, std::size_t input) {
  const FieldMask isKey = neededAfter(join, 0, {});
  std::vector<std::size_t> fields;
  for (std::size_t c = join.firstColumn[input]; c < join.firstColumn[input + 1]; ++c)
    if (isKey[c]) fields.push_back(c - join.firstColumn[input]);
  const KeyTable keys = frequenciesOf(runner, runner.pipeline().steps[id].inputs[input], fields);
  WeightedRows wide{std::vector<SharedValues>(isKey.size()), keys.rows.weights};
  for (std::size_t i = 0; i < fields.size(); ++i)
    wide.columns[join.firstColumn[input] + fields[i]] = keys.rows.columns[i];
  return {wide, keys.file};
}

struct RowPairs {
  Selection joined{.hasGaps = true};
  Selection added{.hasGaps = true};
  Buffer<std::uint64_t> weights;
};

// Hands the pairs on in pieces of a bounded size.
class PairWriter {
 public:
  PairWriter(std::size_t pieceRows, std::function<void(const RowPairs&)> take)
      : pieceRows_(pieceRows), take_(std::move(take)) {}

  void add(std::size_t joinedRow, std::size_t addedRow, std::uint64_t weight) {
    if (++count_ > kMostKeyCombinations)
      throw Failure({.code = "too-many-keys",
                     .message = "A stage of this Join has more than " +
                                countOf(kMostKeyCombinations, "combination") + " of keys to count.",
                     .remedy = "Add a key to its many-to-many stage, or join that input last."});
    if (piece_.weights.size() == pieceRows_) flush();
    piece_.joined.rows.append(static_cast<RowId>(joinedRow));
    piece_.added.rows.append(static_cast<RowId>(addedRow));
    piece_.weights.append(weight);
  }

  void flush() { take_(std::exchange(piece_, {})); }

 private:
  std::size_t pieceRows_;
  std::function<void(const RowPairs&)> take_;
  RowPairs piece_;
  std::size_t count_ = 0;
};

void pairRows(const KeyMatch& match, JoinKind kind, PairWriter pairs) {
  const Buffer<std::uint64_t>& joinedWeights = *match.joinedKeys().weights;
  const Buffer<std::uint64_t>& addedWeights = *match.addedKeys().weights;
  Buffer<RowId> first(match.added().totals.size(), kNoRow);
  Buffer<RowId> next(addedWeights.size());
  for (RowId row = 0; row < next.size(); ++row) {
    if (match.matchesOfAdded(row) > 0)
      next[row] = std::exchange(first[match.added().groups[row]], row);
    else if (keepsAdded(kind))
      pairs.add(kNoRow, row, addedWeights[row]);
  }
  for (std::size_t row = 0; row < joinedWeights.size(); ++row) {
    if (match.matchesOfJoined(row) > 0) {
      for (RowId other = first[match.joined().groups[row]]; other != kNoRow; other = next[other])
        pairs.add(row, other, countProduct(joinedWeights[row], addedWeights[other]));
    } else if (keepsJoined(kind)) {
      pairs.add(row, kNoRow, joinedWeights[row]);
    }
  }
  pairs.flush();
}

bool hardlyRepeat(std::span<const SharedValues> columns, std::size_t rowCount) {
  constexpr std::size_t kTrialRows = 1U << 16U;
  if (rowCount < 2 * kTrialRows) return false;
  Selection distinct;
  GroupNumbers().numberRows(columns, kTrialRows, distinct);
  return distinct.rows.size() > kTrialRows - kTrialRows / 100;
}

// The stage's result as far as later stages can tell.
WeightedRows carryOn(const WeightedRows& joined, const WeightedRows& added, const RowPairs& pairs,
                     const FieldMask& needed) {
  WeightedRows result{std::vector<SharedValues>(needed.size())};
  std::vector<SharedValues> kept;
  for (std::size_t c = 0; c < needed.size(); ++c) {
    if (!needed[c] || (!joined.columns[c] && !added.columns[c])) continue;
    result.columns[c] = kept.emplace_back(
        std::make_shared<Values>(joined.columns[c] ? gather(*joined.columns[c], pairs.joined)
                                                   : gather(*added.columns[c], pairs.added)));
  }
  // Merging equal rows is only to save work later.
  if (pairs.weights.size() <= joined.size() + added.size() && hardlyRepeat(kept, pairs.weights.size())) {
    result.weights = std::make_shared<Buffer<std::uint64_t>>(pairs.weights);
    return result;
  }
  Selection distinct;
  const Buffer<RowId> groups = GroupNumbers().numberRows(kept, pairs.weights.size(), distinct);
  const auto weights = std::make_shared<Buffer<std::uint64_t>>(distinct.rows.size(), 0);
  for (std::size_t row = 0; row < groups.size(); ++row)
    (*weights)[groups[row]] = countSum((*weights)[groups[row]], pairs.weights[row]);
  for (SharedValues& column : result.columns)
    if (column) column = std::make_shared<Values>(gather(*column, distinct));
  result.weights = weights;
  return result;
}

// Finding the causes of misses cleans and matches all keys in several ways at once.
bool fitForCleaning(const Runner& runner, const KeySide& joined, const KeySide& added) {
  constexpr std::uint64_t kBytesPerCleanedKey = 512;
  return !joined.table.file && !added.table.file &&
         (joined.table.rows.size() + added.table.rows.size()) * kBytesPerCleanedKey <= runner.memory().bytes;
}

// Measures each stage as an inner join.
std::vector<StageInsight> walkStages(Runner& runner, StepId id, const Kinds& kinds,
                                     const std::function<void(std::size_t, const KeyMatch&)>& visit) {
  const JoinStep& join = readyJoin(runner, id);
  std::vector<StageInsight> measured;
  KeyTable soFar = inputKeys(runner, id, join, 0);
  for (std::size_t s = 0; s < join.stages.size(); ++s) {
    const JoinStep::Stage& stage = join.stages[s];
    const KeySide joined{soFar, columnsOf(stage.joinedKeys)};
    const KeySide added{inputKeys(runner, id, join, stage.input), columnsOf(stage.addedKeys)};
    const bool fits = fitForCleaning(runner, joined, added);
    const bool isLast = s + 1 == join.stages.size();
    KeyTableBuilder next(runner);
    const auto goOn = [&](const WeightedRows& joinedRows, const WeightedRows& addedRows,
                          const KeyMatch& match) {
      if (visit && fits) visit(s, match);
      runner.workers().checkStop();
      if (isLast) return;
      pairRows(match, kinds[s],
               {next.pieceRows(), [&](const RowPairs& pairs) {
                  next.add(carryOn(joinedRows, addedRows, pairs, neededAfter(join, s + 1, {})));
                }});
    };
    measured.push_back(measureKeys(runner, joined, added, goOn));
    measured.back().hasTooManyKeys =
        !fits && std::ranges::contains(stage.addedKeys, Type::Text, &KeyColumn::comparedAs);
    if (!isLast) soFar = next.finish();
  }
  return measured;
}

// The last stage's kind changes no key that any stage sees.
std::string fingerprintWith(Runner& runner, StepId id, const Kinds& kinds) {
  const JoinStep& join = readyJoin(runner, id);
  std::string text = std::to_string(runner.memory().bytes) + ' ';
  for (const StepId input : runner.pipeline().steps[id].inputs)
    text += runner.pipeline().steps[input].fingerprint + ' ';
  for (const JoinStep::Stage& stage : join.stages) {
    for (std::size_t k = 0; k < stage.addedKeys.size(); ++k)
      text +=
          std::to_string(stage.joinedKeys[k].column) + '=' + std::to_string(stage.addedKeys[k].column) + ' ';
  }
  for (const JoinKind kind : std::span(kinds).first(kinds.size() - 1)) text += joinKindName(kind);
  return text;
}

std::vector<StageInsight> countWith(Runner& runner, StepId id, const Kinds& kinds) {
  using Stages = std::vector<StageInsight>;
  const std::string key = "stages " + fingerprintWith(runner, id, kinds);
  auto asInner = runner.results().find<Stages>(key);
  if (!asInner) {
    asInner = std::make_shared<Stages>(walkStages(runner, id, kinds, {}));
    runner.results().add({key, asInner});
  }
  Stages stages = *asInner;
  for (std::size_t s = 0; s < stages.size(); ++s) {
    StageInsight& stage = stages[s];
    stage.input = readyJoin(runner, id).stages[s].input;
    stage.kind = kinds[s];
    if (keepsJoined(stage.kind)) stage.rows = countSum(stage.rows, stage.joined.unmatched());
    if (keepsAdded(stage.kind)) stage.rows = countSum(stage.rows, stage.added.unmatched());
  }
  return stages;
}

}  // namespace

const JoinStep& readyJoin(Runner& runner, StepId join) {
  runner.require({&join, 1});
  const auto* work = std::get_if<JoinStep>(&runner.pipeline().steps[join].work);
  if (work == nullptr)
    throw Failure(
        blamed({.code = "not-a-join", .message = "This step is no Join.", .remedy = "Choose a Join."},
               runner.pipeline().steps[join].blame));
  if (!runner.pipeline().steps[join].windows.current.isGlobal())
    throw Failure(
        blamed({.code = "windowed-join",
                .message = "This Join matches rows within windows, for which Tenon has no counts of keys.",
                .remedy = "Preview its rows instead."},
               runner.pipeline().steps[join].blame));
  return *work;
}

void forEachStage(Runner& runner, StepId join,
                  const std::function<void(std::size_t, const KeyMatch&)>& visit) {
  walkStages(runner, join, kindsOf(readyJoin(runner, join)), visit);
}

std::string stagesFingerprint(Runner& runner, StepId join) {
  return fingerprintWith(runner, join, kindsOf(readyJoin(runner, join)));
}

std::vector<StageInsight> countStages(Runner& runner, StepId join) {
  return countWith(runner, join, kindsOf(readyJoin(runner, join)));
}

JoinInsight explainJoin(Runner& runner, StepId join) {
  JoinInsight insight{.stages = countStages(runner, join)};
  insight.rows = insight.stages.back().rows;
  foretellStrategies(runner, join, insight.stages);
  for (std::size_t kind = 0; kind < insight.rowsByKind.size(); ++kind)
    insight.rowsByKind[kind] =
        countWith(runner, join, Kinds(insight.stages.size(), static_cast<JoinKind>(kind))).back().rows;
  return insight;
}

}  // namespace tenon
