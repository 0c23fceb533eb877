#include "core/table/spelling.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include "core/base/character_classes.hpp"

namespace tenon {
namespace {

CellKind classifyWord(std::string_view text) {
  constexpr std::array<std::string_view, 5> kNullWords{"NA", "N/A", "NaN", "NULL", "\\N"};
  constexpr std::array<std::string_view, 6> kBools{"true", "false", "True", "False", "TRUE", "FALSE"};
  if (std::ranges::contains(kNullWords, text)) return kNullWordCell;
  return std::ranges::contains(kBools, text) ? kBoolCell : kTextCell;
}

// The eight digits of a number below 10^8, one to a byte with the first lowest. It is halved three times.
[[gnu::always_inline]] inline std::uint64_t eightDigits(std::uint64_t number) {
  const std::uint64_t fours = number / 10'000 | (number % 10'000) << 32U;
  const std::uint64_t hundreds = (fours * 10'486 >> 20U) & 0x0000'007F'0000'007F;
  const std::uint64_t twos = hundreds | (fours - hundreds * 100) << 16U;
  const std::uint64_t tens = (twos * 103 >> 10U) & 0x000F'000F'000F'000F;
  return tens | (twos - tens * 10) << 8U;
}

char* storeDigits(char* out, std::uint64_t digits, std::size_t count) {
  digits |= 0x3030'3030'3030'3030U;
  std::memcpy(out, &digits, sizeof digits);
  return out + count;
}

constexpr std::uint64_t kPastEightDigits = 100'000'000;

char* spellDigits(char* out, std::uint64_t number) {
  if (number >= kPastEightDigits)
    return storeDigits(spellDigits(out, number / kPastEightDigits), eightDigits(number % kPastEightDigits),
                       8);
  const std::uint64_t digits = eightDigits(number);
  const auto zeros = static_cast<std::size_t>(std::countr_zero(digits | std::uint64_t{1} << 56U)) / 8;
  return storeDigits(out, digits >> (8 * zeros), 8 - zeros);
}

// No two numbers of 15 digits are the same double, so one that reads back exactly is the shortest that does.
char* spellShortDouble(char* out, double value) {
  constexpr std::int64_t kScale = 1'000'000;
  const double magnitude = std::abs(value);
  if (magnitude >= 1e9) return nullptr;
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): the result is checked, and lround would be a call.
  const auto scaled = static_cast<std::int64_t>(magnitude * kScale + 0.5);
  if (static_cast<double>(scaled) / kScale != magnitude) return nullptr;
  *out = '-';
  out = spellDigits(out + (std::signbit(value) ? 1 : 0), scaled / kScale);
  *out++ = '.';
  const std::uint64_t fraction = eightDigits(scaled % kScale) >> 16U;
  return storeDigits(out, fraction, static_cast<std::size_t>(std::bit_width(fraction | 1U) + 7) / 8);
}

}  // namespace

CellKind classifyInteger(std::string_view text) {
  const std::string_view digits = text.substr(text[0] == '-' ? 1 : 0);
  const auto isAtMost = [&](std::string_view most) {
    return digits.size() < most.size() || (digits.size() == most.size() && digits <= most);
  };
  if (isAtMost("9007199254740992")) return kIntCell;
  return isAtMost(text[0] == '-' ? "9223372036854775808" : "9223372036854775807") ? kBigIntCell : kTextCell;
}

CellKind classifyCell(std::string_view text) {
  if (text.empty()) return kEmptyCell;
  std::size_t at = text[0] == '-' ? 1 : 0;
  const auto skip = [&](std::string_view choices) {
    const bool found = at < text.size() && choices.contains(text[at]);
    at += found ? 1 : 0;
    return found;
  };
  const auto skipDigits = [&] {
    const std::size_t start = at;
    while (at < text.size() && isAsciiDigit(text[at])) ++at;
    return at - start;
  };

  const std::size_t wholeDigits = skipDigits();
  if (wholeDigits > 1 && text[at - wholeDigits] == '0') return kTextCell;
  if (wholeDigits > 0 && at == text.size()) return classifyInteger(text);
  const bool hasPoint = skip(".");
  if (hasPoint ? skipDigits() == 0 : wholeDigits == 0) return classifyWord(text);
  if (skip("eE")) {
    const bool hasSign = skip("+-");
    if (skipDigits() == 0 || !(hasPoint || hasSign)) return kTextCell;  // `0E8` is a code.
  }
  if (at != text.size()) return kTextCell;
  double value = 0;
  return fast_float::from_chars(text.begin(), text.end(), value).ec == std::errc{} ? kDoubleCell : kTextCell;
}

Type typeOfKinds(CellKinds kinds) {
  switch (kinds & ~kNullWordCell) {
    case kEmptyCell: return kinds == kEmptyCell ? Type::Null : Type::Text;
    case kBoolCell: return Type::Bool;
    case kIntCell:
    case kBigIntCell:
    case kIntCell | kBigIntCell: return Type::Int;
    case kDoubleCell:
    case kDoubleCell | kIntCell: return Type::Double;
    case kNestedCell: return Type::Nested;
    default: return Type::Text;
  }
}

char* spellInt(char* out, std::int64_t value) {
  const auto word = static_cast<std::uint64_t>(value);
  *out = '-';
  return spellDigits(out + (value < 0 ? 1 : 0), value < 0 ? 0 - word : word);
}

char* spellDouble(char* out, double value) {
  if (std::isnan(value)) return std::copy_n("nan", 3, out);
  const double magnitude = std::abs(value);
  if (magnitude != 0 && (magnitude < 1e-4 || magnitude >= 1e16))
    return std::to_chars(out, out + kLongestNumber, value, std::chars_format::scientific).ptr;
  if (char* end = spellShortDouble(out, value)) return end;
  char* end = std::to_chars(out, out + kLongestNumber, value, std::chars_format::fixed).ptr;
  return value == std::trunc(value) ? std::copy_n(".0", 2, end) : end;
}

std::string doubleAsString(double value) {
  std::array<char, kLongestNumber> digits{};
  return {digits.data(), spellDouble(digits.data(), value)};
}

std::string spellValue(const Values& values, std::size_t row) {
  if (values.isNull(row)) return {};
  switch (values.type) {
    case Type::Bool: return values.ints[row] != 0 ? "true" : "false";
    case Type::Int: return std::to_string(values.ints[row]);
    case Type::Double: return doubleAsString(values.doubles[row]);
    default: return std::string(values.texts[row]);
  }
}

void appendJsonString(std::string& out, std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  out += '"';
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    switch (c) {
      case '"': out += "\\\""; break;
      case '\\': out += "\\\\"; break;
      case '\n': out += "\\n"; break;
      case '\r': out += "\\r"; break;
      case '\t': out += "\\t"; break;
      default:
        if (byte >= 0x20)
          out += c;
        else
          out += {'\\', 'u', '0', '0', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  out += '"';
}

}  // namespace tenon
