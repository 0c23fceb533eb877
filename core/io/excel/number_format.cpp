#include "core/io/excel/number_format.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/ascii.hpp"

namespace tenon::excel {
namespace {

using Shows = NumberFormat::Shows;

constexpr std::size_t kLongestCodePattern = 64;

// The part of a format that is for positive numbers, in lower case.
struct FormatSection {
  std::string symbols;
  std::string withLiterals;
  bool isElapsed = false;
};

FormatSection firstSection(std::string_view format) {
  FormatSection section;
  while (!format.empty() && format[0] != ';') {
    const char c = format[0];
    format.remove_prefix(1);
    if (c == '"' || c == '[') {
      const std::string_view inside = format.substr(0, format.find(c == '"' ? '"' : ']'));
      if (c == '"') section.withLiterals += inside;
      section.isElapsed |=
          c == '[' && !inside.empty() && inside.find_first_not_of("hms") == std::string_view::npos;
      format.remove_prefix(std::min(format.size(), inside.size() + 1));
    } else if (c == '\\' || c == '_' || c == '*') {
      if (c == '\\') section.withLiterals += format.substr(0, 1);
      format.remove_prefix(std::min(format.size(), 1UZ));
    } else {
      section.symbols += c;
      section.withLiterals += c;
    }
  }
  return section;
}

}  // namespace

NumberFormat builtInFormat(std::uint32_t id) {
  const auto isIn = [id](std::uint32_t first, std::uint32_t last) { return id >= first && id <= last; };
  if (id == 49) return {.marksText = true};
  if (id == 22) return {Shows::LocalTimestamp};
  if (id == 46) return {Shows::Duration};
  // From 27 to 36 and from 50 to 58 they are East Asian.
  if (isIn(18, 21) || isIn(32, 35) || isIn(45, 47) || isIn(55, 56)) return {Shows::Time};
  if (isIn(14, 17) || isIn(27, 36) || isIn(50, 58)) return {Shows::Date};
  return {};
}

NumberFormat parseFormat(std::string_view format) {
  const FormatSection section = firstSection(asciiLowered(format));
  const auto has = [&](std::string_view letters) {
    return section.symbols.find_first_of(letters) != std::string::npos;
  };
  const std::string& shown = section.withLiterals;
  if (shown == "@") return {.marksText = true};
  if (section.isElapsed) return {Shows::Duration};
  if (has("hs") && has("dy")) return {shown.ends_with("utc") ? Shows::Timestamp : Shows::LocalTimestamp};
  if (has("hs")) return {Shows::Time};
  if (has("dmy")) return {Shows::Date};
  if (shown.starts_with("00") && shown.size() <= kLongestCodePattern &&
      shown.find_first_not_of("0- ") == std::string::npos)
    return {Shows::Code, shown.substr(0, shown.rfind('0') + 1)};
  return {};
}

std::string spellCode(std::uint64_t number, std::string pattern) {
  for (char& place : std::views::reverse(pattern)) {
    if (place != '0') continue;
    place = static_cast<char>('0' + number % 10);
    number /= 10;
  }
  return number > 0 ? std::to_string(number) + pattern : pattern;
}

}  // namespace tenon::excel
