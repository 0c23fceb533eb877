#include "core/spill/partitioned_join.hpp"

#include <algorithm>

#include "core/ops/collect.hpp"

namespace tenon {
namespace {

constexpr std::size_t kSampledMisses = 1000;

// Later steps remember the small tables that columns select from, and would so hold every partition's.
class WithoutDictionaries final : public Operator {
 public:
  explicit WithoutDictionaries(FieldMask columns) : columns_(std::move(columns)) {}

  void apply(Batch batch, const Emit& emit) const override {
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      Column& column = batch.columns[c];
      if (!columns_[c]) continue;
      if (const Spelled* spelled = column.spelled())
        column = Column(column.type(), *spelled).through(column.selection());
      else if (SharedValues values = column.dictionary())
        column = Column(std::move(values)).through(column.selection());
    }
    emit(std::move(batch));
  }

 private:
  FieldMask columns_;
};

template <class IsChosen>
Batch rowsWhere(const Batch& batch, IsChosen isChosen) {
  const auto chosen = std::make_shared<Selection>();
  for (RowId row = 0; row < batch.rowCount; ++row)
    if (isChosen(row)) chosen->rows.append(row);
  return select(batch, chosen);
}

// Removes the most blocks that fit, and at least one.
Blocks takeSlice(Blocks& rest, std::uint64_t mostBytes) {
  std::size_t count = 1;
  for (std::uint64_t bytes = rest.blocks[0].heldBytes();
       count < rest.blocks.size() && (bytes += rest.blocks[count].heldBytes()) <= mostBytes;)
    ++count;
  return {rest.rows, std::exchange(rest.blocks, rest.blocks.subspan(count)).first(count)};
}

}  // namespace

PartitionedJoin::PartitionedJoin(KeyPartitions held, KeyPartitions streamed, Options options,
                                 SharedSpace space)
    : held_(std::move(held)),
      streamed_(std::move(streamed)),
      options_(std::move(options)),
      space_(std::move(space)),
      heldSample_(options_.probe.schema, options_.heldKeys, kSampledTableRows),
      missSample_(options_.probe.schema, options_.probe.keys, kSampledMisses) {}

double PartitionedJoin::shareDone() const {
  return static_cast<double>(heldCounts_.rows + streamedCounts_.rows) / static_cast<double>(rowCount_);
}

std::shared_ptr<Sink> PartitionedJoin::makeSampler() {
  return std::make_shared<VisitSink>([this](const Batch& batch) { heldSample_.add(batch); });
}

MatchCounts PartitionedJoin::streamedCounts() const {
  MatchCounts counts = streamedCounts_;
  counts.sampledKeys = missSample_.take();
  return counts;
}

MatchCounts PartitionedJoin::tableCounts() const {
  MatchCounts counts = heldCounts_;
  counts.sampledKeys = heldSample_.take();
  if (streamedCounts_.nullKeys == 0) counts.nullKeys = 0;
  return counts;
}

std::generator<Leg> PartitionedJoin::legs(RunPass run) {
  for (std::size_t p = 0; p < held_.count(); ++p) rowCount_ += held_[p].rowCount() + streamed_[p].rowCount();
  const auto heldBytes = [](const PartitionPair& pair) { return pair.first.heldBytes(); };
  for (const PartitionPair& pair : fittingPairs(held_, streamed_, heldBytes, space_, run)) {
    const bool fits = heldBytes(pair) <= space_->partitionBytes();
    co_yield std::ranges::elements_of(fits ? joinWhole(pair, run) : joinInSlices(pair, run));
  }
}

std::generator<Leg> PartitionedJoin::joinWhole(PartitionPair pair, RunPass run) {
  const auto table = tableOf(pair.first, run);
  // Keys that all match would be looked up twice for nothing, so only each partition's first rows are tried.
  const Sieve sampleMisses = [&](Batch batch, std::uint64_t firstRow) {
    if (firstRow == 0 && missSample_.wantsMore()) {
      const Buffer<RowId> heads = headsIn(*table, batch);
      missSample_.add(rowsWhere(batch, [&](RowId row) { return heads[row] == kNoRow; }));
    }
    return batch;
  };
  co_yield std::ranges::elements_of(probe(table, makeSpillSource(pair.second, sampleMisses), false));
}

