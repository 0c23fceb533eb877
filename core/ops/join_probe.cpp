#include "core/ops/join_probe.hpp"

#include <algorithm>

#include "core/base/vector_clones.hpp"

namespace tenon {

namespace {

constexpr std::size_t kSampledMisses = 1000;

void dropUnneeded(Batch& batch, const FieldMask& needed) {
  for (std::size_t c = 0; c < batch.columns.size(); ++c)
    if (!needed[c]) batch.columns[c] = Column();
}

TENON_VECTOR_CLONES std::size_t countMisses(std::span<const RowId> heads) {
  RowId count = 0;
  for (const RowId head : heads) count += head == kNoRow ? 1 : 0;
  return count;
}

// Most keys have few rows, so this is a few whole moves into the padding, with no call and little to
// mispredict.
TENON_VECTOR_CLONES void addMatches(RowId row, std::span<const RowId> matches, RowId* streamedRows,
                                    RowId* tableRows) {
  constexpr std::size_t kStep = 16;
  for (std::size_t done = 0; done < matches.size(); done += kStep) {
    std::fill_n(streamedRows + done, kStep, row);
    std::memcpy(tableRows + done, matches.data() + done, kStep * sizeof(RowId));
  }
}

std::size_t countNullKeys(std::span<const SharedValues> keys) {
  Buffer<CellState> worst;
  for (const SharedValues& key : keys) {
    if (worst.empty())
      worst = key->states;
    else
      std::ranges::transform(key->states, worst, worst.begin(), std::ranges::max);
  }
  return worst.size() - static_cast<std::size_t>(std::ranges::count(worst, CellState::Present));
}

// A join repeats rows, so a batch of few rows can stand for a great deal of text.
void emitInBoundedBytes(Batch batch, std::size_t widestRow, const Emit& emit) {
  constexpr std::size_t kMostBytes = std::size_t{8} << 20U;
  if (batch.rowCount * widestRow <= kMostBytes) {
    emit(std::move(batch));
    return;
  }
  const Buffer<std::uint32_t> sizes = rowSizes(batch);
  for (std::size_t end = 0; end < sizes.size();) {
    const std::size_t begin = end;
    for (std::size_t bytes = 0; end < sizes.size() && bytes < kMostBytes; ++end) bytes += sizes[end];
    emit(slice(batch, begin, end));
  }
}

}  // namespace

class JoinProbe::UnmatchedSource final : public Source {
 public:
  explicit UnmatchedSource(std::shared_ptr<const JoinProbe> probe) : probe_(std::move(probe)) {}

  std::uint64_t weight() const override { return 0; }
  std::size_t divide(double /*expansion*/) override { return (rowCount() + kBatchRows - 1) / kBatchRows; }

  void read(std::size_t chunk, const Emit& emit) const override {
    Selection unmatched;
    for (std::size_t row = chunk * kBatchRows; row < std::min(rowCount(), (chunk + 1) * kBatchRows); ++row)
      if (!probe_->wasMatched(static_cast<RowId>(row))) unmatched.rows.append(static_cast<RowId>(row));
    Batch streamed = nullRows(unmatched.rows.size());
    emit(probe_->merged(std::move(streamed), std::move(unmatched)));
  }

 private:
  std::size_t rowCount() const { return probe_->table_->rows().rowCount; }

  Batch nullRows(std::size_t count) const {
    Batch layout = probe_->layout_;
    if (layout.rowCount == 0) {
      const Options& options = probe_->options_;
      for (std::size_t c = 0; c < options.schema.size(); ++c)
        layout.columns.push_back(options.payload[c] ? Column(Values(options.schema[c].type, 0)) : Column());
    }
    layout.origin = nullptr;
    return select(layout, std::make_shared<Selection>(Buffer<RowId>(count, kNoRow), true));
  }

