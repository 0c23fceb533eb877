#include "core/insight/key_match.hpp"

#include <algorithm>
#include <array>

#include "core/ops/join_watch.hpp"
#include "core/ops/key_index.hpp"

namespace tenon {
namespace {

constexpr std::size_t kHeaviestKeys = 5;

// For the rows of `first` and then of `second`: one row with the same key, or kNoRow if that matches nothing.
Buffer<RowId> headsOfBoth(const WeightedRows& first, const WeightedRows& second, const Workers& workers) {
  std::array<std::vector<SharedValues>, 2> comparable;
  for (std::size_t c = 0; c < first.columns.size(); ++c) {
    const Type type = comparisonType(first.columns[c]->type, second.columns[c]->type).value();
    comparable[0].push_back(comparableValues(first.columns[c], type));
    comparable[1].push_back(comparableValues(second.columns[c], type));
  }
  if (comparable[0].size() == 1 && comparable[0][0]->type == Type::Int) {
    Values ints = *comparable[0][0];
    appendValues(ints, *comparable[1][0]);
    return KeyIndex().build(std::move(ints), workers);
  }
  TextArena arena;
  Buffer<Key> keys = encodeKeys(comparable[0], first.size(), NullKeys::MatchNothing, arena);
  keys.append(encodeKeys(comparable[1], second.size(), NullKeys::MatchNothing, arena).data(), second.size());
  return KeyIndex().build(std::move(keys), workers);
}

// Which row became a head was a race, so groups are numbered by their first rows. Returns how many there are.
std::size_t numberHeads(Buffer<RowId>& heads) {
  Buffer<RowId> numberOfHead(heads.size(), kNoRow);
  RowId count = 0;
  for (RowId& head : heads) {
    if (head == kNoRow) continue;
    RowId& number = numberOfHead[head];
    head = number = std::min(number, count);
    count += number == count ? 1 : 0;
  }
  return count;
}

void totalUp(const WeightedRows& keys, std::size_t groupCount, KeyMatch::Side& side) {
  side.totals.assign(groupCount, 0);
  side.firstRows.assign(groupCount, kNoRow);
  for (std::size_t row = keys.size(); row-- > 0;) {
    const std::uint64_t weight = (*keys.weights)[row];
    if (const RowId group = side.groups[row]; group != kNoRow) {
      side.totals[group] = countSum(side.totals[group], weight);
      side.firstRows[group] = static_cast<RowId>(row);
    } else if (keys.hasNull(row)) {  // 1.5 against integers has no group either.
      side.nullKeys = countSum(side.nullKeys, weight);
    }
  }
}

SideCounts countSide(const WeightedRows& keys, const KeyMatch::Side& side, const KeyMatch::Side& other) {
  SideCounts counts{.nullKeys = side.nullKeys};
  for (const std::uint64_t weight : *keys.weights) counts.rows = countSum(counts.rows, weight);
  for (std::size_t group = 0; group < side.totals.size(); ++group) {
    if (other.totals[group] > 0) counts.matched = countSum(counts.matched, side.totals[group]);
    if (other.totals[group] > 1) counts.ambiguous = countSum(counts.ambiguous, side.totals[group]);
  }
  return counts;
}

bool isAmbiguous(const Values& texts, const Values& numbers) {
  return texts.type == Type::Text && isNumber(numbers.type) &&
         std::ranges::any_of(texts.texts, spellsNumberAnotherWay);
}

}  // namespace

KeyMatch::KeyMatch(WeightedRows joinedKeys, WeightedRows addedKeys, const Workers& workers)
    : joinedKeys_(std::move(joinedKeys)), addedKeys_(std::move(addedKeys)) {
  joined_.groups = headsOfBoth(joinedKeys_, addedKeys_, workers);
  const std::size_t groupCount = numberHeads(joined_.groups);
  added_.groups.append(joined_.groups.data() + joinedKeys_.size(), addedKeys_.size());
  joined_.groups.resize(joinedKeys_.size());
  totalUp(joinedKeys_, groupCount, joined_);
  totalUp(addedKeys_, groupCount, added_);
}

KeyMatch KeyMatch::mirrored() && {
  std::swap(joinedKeys_, addedKeys_);
  std::swap(joined_, added_);
  return std::move(*this);
}

StageInsight KeyMatch::measure() const {
  StageInsight stage{.joined = countSide(joinedKeys_, joined_, added_),
                     .added = countSide(addedKeys_, added_, joined_)};
  const auto pairsOf = [&](std::size_t group) {
    return countProduct(joined_.totals[group], added_.totals[group]);
  };
  const auto heavyKey = [&](std::size_t group) {
    return HeavyKey{joinedKeys_.describe(joined_.firstRows[group]), joined_.totals[group],
                    added_.totals[group]};
  };
  std::vector<std::size_t> heaviest;
  for (std::size_t group = 0; group < joined_.totals.size(); ++group) {
    const std::uint64_t pairs = pairsOf(group);
    stage.rows = countSum(stage.rows, pairs);
    if (pairs > (heaviest.size() < kHeaviestKeys ? 0 : pairsOf(heaviest.back()))) {
      heaviest.insert(std::ranges::upper_bound(heaviest, pairs, std::greater(), pairsOf), group);
      heaviest.resize(std::min(heaviest.size(), kHeaviestKeys));
    }
    const Values& first = *joinedKeys_.columns[0];
    if (joined_.totals[group] > 1 && added_.totals[group] > 1 && !stage.placeholder &&
        joinedKeys_.columns.size() == 1 && first.type == Type::Text &&
        std::ranges::contains(kPlaceholderKeys, first.texts[joined_.firstRows[group]]))
      stage.placeholder = heavyKey(group);
  }
  for (const std::size_t group : heaviest) stage.heaviest.push_back(heavyKey(group));
  for (std::size_t c = 0; c < joinedKeys_.columns.size(); ++c)
    stage.hasAmbiguousKey |= isAmbiguous(*joinedKeys_.columns[c], *addedKeys_.columns[c]) ||
                             isAmbiguous(*addedKeys_.columns[c], *joinedKeys_.columns[c]);
  return stage;
}

void addPartition(StageInsight& total, const StageInsight& part) {
  total.rows = countSum(total.rows, part.rows);
  for (const auto side : {&StageInsight::joined, &StageInsight::added})
    for (const auto count :
         {&SideCounts::rows, &SideCounts::matched, &SideCounts::nullKeys, &SideCounts::ambiguous})
      total.*side.*count = countSum(total.*side.*count, part.*side.*count);
  total.heaviest.append_range(part.heaviest);
  std::ranges::stable_sort(total.heaviest, std::greater(),
                           [](const HeavyKey& key) { return countProduct(key.joinedRows, key.addedRows); });
  total.heaviest.resize(std::min(total.heaviest.size(), kHeaviestKeys));
  if (!total.placeholder) total.placeholder = part.placeholder;
  total.hasAmbiguousKey |= part.hasAmbiguousKey;
}

}  // namespace tenon
