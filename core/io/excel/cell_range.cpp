#include "core/io/excel/cell_range.hpp"

#include "core/base/ascii.hpp"

namespace tenon::excel {

std::optional<CellPlace> parsePlace(std::string_view name) {
  CellPlace place;
  for (const char written : name) {
    const char c = asciiUpper(written);
    if (c >= 'A' && c <= 'Z' && place.row == 0)
      place.column = place.column * 26 + static_cast<std::uint32_t>(c - 'A' + 1);
    else if (c >= (place.row == 0 ? '1' : '0') && c <= '9')
      place.row = place.row * 10 + static_cast<std::uint32_t>(c - '0');
    else if (c != '$')
      return std::nullopt;
    if (place.column > kSheetColumns || place.row > kSheetRows) return std::nullopt;
  }
  return place.column > 0 ? std::optional(place) : std::nullopt;
}

std::optional<CellRange> parseRange(std::string_view name) {
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const auto first = parsePlace(name.substr(0, colon));
  const auto last = parsePlace(name.substr(colon + 1));
  if (!first || !last || last->column < first->column || (last->row > 0 && last->row < first->row))
    return std::nullopt;
  return CellRange{*first, *last};
}

std::string placeName(CellPlace place) {
  std::string name;
  for (std::uint32_t rest = place.column; rest > 0; rest = (rest - 1) / 26)
    name.insert(name.begin(), static_cast<char>('A' + (rest - 1) % 26));
  return place.row > 0 ? name + std::to_string(place.row) : name;
}

std::string rangeName(const CellRange& range) { return placeName(range.first) + ':' + placeName(range.last); }

}  // namespace tenon::excel
