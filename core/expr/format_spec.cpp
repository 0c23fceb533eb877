#include "core/expr/format_spec.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "core/expr/arithmetic.hpp"
#include "core/expr/date_spelling.hpp"
#include "core/expr/refusals.hpp"
#include "core/expr/sequences.hpp"
#include "core/expr/typing.hpp"
#include "core/table/spelling.hpp"

namespace tenon::expr {
namespace {

constexpr int kWidestFormat = 10'000;
constexpr int kMostDecimals = 100;
constexpr Text kDecimalStyles = "eEfFgG%";

/// A zero is a part that was left out.
struct FormatSpec {
  std::string fill;
  char align = 0;
  char sign = 0;
  bool showsBase = false;
  int width = 0;
  char grouping = 0;
  std::optional<int> precision;
  char style = 0;
};

using Digits = std::array<char, 512>;

std::optional<FormatSpec> readFormatSpec(Text rest, bool isText) {
  const auto take = [&](Text choices) {
    const char c = !rest.empty() && choices.contains(rest[0]) ? rest[0] : '\0';
    rest.remove_prefix(c != 0 ? 1 : 0);
    return c;
  };
  const auto takeCount = [&] {
    int count = 0;
    for (char c = 0; count <= kWidestFormat && (c = take("0123456789")) != 0;) count = count * 10 + (c - '0');
    return count;
  };
  FormatSpec spec;
  if (!rest.empty() &&
      rest.find_first_of("<>=^", firstCharacter(rest).size()) == firstCharacter(rest).size()) {
    spec.fill = firstCharacter(rest);
    rest.remove_prefix(spec.fill.size());
  }
  spec.align = take("<>=^");
  spec.sign = take("+- ");
  spec.showsBase = take("#") != 0;
  const bool hasZero = spec.fill.empty() && take("0") != 0;
  if (spec.fill.empty()) spec.fill = hasZero ? "0" : " ";
  if (spec.align == 0) spec.align = isText ? '<' : hasZero ? '=' : '>';
  spec.width = takeCount();
  spec.grouping = take(",_");
  if (take(".") != 0) {
    if (rest.empty() || !isAsciiDigit(rest[0])) return std::nullopt;
    spec.precision = takeCount();
  }
  spec.style = take("sdboxXeEfFgG%");
  const bool isDecimal = kDecimalStyles.contains(spec.style);
  if (!rest.empty() || spec.width > kWidestFormat ||
      spec.precision > (isText ? kWidestFormat : kMostDecimals) ||
      (spec.showsBase && (isDecimal || spec.style == 0)))
    return std::nullopt;
  return spec;
}

bool suits(const FormatSpec& spec, Type type) {
  if (type == Type::Text)
    return (spec.style == 0 || spec.style == 's') && spec.sign == 0 && spec.grouping == 0 &&
           spec.align != '=' && !spec.showsBase;
  if (kDecimalStyles.contains(spec.style)) return true;
  if (type == Type::Double) return spec.style == 0;
  return spec.style != 's' && !spec.precision &&
         (spec.grouping != ',' || spec.style == 0 || spec.style == 'd');
}

// `=` pads between the prefix and the body.
Text padded(Row row, const FormatSpec& spec, Text prefix, Text body) {
  const std::size_t size = spec.width == 0 ? 0 : prefix.size() + characterCount(body);
  if (std::cmp_greater_equal(size, spec.width)) return concatenate(row, prefix, body);
  const std::size_t gap = static_cast<std::size_t>(spec.width) - size;
  const std::size_t left = spec.align == '<' ? 0 : spec.align == '^' ? gap / 2 : gap;
  std::string& out = row.textScratch();
  if (spec.align == '=') out += prefix;
  appendCopies(out, spec.fill, left);
  if (spec.align != '=') out += prefix;
  appendCopies(out.append(body), spec.fill, gap - left);
  return row.arena().copy(out);
}

// The first `wholeSize` characters of `body` are grouped, and so are any zeros that pad them.
Text numberLaidOut(Row row, const FormatSpec& spec, bool isNegative, Text body, std::size_t wholeSize) {
  const bool isInBase = Text("boxX").contains(spec.style);
  std::string prefix = isNegative ? "-" : spec.sign == '+' ? "+" : spec.sign == ' ' ? " " : "";
  if (spec.showsBase && isInBase) prefix += {'0', spec.style};
  if (spec.grouping == 0 || wholeSize == 0) return padded(row, spec, prefix, body);
  const std::size_t group = isInBase ? 4 : 3;
  const bool padsWithZeros = spec.fill == "0" && spec.align == '=';
  std::string grouped(body.rbegin(), body.rend() - static_cast<std::ptrdiff_t>(wholeSize));
  for (std::size_t done = 0;
       done < wholeSize || (padsWithZeros && std::cmp_less(prefix.size() + grouped.size(), spec.width));
       ++done) {
    if (done > 0 && done % group == 0) grouped += spec.grouping;
    grouped += done < wholeSize ? body[wholeSize - 1 - done] : '0';
  }
  std::ranges::reverse(grouped);
  return padded(row, spec, prefix, grouped);
}

char* printDouble(Digits& digits, double value, std::chars_format format, int precision) {
  return std::to_chars(digits.data(), digits.data() + digits.size(), value, format, precision).ptr;
}

// As `g`, but a whole number keeps `.0`, and so turns to an exponent one digit sooner.
char* printSignificant(Digits& digits, double value, int precision) {
  char* end = printDouble(digits, value, std::chars_format::general, precision);
  const Text printed(digits.data(), end);
  if (printed.find_first_not_of("0123456789") != Text::npos) return end;
  if (std::cmp_less(printed.size(), precision)) return std::ranges::copy(Text(".0"), end).out;
  const std::size_t last = printed.find_last_not_of('0');
  return printDouble(digits, value, std::chars_format::scientific,
                     last == Text::npos ? 0 : static_cast<int>(last));
}

char* printUnsigned(Digits& digits, double value, const FormatSpec& spec) {
  const int precision = spec.precision.value_or(6);
  switch (asciiLower(spec.style)) {
    case 'e': return printDouble(digits, value, std::chars_format::scientific, precision);
    case 'f': return printDouble(digits, value, std::chars_format::fixed, precision);
    case 'g': return printDouble(digits, value, std::chars_format::general, precision);
    case '%':
      return std::fill_n(printDouble(digits, value * 100, std::chars_format::fixed, precision), 1, '%');
    default:
      return spec.precision ? printSignificant(digits, value, std::max(precision, 1))
                            : spellDouble(digits.data(), value);
  }
}

}  // namespace

void prepareFormat(Node& call, const Term& at) {
  const Node& value = *call.arguments[0];
  if (value.guise != Guise::None) return checkSpellingFormat(call, at);
  const Text text = constantText(*call.arguments[1], "format");
  const auto spec = readFormatSpec(text, value.type == Type::Text);
  if (!spec)
    refuseUnsupported(at.token, "the format " + quote(text),
                      "Write one such as '>10', '05d', ',.2f' or '.1%'.");
  if (!kDecimalStyles.contains(spec->style)) refuseIfWidened(value, at);
  if (value.type != Type::Null && !suits(*spec, value.type))
    refuseTypes(at.token,
                "The format " + quote(text) + " does not work on " + std::string(typeName(value.type)) + ".",
                "Convert the value with int(), float() or str().");
  call.prepared = std::make_shared<FormatSpec>(*spec);
}

Text formatText(Row row, Text value, Text /*spec*/) {
  const auto& spec = row.prepared<FormatSpec>();
  if (spec.precision) value.remove_suffix(dropCharacters(value, *spec.precision).size());
  return padded(row, spec, "", value);
}

Text formatInt(Row row, Int value, Text text) {
  const auto& spec = row.prepared<FormatSpec>();
  if (kDecimalStyles.contains(spec.style)) return formatDouble(row, static_cast<double>(value), text);
  const int base = spec.style == 'b' ? 2 : spec.style == 'o' ? 8 : asciiLower(spec.style) == 'x' ? 16 : 10;
  Digits digits;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), magnitude(value), base).ptr;
  if (spec.style == 'X') std::transform(digits.data(), end, digits.data(), asciiUpper);
  const Text body(digits.data(), end);
  return numberLaidOut(row, spec, value < 0, body, body.size());
}

Text formatDouble(Row row, double value, Text /*spec*/) {
  const auto& spec = row.prepared<FormatSpec>();
  Digits digits;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  char* end = printUnsigned(digits, std::abs(value), spec);
  if (spec.style != asciiLower(spec.style)) std::transform(digits.data(), end, digits.data(), asciiUpper);
  const auto wholeSize =
      static_cast<std::size_t>(std::find_if_not(digits.data(), end, isAsciiDigit) - digits.data());
  return numberLaidOut(row, spec, std::signbit(value) && !std::isnan(value), {digits.data(), end}, wholeSize);
}

}  // namespace tenon::expr
