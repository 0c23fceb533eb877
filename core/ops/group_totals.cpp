#include "core/ops/group_totals.hpp"

#include <algorithm>
#include <numeric>

#include "core/exec/stream.hpp"

namespace tenon {

namespace {

// Enough that workers seldom meet. More would have tables too small for huge pages, which slows a
// million groups by a fifth.
std::size_t shardsForMachine() { return std::clamp<std::size_t>(2 * coreCount(), 4, kMostGroupShards); }

}  // namespace

GroupPiece::GroupPiece(Batch columns, std::size_t shardCount) : keyColumns(std::move(columns)) {
  const std::size_t count = keyColumns.rowCount;
  std::vector<SharedValues> parts;
  for (const Column& column : keyColumns.columns) parts.push_back(column.values());
  const Buffer<Key> keyOfRow = encodeKeys(parts, count, NullKeys::FormGroups, arena);
  Buffer<std::uint32_t> hashOfRow(count);
  Buffer<std::uint8_t> shardOfRow(count);
  std::array<RowId, kMostGroupShards> next{};
  for (std::size_t row = 0; row < count; ++row) {
    const std::uint64_t hash = hashKey(keyOfRow[row]);
    hashOfRow[row] = static_cast<std::uint32_t>(hash >> 32U);
    ++next[shardOfRow[row] = static_cast<std::uint8_t>(static_cast<std::uint32_t>(hash) * shardCount >> 32U)];
  }
  std::partial_sum(next.begin(), next.end(), shardStarts.begin() + 1);
  std::copy_n(shardStarts.begin(), next.size(), next.begin());
  rows->rows.resize(count);
  RowId* const rowOfEntry = rows->rows.data();
  for (RowId row = 0; const std::uint8_t shard : shardOfRow) rowOfEntry[next[shard]++] = row++;
  keys.resize(count);
  hashes.resize(count);
  std::ranges::transform(rows->rows, keys.begin(), [all = keyOfRow.data()](RowId row) { return all[row]; });
  std::ranges::transform(rows->rows, hashes.begin(),
                         [all = hashOfRow.data()](RowId row) { return all[row]; });
}

struct GroupTotals::Queued {
  GroupPiece piece;
  std::atomic<std::size_t> shardsLeft;
  /// For each shard, the groups that start here: the first one's number, and their entries within the shard.
  std::array<std::pair<RowId, Selection>, kMostGroupShards> started = {};

