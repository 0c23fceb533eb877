// Places on a sheet, and their names such as `A5:F15`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tenon::excel {

inline constexpr std::uint32_t kSheetRows = 1'048'576;
inline constexpr std::uint32_t kSheetColumns = 16'384;

/// Rows and columns count from 1. Row 0 stands for a name with no row.
struct CellPlace {
  std::uint32_t row = 0;
  std::uint32_t column = 0;
};

/// Both ends are included.
struct CellRange {
  CellPlace first;
  CellPlace last;

  /// Whether it goes down as far as the sheet does.
  bool isOpen() const { return last.row == 0; }
  std::uint32_t width() const { return last.column - first.column + 1; }
};

/// Nothing for a malformed name, or one outside any sheet.
std::optional<CellPlace> parsePlace(std::string_view name);
std::optional<CellRange> parseRange(std::string_view name);

std::string placeName(CellPlace place);
std::string rangeName(const CellRange& range);

}  // namespace tenon::excel
