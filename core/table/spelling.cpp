#include "core/table/spelling.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace tenon {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }

CellKind classifyWord(std::string_view text) {
  constexpr std::array<std::string_view, 5> kNullWords{"NA", "N/A", "NaN", "NULL", "\\N"};
  constexpr std::array<std::string_view, 6> kBools{"true", "false", "True", "False", "TRUE", "FALSE"};
  if (std::ranges::contains(kNullWords, text)) return kNullWordCell;
  return std::ranges::contains(kBools, text) ? kBoolCell : kTextCell;
}

CellKind classifyInteger(std::string_view text) {
  std::int64_t value = 0;
  if (std::from_chars(text.begin(), text.end(), value).ec != std::errc{}) return kTextCell;
  return fitsDouble(value) ? kIntCell : kBigIntCell;
}

}  // namespace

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
    while (at < text.size() && isDigit(text[at])) ++at;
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

char* spellInt(char* out, std::int64_t value) { return std::to_chars(out, out + kLongestNumber, value).ptr; }

char* spellDouble(char* out, double value) {
  if (std::isnan(value)) return std::copy_n("nan", 3, out);
  const double magnitude = std::abs(value);
  if (magnitude != 0 && (magnitude < 1e-4 || magnitude >= 1e16))
    return std::to_chars(out, out + kLongestNumber, value, std::chars_format::scientific).ptr;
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
