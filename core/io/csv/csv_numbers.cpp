#include "core/io/csv/csv_numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>

#include "core/base/ascii.hpp"
#include "core/base/character_classes.hpp"
#include "core/io/csv/csv_records.hpp"
#include "core/table/spelling.hpp"

namespace tenon {
namespace {

bool isAllDigits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, isAsciiDigit); }

// Appends the digits, if they are one to three and then groups of three.
bool appendUngrouped(std::string& out, std::string_view digits, std::string_view mark) {
  const std::size_t lead = digits.find(mark);
  if (lead > 3 || digits[0] == '0') return false;
  for (std::size_t size = lead;; size = 3) {
    if (digits.size() < size || !isAllDigits(digits.substr(0, size))) return false;
    out += digits.substr(0, size);
    digits.remove_prefix(size);
    if (digits.empty()) return true;
    if (!digits.starts_with(mark)) return false;
    digits.remove_prefix(mark.size());
  }
}

std::optional<std::string> spelledAsInt(std::string_view plain) {
  if (const std::size_t point = plain.find('.');
      plain.find_first_not_of('0', point + 1) == std::string_view::npos)
    plain = plain.substr(0, point);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(plain.begin(), plain.end(), value);
  if (error != std::errc{} || end != plain.end()) return std::nullopt;
  return std::to_string(value);
}

std::optional<std::string> spelledAsDouble(std::string_view plain) {
  if (const CellKind kind = classifyCell(plain); kind == kIntCell || kind == kDoubleCell)
    return std::string(plain);
  double value = 0;
  const auto [end, error] = fast_float::from_chars(plain.begin(), plain.end(), value);
  if (error != std::errc{} || end != plain.end() || !std::isfinite(value)) return std::nullopt;
  return doubleAsString(value);
}

std::optional<std::string> spelledAsBool(std::string_view text) {
  const std::string word = asciiLowered(text);
  if (word == "true" || word == "1") return "true";
  if (word == "false" || word == "0") return "false";
  return std::nullopt;
}

}  // namespace

bool hasBareExponent(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t mark = text.find_first_of("eE");
  return mark != std::string_view::npos && text[0] != '0' && isAllDigits(text.substr(0, mark)) &&
         isAllDigits(text.substr(mark + 1));
}

std::optional<std::string> inPlainStyle(std::string_view text, const NumberStyle& style) {
  if (style.takesBareExponents && hasBareExponent(text)) return spelledAsDouble(text);
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  const std::size_t mark = std::min(text.size(), text.find(style.decimal));
  const std::string_view whole = text.substr(sign, mark - sign);
  std::string plain(text.substr(0, sign));
  if (!style.thousands.empty() && whole.contains(style.thousands) &&
      (mark < text.size() || !style.groupsNeedDecimal)) {
    if (!appendUngrouped(plain, whole, style.thousands)) return std::nullopt;
  } else {
    if (whole.contains('.')) return std::nullopt;
    plain += whole;
  }
  if (mark < text.size()) (plain += '.') += text.substr(mark + 1);
  return plain;
}

bool readsAsNumber(std::string_view text, const NumberStyle& style) {
  const std::optional<std::string> plain = inPlainStyle(text, style);
  return plain && isNumber(typeOfKinds(classifyCell(*plain)));
}

std::optional<std::string> spelledAs(Type type, std::string_view text, const NumberStyle& style) {
  text = withoutSpaces(text);
  if (type == Type::Bool) return spelledAsBool(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return inPlainStyle(text, style).and_then(type == Type::Int ? spelledAsInt : spelledAsDouble);
}

}  // namespace tenon
