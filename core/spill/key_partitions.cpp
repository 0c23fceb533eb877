#include "core/spill/key_partitions.hpp"

#include "core/exec/meter.hpp"

namespace tenon {
namespace {

// The hash is mixed anew at each depth, and so says nothing of the bits that a partition's own table uses.
Buffer<std::uint32_t> routeByKey(const Batch& batch, const KeyPartitions::Keys& keys, std::size_t count,
                                 std::uint64_t depth) {
  TextArena arena;
  const Buffer<Key> encoded =
      encodeKeys(comparableKeys(batch, keys.columns), batch.rowCount, keys.nulls, arena);
  Buffer<std::uint32_t> partitions(batch.rowCount);
  for (std::size_t row = 0; row < encoded.size(); ++row) {
    const std::uint64_t hash = hashKey({encoded[row].isMissing() ? row : hashKey(encoded[row]), depth});
    partitions[row] = static_cast<std::uint32_t>(((hash >> 32U) * count) >> 32U);
  }
  return partitions;
}

using PairBytes = std::function<std::uint64_t(const PartitionPair&)>;

std::generator<PartitionPair> pairsWithin(KeyPartitions first, KeyPartitions second, std::uint64_t undivided,
                                          PairBytes bytesOf, SharedSpace space, RunPass run) {
  for (std::size_t p = 0; p < first.count(); ++p) {
    PartitionPair pair{first[p], second[p]};
    if (pair.first.blocks.empty() && pair.second.blocks.empty()) continue;
    const std::uint64_t bytes = bytesOf(pair);
    if (bytes <= space->partitionBytes() || bytes > undivided - undivided / 4) {
      co_yield std::move(pair);
      continue;
    }
    const std::size_t count = space->partitionsFor(bytes);
    co_yield std::ranges::elements_of(pairsWithin(
        first.split(p, count, space, run), second.split(p, count, space, run), bytes, bytesOf, space, run));
  }
}

}  // namespace

KeyPartitions::KeyPartitions(const SharedSpace& space, Keys keys, Lines lines, std::size_t count,
                             std::uint64_t depth)
    : keys_(std::move(keys)),
      lines_(lines),
      depth_(depth),
      rows_(std::make_shared<SpilledRows>(space, lines, count,
                                          [keys = keys_, count, depth](const Batch& batch) {
                                            return routeByKey(batch, keys, count, depth);
                                          })) {}

KeyPartitions KeyPartitions::split(std::size_t partition, std::size_t count, const SharedSpace& space,
                                   const RunPass& run) const {
  KeyPartitions finer(space, keys_, lines_, count, depth_ + 1);
  pour(makeSpillSource((*this)[partition]), finer.rows_, run);
  return finer;
}

std::generator<PartitionPair> fittingPairs(KeyPartitions first, KeyPartitions second, PairBytes bytesOf,
                                           SharedSpace space, RunPass run) {
  return pairsWithin(std::move(first), std::move(second), std::numeric_limits<std::uint64_t>::max(),
                     std::move(bytesOf), std::move(space), std::move(run));
}

void pour(std::shared_ptr<Source> source, std::shared_ptr<Sink> sink, const RunPass& run) {
  run({{{std::move(source)}}, {{{}, std::move(sink), std::make_shared<Meter>()}}});
}

}  // namespace tenon
