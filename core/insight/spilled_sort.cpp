#include "core/insight/spilled_sort.hpp"

#include <algorithm>

#include "core/exec/scheduler.hpp"
#include "core/insight/row_sort.hpp"
#include "core/ops/collect.hpp"
#include "core/spill/key_partitions.hpp"

namespace tenon {
namespace {

// Range 2i is what lies before border i, and range 2i + 1 what equals it. The last has nulls and NaN.
template <class T>
Buffer<std::uint32_t> rangesOf(const Values& values, const Values& borders, SortOrder isBefore) {
  const std::span<const T> all(cellsOf<T>(borders), borders.size);
  Buffer<std::uint32_t> ranges(values.size, static_cast<std::uint32_t>(2 * all.size() + 1));
  for (std::size_t row = 0; row < values.size; ++row) {
    if (sortsLast(values, row)) continue;
    const T value = cellsOf<T>(values)[row];
    const auto border = std::ranges::lower_bound(all, value, isBefore);
    const bool isEqual = border != all.end() && !isBefore(value, *border);
    ranges[row] = static_cast<std::uint32_t>(2 * (border - all.begin()) + (isEqual ? 1 : 0));
  }
  return ranges;
}

class SpilledSort {
 public:
  SpilledSort(const Schema& schema, std::size_t field, SortOrder isBefore, SharedSpace space,
              const Workers& workers)
      : schema_(schema), field_(field), isBefore_(isBefore), space_(std::move(space)), workers_(workers) {}

  std::shared_ptr<const SpilledRows> sorted() const { return sorted_; }

  void add(const Blocks& rows) {
    if (rows.blocks.size() <= 1 || rows.heldBytes() <= space_->partitionBytes()) {
      const auto all = std::make_shared<CollectSink>(schema_, 0, CollectSink::kNoLimit);
      pour(makeSpillSource(rows), all, run_);
      const auto table = std::make_shared<Batch>(sortRows(all->take(), field_, isBefore_, workers_));
      pour(makeTableSource(table, 0), sorted_, run_);
      return;
    }
    const Values borders = chooseBorders(rows);
    const auto ranges =
        std::make_shared<SpilledRows>(space_, Lines::Dropped, 2 * borders.size + 2,
                                      [&](const Batch& batch) { return route(batch, borders); });
    pour(makeSpillSource(rows), ranges, run_);
    for (std::size_t range = 0; range < ranges->partitionCount(); ++range) {
      if (range % 2 == 0)
        add(Blocks::of(ranges, range));
      else
        pour(makeSpillSource(Blocks::of(ranges, range)), sorted_, run_);
    }
  }

 private:
  Values chooseBorders(const Blocks& rows) const {
    constexpr std::size_t kSampledBlocks = 128;
    constexpr std::size_t kSampledRows = 16;
    TableBuilder sample({schema_[field_]}, {true}, 1);
    for (std::size_t b = 0; b < rows.blocks.size(); b += 1 + rows.blocks.size() / kSampledBlocks) {
      const Batch block = rows.rows->read(rows.blocks[b]);
      const SharedValues values = block.columns[field_].values();
      const auto chosen = std::make_shared<Selection>();
      for (std::size_t row = 0; row < block.rowCount; row += 1 + block.rowCount / kSampledRows)
        if (!sortsLast(*values, row)) chosen->rows.append(static_cast<RowId>(row));
      sample.append(sample.keep(select({block.rowCount, {Column(values)}}, chosen), 0));
    }
    const SharedValues sorted = sortRows(sample.finish(), 0, isBefore_, workers_).columns[0].values();
    const std::size_t count = std::min(sorted->size, space_->partitionsFor(2 * rows.heldBytes()) / 2 - 1);
    Selection borders;
    for (std::size_t i = 1; i <= count; ++i)
      borders.rows.append(static_cast<RowId>(i * sorted->size / (count + 1)));
    return gather(*sorted, borders);
  }

  Buffer<std::uint32_t> route(const Batch& batch, const Values& borders) const {
    const SharedValues values = batch.columns[field_].values();
    if (holdsTexts(values->type)) return rangesOf<std::string_view>(*values, borders, isBefore_);
    if (values->type == Type::Double) return rangesOf<double>(*values, borders, isBefore_);
    return rangesOf<std::int64_t>(*values, borders, isBefore_);
  }

  const Schema& schema_;
  std::size_t field_;
  SortOrder isBefore_;
  SharedSpace space_;
  const Workers& workers_;
  RunPass run_ = [this](const Pass& pass) { runPasses({&pass, 1}, workers_); };
  std::shared_ptr<SpilledRows> sorted_ = std::make_shared<SpilledRows>(space_, Lines::Dropped);
};

}  // namespace

std::shared_ptr<const SpilledRows> sortSpilled(std::shared_ptr<const SpilledRows> rows, const Schema& schema,
                                               std::size_t field, SortOrder isBefore,
                                               const SharedSpace& space, const Workers& workers) {
  SpilledSort sort(schema, field, isBefore, space, workers);
  sort.add(Blocks::of(std::move(rows), 0));
  return sort.sorted();
}

}  // namespace tenon
