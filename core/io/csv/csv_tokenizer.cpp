#include "core/io/csv/csv_tokenizer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/csv/csv_tokenizer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/io/text/block_bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace tenon::HWY_NAMESPACE {
namespace {

// Follows the quotes from one block to the next.
class QuoteTracker {
 public:
  struct Block {
    std::uint64_t inside = 0;
    std::uint64_t doubled = 0;  ///< The second quote of each pair within a cell.
    std::uint64_t stray = 0;    ///< A quote that opens in mid-cell, or text after one that closes.
  };

  HWY_INLINE Block next(std::uint64_t quotes, std::uint64_t separators) {
    const std::uint64_t inside = insideQuotes(quotes, wasInside_);
    separators &= ~inside;
    const std::uint64_t opening = quotes & inside;
    const std::uint64_t closing = quotes & ~inside;
    const std::uint64_t afterClosing = (closing << 1U) | wasClosing_;
    const std::uint64_t starts = (separators << 1U) | wasSeparator_;
    wasInside_ = inside >> 63U;
    wasClosing_ = closing >> 63U;
    pass(separators);
    return {inside, opening & afterClosing,
            (opening & ~(starts | afterClosing)) | (afterClosing & ~(separators | opening))};
  }
  /// The same for a block before the first quote.
  HWY_INLINE void pass(std::uint64_t separators) { wasSeparator_ = separators >> 63U; }
  HWY_INLINE bool isInside() const { return wasInside_ != 0; }

 private:
  // What the last byte of the block before was.
  std::uint64_t wasInside_ = 0;
  std::uint64_t wasClosing_ = 0;
  std::uint64_t wasSeparator_ = 1;
};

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
  QuoteTracker tracker;
  for (std::size_t at = begin; at < end; at += 64) {
    const std::uint64_t breaks = breakBits(text + at);
    const std::uint64_t quotes = bitsOf(text + at, '"');
    std::uint64_t separators = bitsOf(text + at, delimiter) | breaks;
    anyQuotes |= quotes;
    if (anyQuotes == 0) {
      tracker.pass(separators);
    } else {
      const QuoteTracker::Block block = tracker.next(quotes, separators);
      separators &= ~block.inside;
      quotedBreaks |= breaks & block.inside;
      stray |= block.stray;
    }
    breakCount += hwy::PopCount(breaks & separators);
    out = writePositions(out, separators, static_cast<std::uint32_t>(at + 1));
  }
  cells.marks.resize(static_cast<std::size_t>(out - cells.marks.data()));
  if (spansLines != nullptr) *spansLines = quotedBreaks != 0;

  return stray != 0 || tracker.isInside() ? -1 : static_cast<std::ptrdiff_t>(breakCount);
}

// Null unless each pair of quotes is around a whole cell that has no separator or quote in it.
char* dropQuotes(std::string_view text, char delimiter, char* begin) {
  auto* out = reinterpret_cast<std::uint8_t*>(begin);
  QuoteTracker tracker;
  for (std::size_t at = 0; at < text.size(); at += 64) {
    const char* const bytes = text.data() + at;
    const std::uint64_t own = firstBits(text.size() - at);
    const std::uint64_t quotes = bitsOf(bytes, '"');
    const std::uint64_t separators = bitsOf(bytes, delimiter) | breakBits(bytes);
    const QuoteTracker::Block block = tracker.next(quotes, separators);
    if ((((separators & block.inside) | block.doubled | block.stray) & own) != 0) return nullptr;
    out = writeChosen(out, own & ~quotes, [bytes](std::size_t part) HWY_ATTR {
      return hn::LoadU(BlockBytes(), reinterpret_cast<const std::uint8_t*>(bytes + part));
    });
  }
  return reinterpret_cast<char*>(out);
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
