#include "core/io/parquet/staging.hpp"

#include <algorithm>

#include "core/base/vector_clones.hpp"
#include "core/base/wording.hpp"
#include "core/io/parquet/numbering.hpp"
#include "core/io/parquet/shredding.hpp"
#include "core/table/spelling.hpp"

namespace tenon::pq {
namespace {

// A code may have to be replaced by its value after all, and a row group's size is counted in codes.
constexpr std::size_t kLongestSharedValue = 128;

std::optional<SharedDictionary> makeDictionary(const Values& values, const Storage& storage) {
  SharedDictionary dictionary;
  if (storage.physical == Physical::Bool || appendAll(values, storage, dictionary.plain)) return std::nullopt;
  dictionary.codeOfRow.assign(values.size, kNoRow);
  Numbering<TextKey> number;
  std::size_t row = 0;
  const bool areShort = forEachPlain(dictionary.plain, plainWidth(storage), [&](std::string_view value) {
    while (values.isNull(row)) ++row;
    dictionary.codeOfRow[row++] = number(value);
    return value.size() <= kLongestSharedValue;
  });
  dictionary.hasNulls = std::ranges::contains(dictionary.codeOfRow, kNoRow);
  dictionary.entries = std::move(number.entries);
  return areShort ? std::optional(std::move(dictionary)) : std::nullopt;
}

Piece pieceOfRows(const SharedDictionary& dictionary, const std::shared_ptr<const Selection>& selection) {
  const std::size_t count = selection->rows.size();
  Piece piece{.levelCount = count, .valueCount = count, .numbers = selection, .dictionary = &dictionary};
  if (!selection->hasGaps && !dictionary.hasNulls) return piece;
  const auto present = std::make_shared<Selection>(Buffer<RowId>(count));
  piece.definitions.resize(count);
  RowId* out = present->rows.data();
  for (std::uint16_t* definition = piece.definitions.data(); const RowId row : selection->rows) {
    *out = row;
    out += * definition++ = row != kNoRow && dictionary.codeOfRow[row] != kNoRow ? 1 : 0;
  }
  piece.valueCount = out - present->rows.data();
  present->rows.resize(piece.valueCount);
  piece.numbers = present;
  return piece;
}

// Halves what waits for the row group, and finds the range while the integers are in cache.
TENON_VECTOR_CLONES bool narrow(std::span<const std::int64_t> integers, Piece& piece, RowId* __restrict out) {
  std::int64_t least = integers[0];
  std::int64_t greatest = least;
  for (const std::int64_t integer : integers) {
    least = std::min(least, integer);
    greatest = std::max(greatest, integer);
  }
  if (static_cast<std::uint64_t>(greatest) - static_cast<std::uint64_t>(least) >= kNoRow) return false;
  piece.least = least;
  piece.greatest = greatest;
  for (const std::int64_t integer : integers) *out++ = static_cast<RowId>(integer - least);
  return true;
}

Piece pieceOfValues(const Values& values, const Storage& storage) {
  Piece piece{.levelCount = values.size, .valueCount = values.size};
  const bool isInteger =
      values.type == Type::Int && storage.physical == Physical::Int64 && storage.logical == Logical::None;
  if (isInteger && values.states.empty()) {
    const auto numbers = std::make_shared<Selection>(Buffer<RowId>(values.size));
    if (narrow(values.ints, piece, numbers->rows.data())) piece.numbers = numbers;
    if (piece.numbers) return piece;
  }
  if (const auto row = appendAll(values, storage, piece.plain))
    throw Unwritable(*row, spellValue(values, *row), describeStorage(storage));
  if (!values.states.empty()) {
    piece.definitions.resize(values.size);
    std::ranges::transform(values.states, piece.definitions.begin(),
                           [](CellState state) { return state == CellState::Present; });
    piece.valueCount = std::ranges::count(values.states, CellState::Present);
  }
  return piece;
}

}  // namespace

const SharedDictionary* Stager::dictionaryOf(const Column& column, std::size_t leaf) {
  const SharedValues values = column.selection() ? column.dictionary() : nullptr;
  if (!values) return nullptr;
  const std::scoped_lock lock(mutex_);
  const auto [entry, isNew] = dictionaries_.try_emplace({leaf, values});
  if (isNew) entry->second = makeDictionary(*values, layout_.leaves[leaf].storage);
  return entry->second ? &*entry->second : nullptr;
}

Piece Stager::stageLeaf(const Column& column, std::size_t leaf) {
  if (const SharedDictionary* dictionary = dictionaryOf(column, leaf))
    return pieceOfRows(*dictionary, column.selection());
  return pieceOfValues(*column.values(), layout_.leaves[leaf].storage);
}

std::vector<Piece> Stager::stage(const Batch& batch) {
  std::vector<Piece> pieces(layout_.leaves.size());
  for (std::size_t c = 0; c < layout_.columns.size(); ++c) {
    const Shape& shape = layout_.columns[c];
    const Column& column = batch.columns[c];
    try {
      if (shape.kind == Shape::Kind::Leaf)
        pieces[shape.firstLeaf] = stageLeaf(column, shape.firstLeaf);
      else
        shred(*column.values(), shape, layout_, pieces);
    } catch (const Unwritable& fault) {
      throw Failure({.code = "unwritable-value",
                     .message = "In " + quote(shape.name) + ", " + quote(fault.value) +
                                " cannot be written as " + fault.wanted + ".",
                     .remedy = "Correct the value, or give the field another type in 'columns'.",
                     .data = column.isHeld() ? std::nullopt : batch.locate(fault.row)});
    }
  }
  return pieces;
}

}  // namespace tenon::pq
