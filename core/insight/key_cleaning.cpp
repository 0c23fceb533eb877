#include "core/insight/key_cleaning.hpp"

#include <algorithm>
#include <charconv>

#include "core/expr/expression.hpp"
#include "core/table/spelling.hpp"

namespace tenon {
namespace {

bool anyKeyHas(const Values& keys, std::string_view part) {
  return std::ranges::any_of(keys.texts, [&](std::string_view key) { return key.contains(part); });
}

std::string withoutNumberFormat(const std::string& text, const Values& keys) {
  std::string plain = anyKeyHas(keys, "+") ? text + ".lstrip('+')" : text;
  // A comma is a group separator only before three digits: 1,5 is not 15.
  if (anyKeyHas(keys, ","))
    plain = '(' + plain + ".replace(',', '') if " + text + ".split('.')[0][-4:-3] == ',' else " + plain + ')';
  if (anyKeyHas(keys, "."))
    plain = '(' + plain + ".rstrip('0').rstrip('.') if '.' in " + text + " else " + plain + ')';
  if (plain == text) return text;
  return '(' + plain + " if " + text +
         ".lstrip('+-').replace(',', '').replace('.', '', 1).isdecimal() else " + text + ')';
}

// Three numbers at the start of a text, with one separator between them.
struct DateParts {
  char separator = 0;
  std::array<unsigned, 3> numbers{};
  std::array<std::size_t, 3> widths{};
};

std::optional<DateParts> dateParts(std::string_view text) {
  DateParts date;
  for (std::size_t part = 0; part < 3; ++part) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), date.numbers[part]);
    date.widths[part] = static_cast<std::size_t>(end - text.begin());
    text.remove_prefix(date.widths[part]);
    if (error != std::errc{} || date.widths[part] > 4) return std::nullopt;
    if (part == 2) break;
    if (part == 0 && !text.empty() && std::string_view("-/.").contains(text[0])) date.separator = text[0];
    if (date.separator == 0 || !text.starts_with(date.separator)) return std::nullopt;
    text.remove_prefix(1);
  }
  return date.widths[1] <= 2 && (date.widths[0] == 4) != (date.widths[2] == 4) ? std::optional(date)
                                                                               : std::nullopt;
}

constexpr std::array<std::string_view, 5> kMidnights{" 00:00:00.000", " 00:00:00", " 00:00", "T00:00:00Z",
                                                     "T00:00:00"};

// Starts like `2024-01-31 10:00`.
bool isTimestamp(std::string_view key) {
  return key.size() >= 16 && key[4] == '-' && (key[10] == ' ' || key[10] == 'T') && key[13] == ':' &&
         dateParts(key);
}

bool hasTimeOfDay(std::string_view key) {
  return isTimestamp(key) && !std::ranges::contains(kMidnights, key.substr(10));
}

// As a local timestamp is held, or as a date at midnight. UTC counts as no zone; other zones stay.
std::string asIsoTimestamp(const std::string& text, const Values& keys) {
  const auto anyTime = [&](const auto& test) {
    return std::ranges::any_of(
        keys.texts, [&](std::string_view key) { return isTimestamp(key) && test(key.substr(10)); });
  };
  const auto anyTimeHas = [&](std::string_view part) {
    return anyTime([&](std::string_view time) { return time.contains(part); });
  };
  std::string plain = text;
  for (const char* utc : {"Z", " UTC", "+00:00", " +0000", "+0000", "+00"})
    if (anyTime([&](std::string_view time) { return time.ends_with(utc); }))
      plain += ".removesuffix(" + pythonString(utc) + ')';
  if (anyTimeHas("."))
    plain = '(' + plain + ".rstrip('0').rstrip('.') if " + plain + ".split('.')[-1].isdecimal() else " +
            plain + ')';
  if (anyTimeHas(" ")) plain += ".replace(' ', 'T', 1)";
  if (anyTime([](std::string_view time) { return !time.substr(6).starts_with(':'); }))
    plain = '(' + plain + " + ':00' if len(" + plain + ") == 16 else " + plain + ')';
  if (anyTime([](std::string_view time) { return time.substr(1).starts_with("00:00"); }))
    plain += ".removesuffix('T00:00:00')";
  return plain == text ? text : '(' + plain + " if " + text + "[13:14] == ':' else " + text + ')';
}

