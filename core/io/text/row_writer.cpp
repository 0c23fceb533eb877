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

struct Shuttle {
  const std::string_view* texts;
  std::string_view lead;
  bool isWide;  // The same for every row, so that the copy's branch is never mispredicted.
};

// Leads of at most a byte are held in registers, as is all else if the number of shuttles is known.
template <bool kHasShortLeads, class Shuttles>
void weaveRows(const Shuttles shuttles, std::size_t rowCount, std::string_view ending, char* at) {
  const auto copyLead = [&](std::string_view lead) {
    if constexpr (kHasShortLeads) {
      *at = *lead.data();
      at += lead.size();
    } else {
      at = copyPadded(at, lead);
    }
  };
  for (std::size_t row = 0; row < rowCount; ++row) {
#pragma GCC unroll 4
    for (const Shuttle& shuttle : shuttles) {
      const std::string_view text = shuttle.texts[row];
      copyLead(shuttle.lead);
      copyStep(at, text.data());
      if (shuttle.isWide)
        copyPadded(at + kCopyStep, {text.data() + kCopyStep, std::max(text.size(), kCopyStep) - kCopyStep});
      at += text.size();
    }
    copyLead(ending);
  }
}

TENON_VECTOR_CLONES void weaveAny(std::span<const Shuttle> all, std::size_t rowCount, std::string_view ending,
                                  char* at) {
  if (ending.size() > 1 || std::ranges::any_of(all, [](const Shuttle& one) { return one.lead.size() > 1; }))
    weaveRows<false>(all, rowCount, ending, at);
  else if (all.size() == 1)
    weaveRows<true>(std::array{all[0]}, rowCount, ending, at);
  else if (all.size() == 2)
    weaveRows<true>(std::array{all[0], all[1]}, rowCount, ending, at);
  else if (all.size() == 3)
    weaveRows<true>(std::array{all[0], all[1], all[2]}, rowCount, ending, at);
  else
    weaveRows<true>(all, rowCount, ending, at);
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
  std::size_t total = rowCount * ending.size();
  Buffer<Shuttle> shuttles;
  for (const Strand& strand : strands) {
    const TextSizes sizes = measure(strand.texts);
    total += sizes.total + rowCount * strand.lead.size();
    shuttles.append({strand.texts.data(), strand.lead, sizes.allBits >= kCopyStep});
  }
  weaveAny(shuttles, rowCount, ending, out.extend(total));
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
