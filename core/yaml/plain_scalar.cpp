#include "core/yaml/plain_scalar.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>

namespace tenon::yaml {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, text);
}

bool hasOnly(std::string_view text, std::string_view allowed) {
  return text.find_first_not_of(allowed) == std::string_view::npos;
}

bool startsWithDigit(std::string_view text) { return !text.empty() && kDigits.contains(text.front()); }

std::string withoutUnderscores(std::string_view text) {
  std::string result(text);
  std::erase(result, '_');
  return result;
}

std::optional<std::uint64_t> readDigits(std::string_view text, int base) {
  const std::string digits = withoutUnderscores(text);
  const char* last = digits.data() + digits.size();
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), last, value, base);
  return error == std::errc{} && end == last ? std::optional(value) : std::nullopt;
}

// Decimal digits, then any number of `:59`.
std::optional<std::uint64_t> readBase60(std::string_view text) {
  std::size_t colon = text.find(':');
  auto value = readDigits(text.substr(0, colon), 10);
  while (value && colon != std::string_view::npos) {
    text.remove_prefix(colon + 1);
    colon = text.find(':');
    const std::string_view part = text.substr(0, colon);
    const auto sixtieths = readDigits(part, 10);
    if (!sixtieths || *sixtieths >= 60 || part.size() > 2 || !hasOnly(part, kDigits) ||
        *value >= std::numeric_limits<std::uint64_t>::max() / 60)
      return std::nullopt;
    value = *value * 60 + *sixtieths;
  }
  return value;
}

std::optional<std::uint64_t> readMagnitude(std::string_view text) {
  if (!startsWithDigit(text)) return std::nullopt;
  if (text.starts_with("0x")) return readDigits(text.substr(2), 16);
  if (text.starts_with("0b")) return readDigits(text.substr(2), 2);
  return text.starts_with('0') ? readDigits(text, 8) : readBase60(text);
}

bool isExponent(std::string_view text) {
  return text.size() > 2 && (text[1] == '+' || text[1] == '-') && hasOnly(text.substr(2), kDigits);
}

std::optional<double> readFraction(std::string_view text, bool hasSign) {
  if (isOneOf(text, {".inf", ".Inf", ".INF"})) return std::numeric_limits<double>::infinity();
  if (!hasSign && isOneOf(text, {".nan", ".NaN", ".NAN"})) return std::numeric_limits<double>::quiet_NaN();
  const std::size_t point = text.find('.');
  if (point == std::string_view::npos) return std::nullopt;
  const std::string_view whole = text.substr(0, point);
  const std::string_view rest = text.substr(point + 1);
  const std::size_t exponent = rest.find_first_of("eE");
  const bool hasExponent = exponent != std::string_view::npos;
  if (whole.empty() ? hasSign || !startsWithDigit(rest) : !startsWithDigit(whole)) return std::nullopt;
  if (!hasOnly(rest.substr(0, exponent), "0123456789_")) return std::nullopt;
  if (hasExponent && !isExponent(rest.substr(exponent))) return std::nullopt;

  std::string digits = withoutUnderscores(text);
  if (!hasOnly(whole, "0123456789_")) {
    const auto units = readBase60(whole);
    if (!units || hasExponent) return std::nullopt;
    digits = std::to_string(*units) + '.' + withoutUnderscores(rest);
  }
  double value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc{}) return value;
  return rest.contains('-') ? 0 : std::numeric_limits<double>::infinity();
}

Node readNumber(std::string_view text) {
  const bool negative = text.starts_with('-');
  const bool hasSign = negative || text.starts_with('+');
  if (hasSign) text.remove_prefix(1);
  constexpr std::uint64_t kLargest = std::numeric_limits<std::int64_t>::max();
  if (const auto whole = readMagnitude(text); whole && *whole <= kLargest + (negative ? 1 : 0))
    return {.kind = Kind::Int, .integer = static_cast<std::int64_t>(negative ? -*whole : *whole)};
  if (const auto fraction = readFraction(text, hasSign))
    return {.kind = Kind::Double, .number = negative ? -*fraction : *fraction};
  return {.kind = Kind::Text};
}

Node readMeaning(std::string_view text) {
  if (isOneOf(text, {"", "~", "null", "Null", "NULL"})) return {};
  if (isOneOf(text, {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"}))
    return Node::ofBool(true);
  if (isOneOf(text, {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"}))
    return Node::ofBool(false);
  return readNumber(text);
}

}  // namespace

Node readPlainScalar(std::string text) {
  Node node = readMeaning(text);
  node.text = std::move(text);
  return node;
}

}  // namespace tenon::yaml
