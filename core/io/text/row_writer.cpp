#include "core/io/text/row_writer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/vector_clones.hpp"
#include "core/io/text/byte_scan.hpp"
#include "core/table/number_parsing.hpp"
#include "core/table/spelling.hpp"

namespace tenon {
namespace {

// The core that last wrote the buffer to a file may still have it in its cache, and stores would wait for
// that.
constexpr std::size_t kWriteAhead = 2048;

struct Shuttle {
  const std::string_view* texts;
  std::string_view after;
};

// Each text is copied in `kSteps` moves whatever its length, or with 0, in as many as it needs. If each is
// followed by one byte and the number of shuttles is known, all is held in registers.
template <std::size_t kSteps, bool kHasByteAfter, class Shuttles>
void weaveRows(const Shuttles shuttles, std::size_t rowCount, char* at) {
  for (std::size_t row = 0; row < rowCount; ++row) {
    __builtin_prefetch(at + kWriteAhead, 1);
#pragma GCC unroll 4
    for (const Shuttle& shuttle : shuttles) {
      const std::string_view text = shuttle.texts[row];
      for (std::size_t step = 0; step < kSteps; ++step)
        copyStep(at + step * kCopyStep, text.data() + step * kCopyStep);
      at = kSteps == 0 ? copyPadded(at, text) : at + text.size();
      if constexpr (kHasByteAfter)
        *at++ = shuttle.after[0];
      else
        at = copyPadded(at, shuttle.after);
    }
  }
}

template <std::size_t kSteps>
void weaveInSteps(std::span<const Shuttle> all, std::size_t rowCount, char* at) {
  if (std::ranges::any_of(all, [](const Shuttle& one) { return one.after.size() != 1; }))
    weaveRows<kSteps, false>(all, rowCount, at);
  else if (all.size() == 1)
    weaveRows<kSteps, true>(std::array{all[0]}, rowCount, at);
  else if (all.size() == 2)
    weaveRows<kSteps, true>(std::array{all[0], all[1]}, rowCount, at);
  else
    weaveRows<kSteps, true>(all, rowCount, at);
}

TENON_VECTOR_CLONES void weaveAny(std::span<const Shuttle> all, std::size_t rowCount, std::size_t sizeBits,
                                  char* at) {
  if (sizeBits < kCopyStep)
    weaveInSteps<1>(all, rowCount, at);
  else if (sizeBits < 2 * kCopyStep)
    weaveInSteps<2>(all, rowCount, at);
  else
    weaveInSteps<0>(all, rowCount, at);
}

struct TextSizes {
  std::size_t total = 0;
  std::size_t allBits = 0;  // Bounds the longest to within a factor of two.
};

TENON_VECTOR_CLONES TextSizes measure(std::span<const std::string_view> texts) {
  TextSizes sizes;
  for (const std::string_view& text : texts) {
    sizes.total += text.size();
    sizes.allBits |= text.size();
  }
  return sizes;
}

std::string_view doubleText(double value, std::string_view null, char*& out) {
  if (std::isnan(value)) return null;
  char* begin = std::exchange(out, spellDouble(out, value));
  return {begin, out};
}

// `.5` is no JSON, and the JSON `1e5` would be read back from CSV as a code.
bool isValidNumber(std::string_view text, Syntax syntax) {
  if (plainNumberKind(text) != kEmptyCell) return true;
  return (syntax == Syntax::Csv || text[text[0] == '-' ? 1 : 0] != '.') && classifyCell(text) != kTextCell;
}

Buffer<std::string_view> spelledNumberTexts(const Column& column, std::string_view null, TextArena& arena,
                                            Syntax syntax) {
  const Spelled& spelled = *column.spelled();
  auto texts = cellTexts(*spelled.cells, {spelled.index, spelled.index}, column.selection().get());
  for (std::string_view& text : texts) {
    text = withoutQuotes(text);
    if (isNullAmongNumbers(text)) {
      text = null;
    } else if (column.type() == Type::Double && !isValidNumber(text, syntax)) {
      char* out = arena.allocate(kLongestNumber);
      text = doubleText(parseCheckedDouble(text), null, out);
    }
  }
  return texts;
}

}  // namespace

void weave(std::span<const Strand> strands, std::size_t rowCount, std::string_view ending,
           Buffer<char>& out) {
  if (strands.empty()) {
    for (std::size_t row = 0; row < rowCount; ++row) out.append(ending.data(), ending.size());
    return;
  }
  // A line's first lead goes with the ending of the line before, so there is one too many, which is dropped.
  const std::string_view start = strands[0].lead;
  TextArena arena;
  Buffer<Shuttle> shuttles;
  std::size_t total = start.size();
  std::size_t sizeBits = 0;
  for (const Strand& strand : strands) {
    const TextSizes sizes = measure(strand.texts);
    const std::string_view after =
        &strand == &strands.back() ? arena.copy(std::string(ending).append(start)) : (&strand + 1)->lead;
    total += sizes.total + rowCount * after.size();
    sizeBits |= sizes.allBits;
    shuttles.append({strand.texts.data(), after});
  }
  weaveAny(shuttles, rowCount, sizeBits, copyPadded(out.extend(total), start));
  out.resize(out.size() - start.size());
}

Buffer<std::string_view> scalarTexts(const Column& column, std::string_view null, TextArena& arena,
                                     Syntax syntax) {
  if (column.spelled() != nullptr && isNumber(column.type()))
    return spelledNumberTexts(column, null, arena, syntax);

  const SharedValues values = column.values();
  Buffer<std::string_view> texts(values->size);
  const std::array bools{arena.copy("false"), arena.copy("true")};
  char* out = isNumber(values->type) ? arena.allocate(values->size * kLongestNumber) : nullptr;
  for (std::size_t row = 0; row < values->size; ++row) {
    if (values->isNull(row)) {
      texts[row] = null;
    } else if (values->type == Type::Bool) {
      texts[row] = bools[static_cast<std::size_t>(values->ints[row])];
    } else if (values->type == Type::Double) {
      texts[row] = doubleText(values->doubles[row], null, out);
    } else {
      char* begin = std::exchange(out, spellInt(out, values->ints[row]));
      texts[row] = {begin, out};
    }
  }
  return texts;
}

}  // namespace tenon
