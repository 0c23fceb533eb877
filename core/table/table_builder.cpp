#include "core/table/table_builder.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/wording.hpp"

namespace tenon {
namespace {

// Carrying a cell or two that nobody reads costs less than the cache miss of a second record.
constexpr std::size_t kWidestHoleInRecord = 2;

auto placeOf(const Column& column) {
  return std::tuple(column.spelled()->cells.get(), column.selection().get(), column.spelled()->index);
}

// JSON cells lie in any order, so only CSV cells can share a record.
bool sharesRecord(const Column& column, const Column& next) {
  const auto [cells, selection, index] = placeOf(column);
  const auto [nextCells, nextSelection, nextIndex] = placeOf(next);
  return cells == nextCells && selection == nextSelection && cells->syntax == Syntax::Csv &&
         nextIndex <= index + 1 + kWidestHoleInRecord;
}

Values keepValues(const Column& column, TextArena& arena) {
  Values values = *column.values();
  values.owners.clear();
  for (std::string_view& text : values.texts) text = arena.copy(text);
  return values;
}

}  // namespace

TableBuilder::TableBuilder(const Schema& schema, const FieldMask& needed, std::size_t workerCount)
    : width_(schema.size()), arenas_(std::make_shared<std::vector<WorkerArena>>(workerCount)) {
  for (std::size_t c = 0; c < schema.size(); ++c) {
    if (!needed[c]) continue;
    columns_.push_back({.position = c, .type = schema[c].type, .values = Values(schema[c].type, 0)});
    columns_.back().values.owners.push_back(arenas_);
  }
}

Batch TableBuilder::keep(const Batch& batch, std::size_t worker) const {
  Batch kept{.rowCount = batch.rowCount, .columns = std::vector<Column>(width_)};
  std::vector<std::size_t> spelled;
  for (const Growing& growing : columns_) {
    const Column& column = batch.columns[growing.position];
    if (column.spelled() != nullptr)
      spelled.push_back(growing.position);
    else
      kept.columns[growing.position] = Column(keepValues(column, arena(worker)));
  }

  std::ranges::sort(spelled, {}, [&](std::size_t c) { return placeOf(batch.columns[c]); });
  for (auto begin = spelled.begin(); begin != spelled.end();) {
    auto end = begin + 1;
    while (end != spelled.end() && sharesRecord(batch.columns[end[-1]], batch.columns[*end])) ++end;
    const Column& first = batch.columns[*begin];
    const CellRange range{first.spelled()->index, batch.columns[end[-1]].spelled()->index};
    const auto cells = std::make_shared<const Cells>(
        keepCells(*first.spelled()->cells, range, first.selection().get(), arena(worker)));
    for (; begin != end; ++begin) {
      const Column& column = batch.columns[*begin];
      kept.columns[*begin] =
          Column(column.type(), {cells, column.spelled()->index - range.first, column.spelled()->verbatim});
    }
  }
  return kept;
}

void TableBuilder::adoptLayout(const Batch& kept) {
  std::vector<const Cells*> origins;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const Spelled* spelled = kept.columns[columns_[i].position].spelled();
    if (spelled == nullptr) continue;
    const Cells& from = *spelled->cells;
    const auto pack = static_cast<std::size_t>(std::ranges::find(origins, &from) - origins.begin());
    if (pack == origins.size()) {
      origins.push_back(&from);
      packs_.push_back({std::make_shared<Cells>(
          Cells{.syntax = from.syntax, .delimiter = from.delimiter, .owner = arenas_})});
    }
    packs_[pack].columns.push_back(i);
    columns_[i].spelled = {packs_[pack].cells, spelled->index};
  }
}

bool TableBuilder::fits(const Pack& pack, const Batch& kept) const {
  const Spelled* first = kept.columns[columns_[pack.columns[0]].position].spelled();
  if (first == nullptr || first->cells->syntax != pack.cells->syntax ||
      first->cells->delimiter != pack.cells->delimiter)
    return false;
  return std::ranges::all_of(pack.columns, [&](std::size_t i) {
    const Spelled* spelled = kept.columns[columns_[i].position].spelled();
    return spelled != nullptr && spelled->cells == first->cells &&
           spelled->index == columns_[i].spelled.index;
  });
}

// Batches of unlike layouts, as after a Flatten of unlike files, can only meet as values. Numbers meet as
// their spellings, which may have more digits than a double.
void TableBuilder::loosen(Growing& growing) {
  const Column column = growing.spelled.cells ? Column(growing.type, std::exchange(growing.spelled, {}))
                                              : Column(std::move(growing.values));
  growing.values = isNumber(growing.type) ? column.asText() : *column.values();
  growing.values.owners.push_back(arenas_);
}

void TableBuilder::append(const Batch& kept) {
  if (kept.rowCount == 0) return;
  if (rowCount_ + kept.rowCount >= kNoRow)
    throw Failure({.code = "too-many-rows",
                   .message = "More than " + countOf(kNoRow - 1, "row") + " would have to be held in memory.",
                   .remedy = "Filter or combine the rows first."});
  if (rowCount_ == 0) adoptLayout(kept);
  std::erase_if(packs_, [&](const Pack& pack) {
    const bool misfit = !fits(pack, kept);
    if (misfit)
      for (const std::size_t i : pack.columns) loosen(columns_[i]);
    return misfit;
  });

  for (const Pack& pack : packs_) {
    const Cells& from = *kept.columns[columns_[pack.columns[0]].position].spelled()->cells;
    pack.cells->records.append(from.records.data(), from.rowCount);
    pack.cells->rowCount += from.rowCount;
  }
  for (Growing& growing : columns_) {
    const Column& column = kept.columns[growing.position];
    if (growing.spelled.cells) {
      growing.spelled.verbatim &= column.spelled()->verbatim;
    } else {
      if (column.spelled() != nullptr && isNumber(growing.values.type)) loosen(growing);
      const SharedValues part =
          growing.values.type == growing.type ? column.values() : std::make_shared<Values>(column.asText());
      appendValues(growing.values, *part);
      growing.values.owners.append_range(part->owners);
    }
  }
  rowCount_ += kept.rowCount;
}

std::size_t TableBuilder::heldBytes() const {
  std::size_t bytes = rowCount_ * columns_.size() * sizeof(std::uint64_t);
  for (const WorkerArena& worker : *arenas_) bytes += worker.arena.heldBytes();
  return bytes;
}

Batch TableBuilder::finish() {
  Batch table{.rowCount = rowCount_, .columns = std::vector<Column>(width_)};
  for (Growing& growing : columns_) {
    if (growing.values.type != growing.type) {
      const auto cells = std::make_shared<Cells>(cellsOfTexts(growing.values.texts, arena(0)));
      cells->owner = arenas_;
      growing.spelled = {cells, 0, false};
    }
    table.columns[growing.position] = growing.spelled.cells ? Column(growing.type, std::move(growing.spelled))
                                                            : Column(std::move(growing.values));
  }
  return table;
}

}  // namespace tenon
