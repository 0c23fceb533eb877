#include "core/table/cells.hpp"

#include <algorithm>

#include "core/table/number_parsing.hpp"
#include "core/table/short_numbers.hpp"

namespace tenon {
namespace {

// A record is its marks, then its text. Marks count from the record's start and take one byte each if the
// record is short. A long record starts with a zero, which no first mark can be, and has four-byte marks.
constexpr std::size_t kLongestShortRecord = 255;

// How many rows ahead a random walk over kept rows asks for memory.
constexpr std::size_t kLookAhead = 16;
constexpr std::size_t kRowsThatFitInCache = 1U << 15U;

std::uint32_t recordMark(const char* record, std::size_t index) {
  if (record[0] != 0) [[likely]]
    return static_cast<unsigned char>(record[index]);
  std::uint32_t mark = 0;
  std::memcpy(&mark, record + 1 + index * sizeof mark, sizeof mark);
  return mark;
}

// Calls visit(i, text, mark) for each selected row, where mark(c) is an offset into text, and gap(i) for
// gaps.
template <class Visit, class Gap>
void forEachRow(const Cells& cells, const Selection* selection, Visit visit, Gap gap) {
  const auto walk = [&](auto visitRow) {
    if (selection == nullptr) {
      for (std::size_t i = 0, count = cells.rowCount; i < count; ++i) visitRow(i, i);
      return;
    }
    const RowId* rows = selection->rows.data();
    for (std::size_t i = 0, count = selection->rows.size(); i < count; ++i) {
      if (rows[i] == kNoRow)
        gap(i);
      else
        visitRow(i, rows[i]);
    }
  };
  if (cells.records.empty()) {
    walk([=, text = cells.text.data(), marks = cells.marks.data(), stride = cells.stride](std::size_t i,
                                                                                          std::size_t row) {
      visit(i, text, [rowMarks = marks + row * stride](std::size_t c) { return rowMarks[c]; });
    });
    return;
  }
  if (selection == nullptr || cells.rowCount <= kRowsThatFitInCache) {
    walk([=, records = cells.records.data()](std::size_t i, std::size_t row) {
      visit(i, records[row], [record = records[row]](std::size_t c) { return recordMark(record, c); });
    });
    return;
  }
  walk([&, records = cells.records.data()](std::size_t i, std::size_t row) {
    if (i + 2 * kLookAhead < selection->rows.size()) {
      if (const RowId far = selection->rows[i + 2 * kLookAhead]; far != kNoRow)
        __builtin_prefetch(records + far);
      if (const RowId near = selection->rows[i + kLookAhead]; near != kNoRow) {
        __builtin_prefetch(records[near]);
        __builtin_prefetch(records[near] + 63);
      }
    }
    visit(i, records[row], [record = records[row]](std::size_t c) { return recordMark(record, c); });
  });
}

std::string_view withoutDoubledQuotes(std::string_view text, TextArena& arena) {
  char* const begin = arena.allocate(text.size());
  char* out = begin;
  for (std::size_t i = 0; i < text.size(); i += text[i] == '"' ? 2 : 1) *out++ = text[i];
  return {begin, out};
}

void decodeTexts(const Cells& cells, Values& values) {
  TextArena* arena = nullptr;
  const bool isCsv = cells.syntax == Syntax::Csv;
  for (std::size_t row = 0; row < values.size; ++row) {
    std::string_view& text = values.texts[row];
    if (text.empty()) {
      values.setNull(row);
    } else if (text[0] == '"') {
      text = withoutQuotes(text);
      if (isCsv && text.empty()) {
        values.setNull(row);
      } else if (isCsv && text.contains('"')) {
        if (arena == nullptr) arena = &values.addArena();
        text = withoutDoubledQuotes(text, *arena);
      }
    }
  }
}

// `texts` are those of `rows`, or of all rows if that is null.
template <class T, class Parse>
void decodeScalars(const Buffer<std::string_view>& texts, const RowId* rows, Values& values, T* out,
                   Parse parse) {
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::size_t row = rows != nullptr ? rows[i] : i;
    const std::string_view text = withoutQuotes(texts[i]);
    if (isNullAmongNumbers(text)) [[unlikely]]
      values.setNull(row);
    else
      out[row] = parse(text);
  }
}

template <class T, class Parse>
void decodeNumbers(const Cells& cells, std::size_t index, const Selection* selection, Values& values,
                   Parse parse) {
  constexpr bool kIsDouble = std::is_same_v<T, double>;
  CellWords words{Buffer<std::uint32_t>(values.size), Buffer<std::uint64_t>(values.size),
                  Buffer<std::uint64_t>(kIsDouble ? values.size : 0)};
  forEachRow(
      cells, selection,
      [index, sizes = words.sizes.data(), first = words.first.data(), second = words.second.data()](
          std::size_t i, const char* text, auto mark) {
        const std::uint32_t begin = mark(index);
        sizes[i] = mark(index + 1) - 1 - begin;
        first[i] = digits::load(text + begin);
        if (kIsDouble) second[i] = digits::load(text + begin + 8);
      },
      [&](std::size_t i) { words.sizes[i] = 0; });

  const Buffer<RowId> others = parseShortNumbers(words, cellsOf<T>(values));
  if (others.empty()) return;
  Selection sources{others, true};
  if (selection != nullptr)
    for (RowId& row : sources.rows) row = selection->rows[row];
  decodeScalars(cellTexts(cells, {index, index}, &sources), others.data(), values, cellsOf<T>(values), parse);
}

}  // namespace