// For a key whose held rows alone do not fit. Every streamed row meets each slice of them in turn, and those
// that none matched meet an empty table at the end.
std::generator<Leg> PartitionedJoin::joinInSlices(PartitionPair pair, RunPass run) {
  Buffer<std::uint8_t> slicesMatched(pair.second.rowCount(), 0);
  Blocks rest = pair.first;
  while (!rest.blocks.empty()) {
    const auto table = tableOf(takeSlice(rest, space_->partitionBytes()), run);
    const Sieve mark = [&](Batch batch, std::uint64_t firstRow) {
      std::uint8_t* count = &slicesMatched[firstRow];
      for (const RowId head : headsIn(*table, batch)) {
        if (head != kNoRow && *count < 2) ++*count;
        ++count;
      }
      return batch;
    };
    co_yield std::ranges::elements_of(probe(table, makeSpillSource(pair.second, mark), true));
  }
  streamedCounts_.repeats |= std::ranges::contains(slicesMatched, 2);
  streamedCounts_.rows +=
      slicesMatched.size() - static_cast<std::size_t>(std::ranges::count(slicesMatched, 0));
  const Sieve unmatched = [&](const Batch& batch, std::uint64_t firstRow) {
    return rowsWhere(batch, [&](RowId row) { return slicesMatched[firstRow + row] == 0; });
  };
  co_yield std::ranges::elements_of(
      probe(tableOf(rest, run), makeSpillSource(pair.second, unmatched), false));
}

std::generator<Leg> PartitionedJoin::probe(std::shared_ptr<const JoinTable> table,
                                           std::shared_ptr<Source> streamed, bool isSlice) {
  JoinProbe::Options options = options_.probe;
  options.keepsStreamed &= !isSlice;
  const auto probe = std::make_shared<const JoinProbe>(table, std::move(options));
  const auto plain = std::make_shared<const WithoutDictionaries>(options_.heldPayload);
  Stream stream{{std::move(streamed), {probe, plain}}};
  if (options_.keepsHeld) stream.push_back({JoinProbe::unmatchedRows(probe), {plain}});
  for (Leg& leg : stream) co_yield std::move(leg);
  addCounts(*probe, *table, isSlice);
}

std::shared_ptr<const JoinTable> PartitionedJoin::tableOf(const Blocks& held, const RunPass& run) const {
  auto table = std::make_shared<JoinTable>(options_.probe.schema, options_.heldPayload, options_.heldKeys,
                                           options_.workerCount);
  pour(makeSpillSource(held), table, run);
  return table;
}

Buffer<RowId> PartitionedJoin::headsIn(const JoinTable& table, const Batch& streamed) const {
  return table.index().find(comparableKeys(streamed, options_.probe.keys), streamed.rowCount);
}

void PartitionedJoin::addCounts(const JoinProbe& probe, const JoinTable& table, bool isSlice) {
  const MatchCounts held = probe.tableCounts();
  const MatchCounts streamed = probe.streamedCounts();
  heldCounts_.rows += held.rows;
  heldCounts_.unmatched += held.unmatched;
  heldCounts_.repeats |= held.repeats;
  for (RowId row = 0; row < held.rows; ++row) heldCounts_.nullKeys += table.headOf(row) == kNoRow ? 1 : 0;
  streamedCounts_.repeats |= streamed.repeats;
  if (!isSlice) {
    streamedCounts_.rows += streamed.rows;
    streamedCounts_.unmatched += streamed.unmatched;
    streamedCounts_.nullKeys += streamed.nullKeys;
  }
  if (held.placeholderRows == 0 ||
      (heldCounts_.placeholderRows > 0 && heldCounts_.placeholder != held.placeholder))
    return;
  heldCounts_.placeholder = streamedCounts_.placeholder = held.placeholder;
  heldCounts_.placeholderRows += held.placeholderRows;
  streamedCounts_.placeholderRows = streamed.placeholderRows;
}

}  // namespace tenon