  std::shared_ptr<const JoinProbe> probe_;
};

JoinProbe::JoinProbe(std::shared_ptr<const JoinTable> table, Options options)
    : table_(std::move(table)),
      options_(std::move(options)),
      firstSample_(options_.schema, options_.keys, kSampledTableRows),
      unmatchedSample_(options_.schema, options_.keys, kSampledMisses) {}

void JoinProbe::apply(Batch batch, const Emit& emit) const {
  const std::vector<SharedValues> keys = comparableKeys(batch, options_.keys);
  Buffer<RowId> heads = table_->index().find(keys, batch.rowCount);
  const std::size_t misses = countMisses(heads);
  if (misses > 0) streamedNullKeys_ += countNullKeys(keys);
  std::call_once(firstBatch_, [&] { prepare(batch); });
  watch(batch, heads, misses);
  dropUnneeded(batch, options_.payload);

  const std::size_t widest = table_->widestRow() + (table_->hasDuplicates() ? widestRow(batch) : 0);
  const Emit bounded = [&](Batch joined) { emitInBoundedBytes(std::move(joined), widest, emit); };
  if (table_->hasDuplicates())
    emitAllMatches(batch, heads, bounded);
  else
    emitSingleMatches(std::move(batch), std::move(heads), misses, bounded);
}

void JoinProbe::prepare(const Batch& batch) const {
  if (options_.tracksTable) {
    matched_.assign(table_->rows().rowCount, 0);
    dropUnneeded(layout_ = batch, options_.payload);
  }
  if (!table_->hasDuplicates() || options_.keys.size() != 1 || options_.keys[0].comparedAs != Type::Text)
    return;
  const auto words = std::make_shared<Values>(Type::Text, kPlaceholderKeys.size());
  TextArena& arena = words->addArena();
  for (std::size_t i = 0; i < words->size; ++i) words->texts[i] = arena.copy(kPlaceholderKeys[i]);
  placeholderHeads_ = table_->index().find(std::array<SharedValues, 1>{words}, words->size);
  for (RowId& head : placeholderHeads_)
    if (head != kNoRow && table_->membersOf(head).size() < 2) head = kNoRow;
}

std::optional<std::size_t> JoinProbe::sharedPlaceholder() const {
  for (std::size_t i = 0; i < placeholderHits_.size(); ++i)
    if (placeholderHits_[i] > 1) return i;
  return std::nullopt;
}

void JoinProbe::watch(const Batch& batch, const Buffer<RowId>& heads, std::size_t misses) const {
  streamed_ += batch.rowCount;
  streamedUnmatched_ += misses;
  for (std::size_t i = 0; i < placeholderHeads_.size(); ++i)
    if (placeholderHeads_[i] != kNoRow)
      placeholderHits_[i] += static_cast<std::size_t>(std::ranges::count(heads, placeholderHeads_[i]));
  if (table_->rows().rowCount <= kSampledTableRows && firstSample_.wantsMore()) firstSample_.add(batch);
  if (table_->hasDuplicates() && !streamedRepeats_ && std::ranges::any_of(heads, [&](RowId head) {
        return head != kNoRow && table_->membersOf(head).size() > 1;
      }))
    streamedRepeats_ = true;
  if (misses > 0 && unmatchedSample_.wantsMore()) {
    const auto missed = std::make_shared<Selection>();
    for (RowId row = 0; row < heads.size(); ++row)
      if (heads[row] == kNoRow) missed->rows.append(row);
    unmatchedSample_.add(select(batch, missed));
  }
  if (!options_.tracksTable) return;
  for (const RowId head : heads) {
    if (head == kNoRow) continue;
    // Looking first keeps workers from fighting over the cache lines of a small table.
    const std::atomic_ref count(matched_[head]);
    if (count.load(std::memory_order_relaxed) != 3 && count.fetch_or(1, std::memory_order_relaxed) != 0)
      count.store(3, std::memory_order_relaxed);
  }
}

bool JoinProbe::wasMatched(RowId row) const {
  return !matched_.empty() && table_->headOf(row) != kNoRow && matched_[table_->headOf(row)] != 0;
}

MatchCounts JoinProbe::streamedCounts() const {
  // With both sides whole, a miss shows from either; otherwise only rows known to be unmatched can be
  // trusted.
  const bool areBothWhole = std::max<std::uint64_t>(streamed_, table_->rows().rowCount) <= kSampledTableRows;
  MatchCounts counts{streamed_, streamedUnmatched_, streamedRepeats_,
                     (areBothWhole ? firstSample_ : unmatchedSample_).take()};
  counts.nullKeys = streamedNullKeys_;
  if (const auto shared = sharedPlaceholder()) {
    counts.placeholder = kPlaceholderKeys[*shared];
    counts.placeholderRows = placeholderHits_[*shared];
  }
  return counts;
}

MatchCounts JoinProbe::tableCounts() const {
  MatchCounts counts{.rows = table_->rows().rowCount,
                     .repeats = std::ranges::contains(matched_, 3),
                     .sampledKeys = table_->sampledKeys()};
  if (const auto shared = sharedPlaceholder()) {
    counts.placeholder = kPlaceholderKeys[*shared];
    counts.placeholderRows = table_->membersOf(placeholderHeads_[*shared]).size();
  }
  for (RowId row = 0, end = streamedNullKeys_ > 0 ? counts.rows : 0; row < end; ++row)
    counts.nullKeys += table_->headOf(row) == kNoRow ? 1 : 0;
  for (RowId row = 0; options_.tracksTable && row < counts.rows; ++row)
    counts.unmatched += wasMatched(row) ? 0 : 1;
  return counts;
}

std::shared_ptr<Source> JoinProbe::unmatchedRows(std::shared_ptr<const JoinProbe> probe) {
  return std::make_shared<UnmatchedSource>(std::move(probe));
}

void JoinProbe::emitSingleMatches(Batch batch, Buffer<RowId> heads, std::size_t misses,
                                  const Emit& emit) const {
  if (misses == 0 || options_.keepsStreamed) {
    emit(merged(std::move(batch), {std::move(heads), misses > 0}));
    return;
  }
  auto hits = std::make_shared<Selection>(Buffer<RowId>(heads.size()));
  RowId* rows = hits->rows.data();
  RowId* tableRows = heads.data();
  std::size_t count = 0;
  for (std::size_t row = 0, end = heads.size(); row < end; ++row) {
    const RowId head = tableRows[row];
    rows[count] = static_cast<RowId>(row);
    tableRows[count] = head;
    count += head != kNoRow ? 1 : 0;
  }
  hits->rows.resize(count);
  heads.resize(count);
  emit(merged(select(batch, hits), {std::move(heads)}));
}

// Leaves in bounded batches, so that one hot key cannot exhaust memory.
void JoinProbe::emitAllMatches(const Batch& batch, const Buffer<RowId>& heads, const Emit& emit) const {
  Selection streamedRows;
  Selection tableRows;
  const Buffer<RowId> noMatch{kNoRow};
  const auto flush = [&] {
    const auto chosen = std::make_shared<Selection>(std::exchange(streamedRows, {}));
    emit(merged(select(batch, chosen), std::exchange(tableRows, {})));
  };
  for (RowId row = 0; row < heads.size(); ++row) {
    if (heads[row] == kNoRow && !options_.keepsStreamed) continue;
    auto matches = heads[row] == kNoRow ? std::span<const RowId>(noMatch) : table_->membersOf(heads[row]);
    while (!matches.empty()) {
      const std::size_t count = std::min(matches.size(), kBatchRows - tableRows.rows.size());
      streamedRows.rows.reserve(kBatchRows);
      tableRows.rows.reserve(kBatchRows);
      addMatches(row, matches.first(count), streamedRows.rows.extend(count), tableRows.rows.extend(count));
      tableRows.hasGaps |= heads[row] == kNoRow;
      matches = matches.subspan(count);
      if (tableRows.rows.size() == kBatchRows) flush();
    }
  }
  flush();
}

Batch JoinProbe::merged(Batch streamed, Selection tableRows) const {
  const auto selection = std::make_shared<const Selection>(std::move(tableRows));
  const std::vector<Column>& columns = table_->rows().columns;
  for (std::size_t c = 0; c < columns.size(); ++c)
    if (!columns[c].isAbsent()) streamed.columns[c] = columns[c].through(selection);
  return streamed;
}

}  // namespace tenon