// Rewrites the first spelling that is not ISO's. A part above 12 anywhere in the column settles which is the
// day.
std::string asIsoDate(std::string text, bool dayFirst, const Values& keys) {
  std::optional<DateParts> odd;
  bool hasDates = false;
  for (const std::string_view key : keys.texts) {
    const auto date = dateParts(key);
    hasDates |= date.has_value();
    if (!date || (date->separator == '-' && date->widths == std::array<std::size_t, 3>{4, 2, 2})) continue;
    if (!odd) odd = date;
    if (date->widths[2] == 4 && std::max(date->numbers[0], date->numbers[1]) > 12)
      dayFirst = date->numbers[0] > 12;
  }
  if (std::ranges::any_of(keys.texts, hasTimeOfDay)) {
    text = asIsoTimestamp(text, keys);
  } else if (hasDates) {
    for (const std::string_view midnight : kMidnights)
      if (std::ranges::any_of(keys.texts, [&](std::string_view key) { return key.ends_with(midnight); }))
        text += ".removesuffix(" + pythonString(midnight) + ')';
  }
  if (!odd) return text;
  const std::string parts = text + ".split('" + odd->separator + "')";
  const auto part = [&](int index) { return parts + '[' + std::to_string(index) + ']'; };
  const bool yearFirst = odd->widths[0] == 4;
  const std::string year = part(yearFirst ? 0 : 2);
  const int month = yearFirst || dayFirst ? 1 : 0;
  const int day = yearFirst ? 2 : 1 - month;
  return '(' + year + " + '-' + " + part(month) + ".zfill(2) + '-' + " + part(day) + ".zfill(2) if len(" +
         parts + ") == 3 and len(" + year + ") == 4 else " + text + ')';
}

}  // namespace

std::string keyAsText(const std::string& field, Type type) {
  const std::string key = fieldReference(field);
  if (type == Type::Double)
    return "(str(int(" + key + ")) if abs(" + key + ") < 9e18 and " + key + " % 1 == 0 else str(" + key +
           "))";
  return type == Type::Text ? key : "str(" + key + ')';
}

std::string cleanedText(const std::string& text, MissCause cause, const Values& keys) {
  switch (cause) {
    case MissCause::UnicodeForm: return "__import__('unicodedata').normalize('NFKC', " + text + ')';
    case MissCause::Spaces:
      return text + (anyKeyHas(keys, "\u00A0") ? ".replace('\\xa0', ' ')" : "") + ".strip()";
    case MissCause::Case: return text + ".lower()";
    case MissCause::NumberFormat: return withoutNumberFormat(text, keys);
    case MissCause::LeadingZeros: return '(' + text + ".lstrip('0') or " + text + "[:1])";
    default: return asIsoDate(text, cause == MissCause::DayFirstDate, keys);
  }
}

std::string passingNull(const std::string& field, const std::string& expression) {
  return "None if " + fieldReference(field) + " is None else " + expression;
}

std::optional<std::string> composeCleanings(const std::string& earlier, const std::string& field,
                                            const std::string& later) {
  constexpr std::string_view kGuardEnd = " is None else ";
  const std::string guard = passingNull(field, "");
  const std::size_t found = earlier.find(kGuardEnd);
  if (!earlier.starts_with("None if ") || found == std::string::npos || !later.starts_with(guard))
    return std::nullopt;
  std::string inner = earlier.substr(found + kGuardEnd.size());
  if (inner.contains("None")) return std::nullopt;
  if (inner.contains(' ')) inner = '(' + inner + ')';
  const std::string reference = fieldReference(field);
  std::string outer = later.substr(guard.size());
  for (std::size_t at = outer.find(reference); at != std::string::npos;
       at = outer.find(reference, at + inner.size()))
    outer.replace(at, reference.size(), inner);
  return earlier.substr(0, found + kGuardEnd.size()) + outer;
}

std::string pythonString(std::string_view text) {
  std::string literal;
  appendJsonString(literal, text);  // Its escapes are Python's too.
  if (!text.contains('\'') && !text.contains('"')) literal.front() = literal.back() = '\'';
  return literal;
}

}  // namespace tenon
