#include "core/table/batch.hpp"

#include <algorithm>
#include <numeric>

namespace tenon {
namespace {

// Composes one selection with those that a batch's columns already have, once for each distinct one.
class SelectionComposer {
 public:
  explicit SelectionComposer(std::shared_ptr<const Selection> outer) : outer_(std::move(outer)) {}

  std::shared_ptr<const Selection> after(const std::shared_ptr<const Selection>& inner) {
    if (!inner) return outer_;
    for (const auto& [known, composed] : composed_)
      if (known == inner.get()) return composed;
    auto composed =
        std::make_shared<Selection>(Buffer<RowId>(outer_->rows.size()), outer_->hasGaps || inner->hasGaps);
    std::ranges::transform(outer_->rows, composed->rows.begin(), [rows = inner->rows.data()](RowId row) {
      return row == kNoRow ? kNoRow : rows[row];
    });
    return composed_.emplace_back(inner.get(), std::move(composed)).second;
  }

 private:
  std::shared_ptr<const Selection> outer_;
  std::vector<std::pair<const Selection*, std::shared_ptr<const Selection>>> composed_;
};

}  // namespace

std::optional<Location> Batch::locate(std::size_t row) const {
  const RowId source = originRows ? originRows->rows[row] : static_cast<RowId>(row);
  if (!origin || source == kNoRow) return std::nullopt;
  return origin->locate(source);
}

Batch select(const Batch& batch, const std::shared_ptr<const Selection>& selection) {
  SelectionComposer composer(selection);
  Batch chosen{.rowCount = selection->rows.size(), .origin = batch.origin};
  chosen.columns.reserve(batch.columns.size());
  for (const Column& column : batch.columns)
    chosen.columns.push_back(column.isAbsent() ? column : column.through(composer.after(column.selection())));
  if (batch.origin) chosen.originRows = composer.after(batch.originRows);
  return chosen;
}

Batch slice(const Batch& batch, std::size_t begin, std::size_t end) {
  if (begin == 0 && end == batch.rowCount) return batch;
  auto selection = std::make_shared<Selection>(Buffer<RowId>(end - begin));
  std::ranges::iota(selection->rows, static_cast<RowId>(begin));
  return select(batch, selection);
}

Buffer<std::uint32_t> rowSizes(const Batch& batch) {
  Buffer<std::uint32_t> sizes(batch.rowCount, 0);
  const auto add = [out = sizes.data()](const Buffer<std::string_view>& texts) {
    for (std::size_t row = 0; row < texts.size(); ++row)
      out[row] += static_cast<std::uint32_t>(texts[row].size());
  };
  for (std::size_t c = 0; c < batch.columns.size(); ++c) {
    const Column& column = batch.columns[c];
    if (column.isAbsent() || !holdsTexts(column.type())) continue;
    if (const Spelled* first = column.spelled()) {
      while (c + 1 < batch.columns.size() && continuesRun(batch.columns[c], batch.columns[c + 1])) ++c;
      add(cellTexts(*first->cells, {first->index, batch.columns[c].spelled()->index},
                    column.selection().get()));
    } else {
      add(column.values()->texts);
    }
  }
  return sizes;
}

std::size_t widestRow(const Batch& batch) {
  std::uint32_t widest = 0;
  for (const std::uint32_t size : rowSizes(batch)) widest = std::max(widest, size);
  return widest;
}

bool continuesRun(const Column& column, const Column& next) {
  const Spelled* a = column.spelled();
  const Spelled* b = next.spelled();
  return a != nullptr && b != nullptr && a->cells == b->cells && b->index == a->index + 1 &&
         column.selection() == next.selection();
}

}  // namespace tenon
