#include "core/ops/sessions.hpp"

#include <algorithm>

#include "core/ops/collect.hpp"

namespace tenon {

class SessionTable::Collector final : public VisitSink {
 public:
  Collector(const std::shared_ptr<SessionTable>& table, std::vector<KeyColumn> keys)
      : VisitSink([table, keys = std::move(keys)](const Batch& batch) { table->add(batch, keys); }),
        table_(table) {}

  void finish(const Workers& /*workers*/) override { table_->mergeOverlaps(); }

 private:
  std::shared_ptr<SessionTable> table_;
};

class SessionTable::Merger final : public Operator {
 public:
  Merger(std::shared_ptr<const SessionTable> table, std::vector<KeyColumn> keys)
      : table_(std::move(table)), keys_(std::move(keys)) {}

  void apply(Batch batch, const Emit& emit) const override {
    TextArena arena;
    const Buffer<Key> keys = table_->keysOf(batch, keys_, arena);
    Values starts = *batch.columns.end()[-2].values();
    Values ends = *batch.columns.back().values();
    for (std::size_t row = 0; row < batch.rowCount; ++row) {
      const auto known = table_->spans_.find(keys[row]);
      if (known == table_->spans_.end()) continue;
      const auto session = std::ranges::upper_bound(known->second, starts.ints[row], {}, &Span::end);
      if (session == known->second.end()) continue;
      starts.ints[row] = session->start;
      ends.ints[row] = session->end;
    }
    batch.columns.end()[-2] = Column(std::move(starts));
    batch.columns.back() = Column(std::move(ends));
    emit(std::move(batch));
  }

 private:
  std::shared_ptr<const SessionTable> table_;
  std::vector<KeyColumn> keys_;
};

std::shared_ptr<Sink> SessionTable::makeSink(std::vector<KeyColumn> keys) {
  return std::make_shared<Collector>(shared_from_this(), std::move(keys));
}

std::shared_ptr<const Operator> SessionTable::makeMerger(std::vector<KeyColumn> keys) {
  return std::make_shared<Merger>(shared_from_this(), std::move(keys));
}

Buffer<Key> SessionTable::keysOf(const Batch& batch, const std::vector<KeyColumn>& keys,
                                 TextArena& arena) const {
  return encodeKeys(comparableKeys(batch, keys), batch.rowCount, nulls_, arena);
}

void SessionTable::add(const Batch& batch, const std::vector<KeyColumn>& keys) {
  TextArena arena;
  const Buffer<Key> encoded = keysOf(batch, keys, arena);
  const SharedValues starts = batch.columns.end()[-2].values();
  const SharedValues ends = batch.columns.back().values();
  for (std::size_t row = 0; row < batch.rowCount; ++row) {
    Key key = encoded[row];
    if (key.isMissing()) continue;
    if (key.isLong() && !spans_.contains(key)) key = Key::ofLong(longKeys_.copy(key.longBytes()));
    spans_[key].push_back({starts->ints[row], ends->ints[row]});
  }
}

// Windows that only touch stay apart.
void SessionTable::mergeOverlaps() {
  for (auto& [key, spans] : spans_) {
    std::ranges::sort(spans, {}, &Span::start);
    std::size_t last = 0;
    for (const Span& span : spans) {
      if (span.start < spans[last].end)
        spans[last].end = std::max(spans[last].end, span.end);
      else
        spans[++last] = span;
    }
    spans.resize(last + 1);
  }
}

}  // namespace tenon
