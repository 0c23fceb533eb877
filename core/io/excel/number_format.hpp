// A sheet holds dates and codes such as 00420 as plain numbers. Only a cell's format tells them apart.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tenon::excel {

struct NumberFormat {
  enum class Shows : std::uint8_t { Number, Code, Date, Time, LocalTimestamp, Timestamp, Duration };

  Shows shows = Shows::Number;
  std::string codePattern = {};  ///< Such as `00000` or `000-0000`.
  bool marksText = false;        ///< The format is Text, or the cell was typed after an apostrophe.
};

/// One of the formats that a workbook names by number alone.
NumberFormat builtInFormat(std::uint32_t id);
NumberFormat parseFormat(std::string_view format);

/// The digits in the places of the pattern's zeros.
std::string spellCode(std::uint64_t number, std::string pattern);

}  // namespace tenon::excel
