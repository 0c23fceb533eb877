#include "core/io/text/row_writer.hpp"

#include <algorithm>
#include <cmath>

#include "core/io/text/byte_scan.hpp"
#include "core/table/number_parsing.hpp"
#include "core/table/spelling.hpp"

namespace tenon {
namespace {

constexpr std::size_t kLeadStep = 16;
constexpr std::size_t kCopyStep = 32;

struct Shuttle {
  const std::string_view* texts;
  std::string_view lead;
  std::size_t copyBytes;  // The same for every row, so that the copy's branch is never mispredicted.
};

char* copyLead(char* out, std::string_view lead) {
  if (lead.size() > kLeadStep) [[unlikely]]
    return copyPadded(out, lead);
  std::memcpy(out, lead.data(), kLeadStep);
  return out + lead.size();
}

std::string_view doubleText(double value, std::string_view null, char*& out) {
  if (std::isnan(value)) return null;
  char* begin = std::exchange(out, spellDouble(out, value));
  return {begin, out};
}

// `.5` is no JSON, and the JSON `1e5` would be read back from CSV as a code.
bool isPortableNumber(std::string_view text) {
  if (plainNumberKind(text) != kEmptyCell) return true;
  return text[text[0] == '-' ? 1 : 0] != '.' && classifyCell(text) != kTextCell;
}

Buffer<std::string_view> spelledNumberTexts(const Column& column, std::string_view null, TextArena& arena) {
  const Spelled& spelled = *column.spelled();
  auto texts = cellTexts(*spelled.cells, {spelled.index, spelled.index}, column.selection().get());
  for (std::string_view& text : texts) {
    text = withoutQuotes(text);
    if (isNullAmongNumbers(text)) {
      text = null;
    } else if (column.type() == Type::Double && !isPortableNumber(text)) {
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
    std::size_t allSizes = 0;  // Bounds the longest to within a factor of two, without a comparison per row.
    for (const std::string_view text : strand.texts) {
      total += text.size();
      allSizes |= text.size();
    }
    total += rowCount * strand.lead.size();
    shuttles.append({strand.texts.data(), strand.lead, allSizes < kCopyStep ? kCopyStep : 2 * kCopyStep});
  }

  char* at = out.extend(total);
  const std::span<const Shuttle> all(shuttles.data(), shuttles.size());
  for (std::size_t row = 0; row < rowCount; ++row) {
    for (const Shuttle& shuttle : all) {
      const std::string_view text = shuttle.texts[row];
      const bool isWide = shuttle.copyBytes > kCopyStep;
      at = copyLead(at, shuttle.lead);
      std::memcpy(at, text.data(), kCopyStep);
      if (isWide) {
        std::memcpy(at + kCopyStep, text.data() + kCopyStep, kCopyStep);
        if (text.size() > 2 * kCopyStep) copyPadded(at + 2 * kCopyStep, text.substr(2 * kCopyStep));
      }
      at += text.size();
    }
    at = copyLead(at, ending);
  }
}

Buffer<std::string_view> scalarTexts(const Column& column, std::string_view null, TextArena& arena) {
  if (column.spelled() != nullptr && isNumber(column.type())) return spelledNumberTexts(column, null, arena);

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
