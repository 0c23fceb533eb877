#include "core/ops/windows.hpp"

#include <algorithm>

namespace tenon {
namespace {

class WindowAssigner final : public Operator {
 public:
  explicit WindowAssigner(Windowing windowing) : windowing_(windowing) {}

  double expansion() const override {
    if (windowing_.kind != Windowing::Kind::Sliding) return 1;
    return std::max(1.0, static_cast<double>(windowing_.size) / static_cast<double>(windowing_.period));
  }

  void apply(Batch batch, const Emit& emit) const override {
    const std::size_t first = batch.columns.size() - kTimeColumns;
    const SharedValues times = batch.columns[first].values();
    Buffer<RowId> rows;
    Values starts(Type::Int, 0);
    Values ends(Type::Int, 0);
    const auto flush = [&] {
      Batch piece = select(batch, std::make_shared<Selection>(std::exchange(rows, {})));
      starts.size = ends.size = piece.rowCount;
      piece.columns[first + 1] = Column(std::exchange(starts, Values(Type::Int, 0)));
      piece.columns[first + 2] = Column(std::exchange(ends, Values(Type::Int, 0)));
      emit(std::move(piece));
    };
    for (RowId row = 0; row < batch.rowCount; ++row) {
      forEachWindow(times->ints[row], [&](__int128_t start, __int128_t end) {
        rows.append(row);
        starts.ints.append(static_cast<std::int64_t>(std::max<__int128_t>(start, kEarliestTime)));
        ends.ints.append(static_cast<std::int64_t>(std::min<__int128_t>(end, -kEarliestTime)));
        if (rows.size() == kBatchRows) flush();
      });
    }
    flush();
  }

 private:
  template <class Visit>
  void forEachWindow(std::int64_t time, Visit visit) const {
    const auto [kind, size, period, offset] = windowing_;
    if (kind == Windowing::Kind::Global) return visit(kEarliestTime, kGlobalWindowEnd);
    if (kind == Windowing::Kind::Sessions) return visit(time, __int128_t{time} + size);
    const std::int64_t sinceStart = (time % period - offset + 2 * period) % period;
    for (__int128_t start = __int128_t{time} - sinceStart; start + size > time; start -= period)
      visit(start, start + size);
  }

  Windowing windowing_;
};

}  // namespace

std::shared_ptr<const Operator> makeWindowAssigner(Windowing windowing) {
  return std::make_shared<WindowAssigner>(windowing);
}

}  // namespace tenon
