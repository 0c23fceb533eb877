#include "core/io/csv/csv_redelimit.hpp"

#include <algorithm>
#include <bit>

#include "core/table/text_arena.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/csv/csv_redelimit.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/io/text/block_bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {
namespace {

// Where no cell has or needs quotes, the marks can stay. Zeros follow the text.
bool swapInPlace(Cells& cells, char delimiter) {
  const BlockBytes d;
  auto* const begin = reinterpret_cast<std::uint8_t*>(cells.text.data()) + cells.marks[0];
  const auto* const end = begin + (cells.marks.end()[-1] - cells.marks[0]);
  const char old = cells.delimiter;
  const char awkward = delimiter == old ? '"' : delimiter;
  for (const std::uint8_t* at = begin; at < end; at += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(d, at);
    if (!hn::AllFalse(d, hn::Or(isByte(bytes, '"'), isByte(bytes, awkward)))) return false;
  }
  for (std::uint8_t* at = begin; at < end && delimiter != old; at += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(d, at);
    hn::StoreU(hn::IfThenElse(isByte(bytes, old), hn::Set(d, static_cast<std::uint8_t>(delimiter)), bytes), d,
               at);
  }
  return true;
}

// Copies a cell's text, and says whether it can stand without quotes.
HWY_INLINE bool copyBare(char* out, const char* text, std::size_t size, char delimiter) {
  const hn::CappedTag<std::uint8_t, 32> d;
  const auto copyVector = [&](std::size_t at) HWY_ATTR {
    const auto bytes = hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(text + at));
    hn::StoreU(bytes, d, reinterpret_cast<std::uint8_t*>(out + at));
    // No two of these share their last four bits, so one lookup tells all three.
    const auto table = hn::Dup128VecFromValues(d, 1, 0, '"', 0, 0, 0, 0, 0, 0, 0, '\n', 0, 0, '\r', 0, 0);
    const auto isQuoteOrBreak = hn::Eq(hn::TableLookupBytes(table, hn::And(bytes, hn::Set(d, 15))), bytes);
    return static_cast<std::size_t>(
        std::countr_zero(hn::BitsFromMask(d, hn::Or(isQuoteOrBreak, isByte(bytes, delimiter)))));
  };
  std::size_t at = 0;
  if (size > hn::Lanes(d)) [[unlikely]]
    for (; size - at > hn::Lanes(d); at += hn::Lanes(d))
      if (copyVector(at) < hn::Lanes(d)) return false;
  return copyVector(at) >= size - at;
}

void rewriteCells(Cells& cells, char delimiter, std::size_t columnCount) {
  if (swapInPlace(cells, delimiter)) return;
  Buffer<char> written(cells.marks.end()[-1] + 2 * cells.marks.size());
  const char* const text = cells.text.data();
  char* const start = written.data();
  char* out = start;
  std::uint32_t* moved = cells.marks.data();  // It never overtakes the marks that are still to be read.
  const std::uint32_t* mark = moved;
  for (std::size_t row = cells.rowCount, stride = cells.stride; row > 0; --row, mark += stride) {
    const char* const rowStart = out;
    for (std::size_t c = 0, next = mark[0]; c < columnCount; ++c) {
      const std::size_t quotes = text[next] == '"' ? 1 : 0;
      const std::size_t begin = std::exchange(next, mark[c + 1]) + quotes;
      const char* const cell = text + begin;
      const std::size_t size = next - 1 - quotes - begin;
      *moved++ = static_cast<std::uint32_t>(out - start);
      if (copyBare(out, cell, size, delimiter)) [[likely]] {
        out += size;
      } else {
        *out = '"';
        out = copyPadded(out + 1, {cell, size});
        *out++ = '"';
      }
      *out++ = delimiter;
    }
    if (out == rowStart + columnCount) [[unlikely]] {  // Readers skip a line with nothing but separators.
      out = std::fill_n(std::fill_n(out - columnCount, 2, '"'), columnCount, delimiter);
      for (std::uint32_t* later = moved - columnCount + 1; later != moved; ++later) *later += 2;
    }
    out[-1] = '\n';
  }
  *moved++ = static_cast<std::uint32_t>(out - start);
  cells.marks.resize(static_cast<std::size_t>(moved - cells.marks.data()));
  written.resize(static_cast<std::size_t>(out - start));
  std::memset(out, 0, 64);
  cells.text = std::move(written);
  cells.stride = columnCount;
}

}  // namespace
}  // namespace tenon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tenon {

HWY_EXPORT(rewriteCells);

void redelimit(Cells& cells, char delimiter, std::size_t columnCount) {
  HWY_DYNAMIC_DISPATCH(rewriteCells)(cells, delimiter, columnCount);
  cells.delimiter = delimiter;
}

}  // namespace tenon
#endif
