#include "core/io/text/held_texts.hpp"

#include <algorithm>
#include <numeric>

namespace tenon {
namespace {

constexpr std::size_t kMostHeldRows = std::size_t{1} << 15U;  // Beyond these, copies would crowd the cache.
constexpr std::size_t kMostHeldCells = std::size_t{1} << 19U;
constexpr std::size_t kMostHeldBytes = std::size_t{8} << 20U;
constexpr std::size_t kPicksPerRowThatPay = 2;

}  // namespace

std::size_t HeldTexts::runLength(std::span<const Column> columns) {
  const auto isOutside = [&](const Column& column) {
    return !column.selection() || column.selection() != columns[0].selection() || !column.tableIdentity() ||
           column.encodedRowCount() != columns[0].encodedRowCount();
  };
  return std::ranges::find_if(columns, isOutside) - columns.begin();
}

Buffer<std::string_view> HeldTexts::textsOf(std::span<const Column> run) {
  const SharedValues all = textsOfTable(run);
  if (!all) return {};
  const Buffer<RowId>& rows = run[0].selection()->rows;
  Buffer<std::string_view> picked(rows.size());
  std::ranges::transform(rows, picked.begin(),
                         [texts = all->texts.data()](RowId row) { return texts[row + 1]; });
  return picked;
}

SharedValues HeldTexts::textsOfTable(std::span<const Column> run) {
  const std::size_t rowCount = run[0].encodedRowCount();
  if (rowCount > kMostHeldRows || rowCount * run.size() > kMostHeldCells) return nullptr;
  const std::scoped_lock lock(mutex_);
  std::erase_if(tables_, [](const Table& table) { return table.columns[0].expired(); });
  auto table = std::ranges::find_if(tables_, [&](const Table& known) {
    return std::ranges::equal(known.columns, run, {}, &std::weak_ptr<const void>::lock,
                              &Column::tableIdentity);
  });
  if (table == tables_.end()) {
    table = tables_.emplace(tables_.end());
    for (const Column& column : run) table->columns.push_back(column.tableIdentity());
  }
  table->pickCount += run[0].selection()->rows.size();
  if (table->pickCount > kPicksPerRowThatPay * rowCount && !std::exchange(table->isTried, true))
    table->texts = renderAll(run);
  return table->texts;
}

SharedValues HeldTexts::renderAll(std::span<const Column> run) const {
  Batch table{.rowCount = run[0].encodedRowCount() + 1};
  const auto everyRow = std::make_shared<Selection>(Buffer<RowId>(table.rowCount), true);
  std::ranges::iota(everyRow->rows, kNoRow);
  for (const Column& column : run) table.columns.push_back(column.through(everyRow));
  const Buffer<std::uint32_t> textSizes = rowSizes(table);
  if (std::reduce(textSizes.begin(), textSizes.end(), std::size_t{0}) > kMostHeldBytes) return nullptr;

  TextArena arena;
  std::vector<SharedValues> owners;
  const std::vector<Strand> strands = render_(table, arena, owners);
  const auto bytes = std::make_shared<Buffer<char>>();
  weave(strands, table.rowCount, kNoText, *bytes);
  auto texts = std::make_shared<Values>(Type::Text, table.rowCount);
  texts->owners.push_back(bytes);
  const char* at = bytes->data();
  for (std::size_t row = 0; row < table.rowCount; ++row) {
    const char* const begin = at;
    for (const Strand& strand : strands) at += strand.lead.size() + strand.texts[row].size();
    texts->texts[row] = {begin, at};
  }
  return texts;
}

}  // namespace tenon