  bool isRetired = false;
  Batch newKeyRows = {};
  Buffer<Place> newPlaces = {};
};

GroupTotals::GroupTotals(const Schema& keys, std::span<const Aggregate> aggregates)
    : shards_(shardsForMachine()), keyRows_(keys, FieldMask(keys.size(), true), shardCount()) {
  for (Shard& shard : shards_) shard.totals = makeAccumulators(aggregates);
}

GroupTotals::~GroupTotals() = default;

void GroupTotals::add(GroupPiece piece) {
  auto queued = std::make_unique<Queued>(std::move(piece), shardCount());
  const std::scoped_lock lock(mutex_);
  queue_.push_back(std::move(queued));
}

void GroupTotals::mergeSome(std::size_t pieceBytes) {
  constexpr std::size_t kMostQueuedBytes = std::size_t{16} << 20U;
  const std::size_t count = std::min(shardCount(), 1 + pieceBytes * shardCount() / kMostQueuedBytes);
  for (std::size_t turn = 0; turn < count; ++turn) catchUp(nextShard_++ % shardCount());
}

std::size_t GroupTotals::groupCount() {
  const std::scoped_lock lock(mutex_);
  return places_.size();
}

void GroupTotals::catchUp(std::size_t shard) {
  const std::scoped_lock turn(shards_[shard].mutex);
  std::vector<Queued*> waiting;
  std::unique_lock lock(mutex_);
  for (std::size_t& next = shards_[shard].nextPiece; next < retiredCount_ + queue_.size(); ++next)
    waiting.push_back(queue_[next - retiredCount_].get());
  lock.unlock();
  for (Queued* queued : waiting) {
    merge(*queued, shard);
    if (--queued->shardsLeft == 0) retire(*queued, shard);
  }
}

void GroupTotals::merge(Queued& queued, std::size_t shard) {
  const GroupPiece& piece = queued.piece;
  const std::size_t first = piece.shardStarts[shard];
  const std::size_t count = piece.shardStarts[shard + 1] - first;
  if (count == 0) return;
  GroupNumbers& numbers = shards_[shard].numbers;
  auto& [firstNumber, entries] = queued.started[shard];
  firstNumber = static_cast<RowId>(numbers.keys().size());
  const Buffer<RowId> groups = numbers.number({&piece.keys[first], count}, &piece.hashes[first], entries);
  for (std::size_t a = 0; const auto& total : shards_[shard].totals) {
    total->growTo(numbers.keys().size());
    if (piece.states.empty())
      total->add(groups, *piece.values[a++], first);
    else
      total->merge(groups, *piece.states[a++], first);
  }
}

// Keeps the keys of the groups that start in this piece, and lets the piece go once those before it have
// gone.
void GroupTotals::retire(Queued& queued, std::size_t shard) {
  const GroupPiece piece = std::move(queued.piece);
  if (std::ranges::any_of(queued.started, [](const auto& one) { return !one.second.rows.empty(); })) {
    Buffer<Place>& places = queued.newPlaces;
    places.assign(piece.keys.size(), {0, kNoRow});
    for (RowId s = 0; s < shardCount(); ++s)
      for (RowId group = queued.started[s].first; const RowId entry : queued.started[s].second.rows)
        places[piece.rows->rows[piece.shardStarts[s] + entry]] = {s, group++};
    const auto newRows = std::make_shared<Selection>(Buffer<RowId>(places.size()));
    std::size_t count = 0;
    for (RowId row = 0; row < places.size(); ++row) {
      newRows->rows[count] = row;
      places[count] = places[row];
      count += places[row].group != kNoRow ? 1 : 0;
    }
    newRows->rows.resize(count);
    places.resize(count);
    queued.newKeyRows = keyRows_.keep(select(piece.keyColumns, newRows), shard);
  }

  const std::scoped_lock lock(mutex_);
  queued.isRetired = true;
  for (; !queue_.empty() && queue_.front()->isRetired; queue_.pop_front(), ++retiredCount_) {
    keyRows_.append(queue_.front()->newKeyRows);
    places_.append(queue_.front()->newPlaces.data(), queue_.front()->newPlaces.size());
  }
}

Batch GroupTotals::finish(const Workers& workers) {
  std::size_t work = places_.size();
  for (const auto& queued : queue_) work += queued->piece.keys.size();
  const std::size_t shares = work > kBatchRows ? shardCount() : 1;
  std::vector<std::vector<Values>> results(shardCount());
  std::vector<RowId> starts(shardCount() + 1);
  workers.forEachWorker(shares, [&](std::size_t share) {
    for (std::size_t s = share; s < shardCount(); s += shares) {
      catchUp(s);
      starts[s + 1] = static_cast<RowId>(std::exchange(shards_[s].numbers, {}).keys().size());
      for (auto& total : shards_[s].totals) results[s].push_back(std::exchange(total, nullptr)->finish());
    }
  });

  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const auto order = std::make_shared<Selection>(Buffer<RowId>(places_.size()));
  workers.forEachRange(places_.size(), [&](std::size_t begin, std::size_t end) {
    std::transform(&places_[begin], &places_[end], &order->rows[begin],
                   [&](Place place) { return starts[place.shard] + place.group; });
  });
  places_ = {};
  Batch result = keyRows_.finish();
  const std::size_t keyCount = result.columns.size();
  const std::size_t aggregateCount = results[0].size();
  result.columns.resize(keyCount + aggregateCount);
  const std::size_t joiners = std::min(shares, aggregateCount);
  workers.forEachWorker(joiners, [&](std::size_t joiner) {
    for (std::size_t a = joiner; a < aggregateCount; a += joiners) {
      Values whole = std::move(results[0][a]);
      for (std::vector<Values>& ofShard : std::span(results).subspan(1)) {
        const Values part = std::move(ofShard[a]);
        appendValues(whole, part);
        whole.owners.append_range(part.owners);
      }
      result.columns[keyCount + a] = Column(std::move(whole)).through(order);
    }
  });
  return result;
}

}  // namespace tenon
