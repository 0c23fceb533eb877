// Spilled rows back into a stream.
#pragma once

#include "core/spill/spilled_rows.hpp"

namespace tenon {

/// Consecutive blocks of one partition.
struct Blocks {
  std::shared_ptr<const SpilledRows> rows;
  std::span<const SpilledRows::Block> blocks;

  static Blocks of(std::shared_ptr<const SpilledRows> rows, std::size_t partition);
  std::uint64_t rowCount() const;
  std::uint64_t heldBytes() const;
};

/// Sees each batch with the number of its first row in the source, and gives the rows that go on.
using Sieve = std::function<Batch(Batch, std::uint64_t firstRow)>;

std::shared_ptr<Source> makeSpillSource(Blocks blocks, Sieve sieve = {});

/// For rows in one partition, which need only have been written by the time that the source is divided.
std::shared_ptr<Source> makeSpillSource(std::shared_ptr<const SpilledRows> rows);

}  // namespace tenon