Buffer<std::string_view> cellTexts(const Cells& cells, CellRange range, const Selection* selection,
                                   std::string_view gap) {
  Buffer<std::string_view> texts(selection != nullptr ? selection->rows.size() : cells.rowCount);
  std::string_view* out = texts.data();
  forEachRow(
      cells, selection,
      [out, range](std::size_t i, const char* text, auto mark) {
        const std::uint32_t begin = mark(range.first);
        out[i] = {text + begin, mark(range.last + 1) - 1 - begin};
      },
      [out, gap](std::size_t i) { out[i] = gap; });
  return texts;
}

Cells keepCells(const Cells& cells, CellRange range, const Selection* selection, TextArena& arena) {
  const std::size_t markCount = range.last - range.first + 2;
  Cells kept{.syntax = cells.syntax,
             .delimiter = cells.delimiter,

             .rowCount = selection != nullptr ? selection->rows.size() : cells.rowCount,
             .stride = markCount};
  kept.records.resize(kept.rowCount);

  const auto keep = [&, records = kept.records.data(), first = range.first](std::size_t i, const char* text,
                                                                            auto mark) {
    const std::uint32_t begin = mark(first);
    const std::size_t size = mark(first + markCount - 1) - 1 - begin;
    const bool isShort = markCount + size < kLongestShortRecord;
    const std::size_t header = isShort ? markCount : 1 + markCount * sizeof(std::uint32_t);
    char* record = arena.allocate(header + size);
    const auto shift = static_cast<std::uint32_t>(header) - begin;
    if (isShort) [[likely]] {
      for (std::size_t c = 0; c < markCount; ++c) record[c] = static_cast<char>(mark(first + c) + shift);
    } else {
      record[0] = 0;
      for (std::size_t c = 0; c < markCount; ++c) {
        const std::uint32_t moved = mark(first + c) + shift;
        std::memcpy(record + 1 + c * sizeof moved, &moved, sizeof moved);
      }
    }
    copyPadded(record + header, {text + begin, size});
    records[i] = record;
  };
  Buffer<char> emptyCells;
  forEachRow(cells, selection, keep, [&](std::size_t i) {
    if (emptyCells.empty()) emptyCells.assign(markCount, cells.delimiter);
    keep(i, emptyCells.data(), [&](std::size_t c) { return static_cast<std::uint32_t>(c - range.first); });
  });
  return kept;
}

Cells cellsOfTexts(std::span<const std::string_view> texts, TextArena& arena) {
  Cells all{.rowCount = texts.size()};
  Cells one{.rowCount = 1, .stride = 1};
  for (const std::string_view text : texts) {
    one.text.resize(text.size() + 1);
    copyPadded(one.text.data(), text);
    one.marks = {0, static_cast<std::uint32_t>(one.text.size())};
    all.records.append(keepCells(one, {}, nullptr, arena).records[0]);
  }
  return all;
}

Values decodeCells(const std::shared_ptr<const Cells>& cells, std::size_t index, const Selection* selection,
                   Type type) {
  const std::size_t size = selection != nullptr ? selection->rows.size() : cells->rowCount;
  Values values(type, holdsTexts(type) ? 0 : size);
  if (holdsTexts(type)) {
    values.size = size;
    values.texts = cellTexts(*cells, {index, index}, selection);
    values.owners.push_back(cells);
    decodeTexts(*cells, values);
  } else if (type == Type::Int) {
    decodeNumbers<std::int64_t>(*cells, index, selection, values,
                                [](std::string_view text) { return parseCheckedInt(text); });
  } else if (type == Type::Double) {
    decodeNumbers<double>(*cells, index, selection, values,
                          [](std::string_view text) { return parseCheckedDouble(text); });
  } else if (type == Type::Bool) {
    decodeScalars(cellTexts(*cells, {index, index}, selection), nullptr, values, values.ints.data(),
                  [](std::string_view text) { return text[0] == 't' || text[0] == 'T' ? 1 : 0; });
  }
  return values;
}

}  // namespace tenon
