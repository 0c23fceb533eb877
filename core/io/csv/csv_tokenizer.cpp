#include "core/io/csv/csv_tokenizer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/csv/csv_tokenizer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/io/text/bit_positions.hpp"

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Bit i describes byte i of a 64-byte block.
struct BlockBits {
  std::uint64_t delimiters = 0;
  std::uint64_t breaks = 0;
  std::uint64_t quotes = 0;
};

HWY_INLINE BlockBits classifyBlock(const char* block, char delimiter) {
  const hn::CappedTag<std::uint8_t, 64> d;
  BlockBits bits;
  HWY_UNROLL(4)
  for (std::size_t at = 0; at < 64; at += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(block + at));
    bits.delimiters |= hn::BitsFromMask(d, hn::Eq(bytes, hn::Set(d, static_cast<std::uint8_t>(delimiter))))
                       << at;
    bits.breaks |=
        hn::BitsFromMask(d, hn::Or(hn::Eq(bytes, hn::Set(d, '\n')), hn::Eq(bytes, hn::Set(d, '\r')))) << at;
    bits.quotes |= hn::BitsFromMask(d, hn::Eq(bytes, hn::Set(d, '"'))) << at;
  }
  return bits;
}

// Bit i of the result is the parity of bits 0 to i.
HWY_INLINE std::uint64_t runningParity(std::uint64_t bits) {
  HWY_UNROLL(6)
  for (unsigned shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

// Marks the byte after each separator outside quotes. Returns the number of line-break bytes among those, or
// -1 if a quote is anywhere but around a cell or doubled inside one.
std::ptrdiff_t markSeparators(Cells& cells, std::size_t begin, std::size_t end, bool* spansLines) {
  const char* text = cells.text.data();
  const char delimiter = cells.delimiter;
  std::uint32_t* out = cells.marks.data();
  *out++ = static_cast<std::uint32_t>(begin);

  std::size_t breakCount = 0;
  std::uint64_t stray = 0;
  std::uint64_t anyQuotes = 0;
  std::uint64_t quotedBreaks = 0;
  // What the last byte of the block before was.
  std::uint64_t wasInside = 0;
  std::uint64_t wasClosing = 0;
  std::uint64_t wasSeparator = 1;
  for (std::size_t at = begin; at < end; at += 64) {
    BlockBits bits = classifyBlock(text + at, delimiter);
    std::uint64_t separators = bits.delimiters | bits.breaks;
    anyQuotes |= bits.quotes;
    if (anyQuotes != 0) {
      const std::uint64_t inside = runningParity(bits.quotes) ^ (0 - wasInside);
      separators &= ~inside;
      quotedBreaks |= bits.breaks & inside;
      const std::uint64_t opening = bits.quotes & inside;
      const std::uint64_t closing = bits.quotes & ~inside;
      const std::uint64_t afterClosing = (closing << 1U) | wasClosing;
      stray |= opening & ~((separators << 1U) | wasSeparator | afterClosing);
      stray |= afterClosing & ~(separators | opening);
      wasInside = inside >> 63U;
      wasClosing = closing >> 63U;
    }
    wasSeparator = separators >> 63U;
    breakCount += hwy::PopCount(bits.breaks & separators);
    out = writePositions(out, separators, static_cast<std::uint32_t>(at + 1));
  }
  cells.marks.resize(static_cast<std::size_t>(out - cells.marks.data()));
  if (spansLines != nullptr) *spansLines = quotedBreaks != 0;

  return stray != 0 || wasInside != 0 ? -1 : static_cast<std::ptrdiff_t>(breakCount);
}

// Null unless each pair of quotes is around a whole cell that has no separator or quote in it.
char* dropQuotes(std::string_view text, char delimiter, char* out) {
  const hn::CappedTag<std::uint8_t, 64> d;
  std::uint64_t wasInside = 0;
  std::uint64_t wasClosing = 0;
  std::uint64_t wasSeparator = 1;
  for (std::size_t at = 0; at < text.size(); at += 64) {
    const std::uint64_t own = text.size() - at < 64 ? (std::uint64_t{1} << (text.size() - at)) - 1 : ~0ULL;
    const BlockBits bits = classifyBlock(text.data() + at, delimiter);
    const std::uint64_t separators = bits.delimiters | bits.breaks;
    const std::uint64_t inside = runningParity(bits.quotes) ^ (0 - wasInside);
    const std::uint64_t closing = bits.quotes & ~inside;
    const std::uint64_t needed = (separators & inside) |
                                 (bits.quotes & inside & ~((separators << 1U) | wasSeparator)) |
                                 (((closing << 1U) | wasClosing) & ~separators);
    if ((needed & own) != 0) return nullptr;
    wasInside = inside >> 63U;
    wasClosing = closing >> 63U;
    wasSeparator = separators >> 63U;
    HWY_UNROLL(4)
    for (std::size_t part = 0; part < 64; part += hn::Lanes(d)) {
      const std::uint64_t kept = (own & ~bits.quotes) >> part;
      const auto keeps = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&kept));
      const auto bytes = hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(text.data() + at + part));
      hn::StoreU(hn::Compress(bytes, keeps), d, reinterpret_cast<std::uint8_t*>(out));
      out += hn::CountTrue(d, keeps);
    }
  }
  return out;
}

}  // namespace
}  // namespace tenon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tenon {

HWY_EXPORT(markSeparators);
HWY_EXPORT(dropQuotes);

bool tokenizeWithoutQuotes(Cells& cells, std::string_view text, std::size_t columnCount) {
  cells.text.resize(text.size());
  const char* end = HWY_DYNAMIC_DISPATCH(dropQuotes)(text, cells.delimiter, cells.text.data());
  if (end == nullptr) return false;
  cells.text.resize(end - cells.text.data());
  return tokenizeCsv(cells, 0, cells.text.size(), columnCount);
}

bool tokenizeCsv(Cells& cells, std::size_t begin, std::size_t end, std::size_t columnCount,
                 bool* spansLines) {
  cells.text.reserve(end + 1);
  std::memset(cells.text.data() + end, 0, 64);
  cells.marks.resize(end - begin + 1);
  const std::ptrdiff_t breakCount = HWY_DYNAMIC_DISPATCH(markSeparators)(cells, begin, end, spansLines);

  // Under CRLF each row has one more mark, for the empty cell between the two bytes.
  const char* text = cells.text.data();
  const bool isCrlf = std::string_view(text + begin, end - begin).ends_with("\r\n");
  const std::size_t stride = cells.stride = columnCount + (isCrlf ? 1 : 0);
  cells.rowCount = (cells.marks.size() - 1) / stride;
  if (cells.rowCount * stride + 1 != cells.marks.size() ||
      std::cmp_not_equal(breakCount, cells.rowCount * (isCrlf ? 2 : 1)))
    return false;

  // There are just enough breaks for one per row, so if each row ends in one, none has one inside.
  bool isRegular = true;
  for (const std::uint32_t* row = cells.marks.data(); row + stride < cells.marks.end(); row += stride) {
    const std::uint32_t next = row[stride];
    isRegular &= text[next - 1] != cells.delimiter && next - row[0] > stride;
    if (isCrlf) isRegular &= text[next - 2] == '\r' && text[next - 1] == '\n';
  }
  return isRegular;
}

}  // namespace tenon
#endif
