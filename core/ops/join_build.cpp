#include "core/ops/join_build.hpp"

#include <algorithm>
#include <atomic>

namespace tenon {
namespace {

// Up to this size a table's decoded columns stay in cache, so gathering values beats decoding each batch's
// cells.
constexpr std::size_t kRowsWorthDecodingOnce = 1U << 18U;

}  // namespace

class JoinTable::BuildPart final : public Sink::Part {
 public:
  BuildPart(JoinTable& table, std::size_t worker) : table_(table), worker_(worker) {}

  void add(const Batch& batch) override {
    const std::vector<SharedValues> keys = comparableKeys(batch, table_.keyColumns_);
    Piece& piece = pieces_.emplace_back(table_.builder_.keep(batch, worker_));
    widestRow_ = std::max(widestRow_, tenon::widestRow(piece.rows));
    if (table_.sample_.wantsMore()) piece.whole = batch;
    if (table_.hasOneIntKey())
      piece.intKeys = keys[0];
    else
      piece.keys = encodeKeys(keys, batch.rowCount, NullKeys::MatchNothing, table_.builder_.arena(worker_));
  }

  void commit() override {
    table_.widestRow_ = std::max(table_.widestRow_, widestRow_);
    for (const Piece& piece : pieces_) {
      table_.builder_.append(piece.rows);
      if (piece.whole.rowCount > 0) table_.sample_.add(piece.whole);
      if (piece.intKeys) appendValues(table_.intKeys_, *piece.intKeys);
      table_.keys_.append(piece.keys.data(), piece.keys.size());
    }
  }

 private:
  struct Piece {
    Batch rows;
    SharedValues intKeys = nullptr;
    Buffer<Key> keys = {};
    Batch whole = {};
  };
  JoinTable& table_;
  std::size_t worker_;
  std::vector<Piece> pieces_;
  std::size_t widestRow_ = 0;
};

JoinTable::JoinTable(const Schema& schema, const FieldMask& payload, std::vector<KeyColumn> keys,
                     std::size_t workerCount)
    : keyColumns_(std::move(keys)),
      builder_(schema, payload, workerCount),
      sample_(schema, keyColumns_, kSampledTableRows) {}

std::unique_ptr<Sink::Part> JoinTable::newPart(std::size_t worker) {
  return std::make_unique<BuildPart>(*this, worker);
}

void JoinTable::finish(const Workers& workers) {
  rows_ = builder_.finish();
  sampledKeys_ = sample_.take();
  if (rows_.rowCount <= kRowsWorthDecodingOnce)
    for (Column& column : rows_.columns) column = column.decodedOnce();
  heads_ =
      hasOneIntKey() ? index_.build(std::move(intKeys_), workers) : index_.build(std::move(keys_), workers);

  std::atomic<bool> anyDuplicate = false;
  workers.forEachRange(heads_.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end && !anyDuplicate.load(std::memory_order_relaxed); ++row)
      if (heads_[row] != row && heads_[row] != kNoRow) anyDuplicate = true;
  });
  if (anyDuplicate) groupDuplicates(workers);
}

// A counting sort by head. Which row became a key's head was a race, but the order of its members is not.
// Each worker owns a range of heads and picks out their rows, so that none needs a lock.
void JoinTable::groupDuplicates(const Workers& workers) {
  const std::size_t rowCount = heads_.size();
  const std::size_t shares = rowCount > kRowsWorthDecodingOnce ? workers.count() : 1;
  const auto forEachRowBackwards = [&](auto visit) {
    workers.forEachWorker(shares, [&](std::size_t share) {
      const std::size_t low = rowCount * share / shares;
      const std::size_t span = rowCount * (share + 1) / shares - low;
      for (std::size_t row = rowCount; row-- > 0;)
        if (heads_[row] - low < span) visit(static_cast<RowId>(row), heads_[row]);
    });
    workers.checkStop();
  };

  firstMember_.assign(rowCount + 1, 0);
  forEachRowBackwards([&](RowId /*row*/, RowId head) { ++firstMember_[head]; });
  RowId total = 0;
  double pairs = 0;
  for (RowId& count : firstMember_) {
    pairs += static_cast<double>(count) * count;
    count = total += count;
  }
  members_.resize(total);
  forEachRowBackwards([&](RowId row, RowId head) { members_[--firstMember_[head]] = row; });
  expectedMatches_ = pairs / total;
}

}  // namespace tenon
