// Values of one type as another, on one row.
#pragma once

#include <simdjson.h>
#include <unicode/uchar.h>

#include <array>
#include <charconv>
#include <optional>
#include <string>

#include "core/expr/comparisons.hpp"
#include "core/expr/kernel.hpp"
#include "core/expr/numerals.hpp"
#include "core/expr/reprs.hpp"
#include "core/expr/unicode.hpp"
#include "core/table/spelling.hpp"

namespace tenon::expr {

inline constexpr Fault kNotAnInteger{"invalid-number", "cannot read its text as an integer",
                                     "Use int(float(x)) for decimals, replace() to remove other signs, or "
                                     "'int(x) if x else None' for empty text.",
                                     "ValueError", "invalid literal for int() with base 10: {0}"};
inline constexpr Fault kNotANumber{
    "invalid-number", "cannot read its text as a number",
    "Use replace() to remove other signs, or 'float(x) if x else None' for empty text.", "ValueError",
    "could not convert string to float: {0}"};
inline constexpr Fault kInexactWidening{
    "overflow", "is an integer that a column of numbers would round",
    "Put float() around it if that will do, or make every result an integer.", "OverflowError"};
inline constexpr Fault kNotAList{"invalid-list", "is not a list of texts",
                                 "Check the step that makes this field.", "TypeError"};

/// The numeral in ASCII, less the blanks, plus sign and underscores that Python allows; empty if it is none.
inline Text plainNumeral(Row row, Text text) {
  const auto isBlank = [](Text character) {
    return isSpace(character) && (character[0] < 0x1C || character[0] > 0x1F);
  };
  text = dropLastWhile(dropWhile(text, isBlank), isBlank);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::string& numeral = row.textScratch();
  for (; !text.empty(); text.remove_prefix(firstCharacter(text).size())) {
    const int digit = u_charDigitValue(codePoint(firstCharacter(text)));
    numeral += digit < 0 ? text[0] : static_cast<char>('0' + digit);
  }
  return dropUnderscores(numeral) ? Text(numeral) : kNoText;
}

inline Int intOfText(Row row, Text text) {
  Int value = 0;
  const auto read = [&](Text numeral) {
    const auto [end, error] = std::from_chars(numeral.begin(), numeral.end(), value);
    return end == numeral.end() ? error : std::errc::invalid_argument;
  };
  if (read(text) == std::errc{}) return value;
  const std::errc error = read(plainNumeral(row, text));
  if (error == std::errc{}) return value;
  return row.fail(error == std::errc::result_out_of_range ? kIntOverflow : kNotAnInteger);
}

inline double doubleOfText(Row row, Text text) {
  auto value = readDouble(text);
  if (!value) value = readDouble(plainNumeral(row, text));
  return value ? *value : row.fail(kNotANumber);
}

inline Text textOfText(Row row, std::optional<Text> a) { return a ? *a : row.arena().copy("None"); }

inline Text reprOfText(Row row, std::optional<Text> a) {
  std::string& text = row.textScratch();
  if (a) appendRepr(text, *a);
  return row.arena().copy(a ? Text(text) : "None");
}

inline Text textOfBool(Row row, std::optional<bool> a) {
  return row.arena().copy(!a ? "None" : *a ? "True" : "False");
}

template <class T, char* (*kSpell)(char*, T)>
Text textOfNumber(Row row, std::optional<T> a) {
  if (!a) return textOfText(row, std::nullopt);
  std::array<char, kLongestNumber> digits{};
  return row.arena().copy({digits.data(), kSpell(digits.data(), *a)});
}

/// These two give a branch the type of the whole.
inline Int widenToInt(Row row, std::optional<Int> a) { return a ? *a : row.null(); }
inline double widenToDouble(Row row, std::optional<Int> a) {
  if (!a) return row.null();
  const auto wide = static_cast<double>(*a);
  return exactDifference(*a, wide) == 0 ? wide : row.fail(kInexactWidening);
}

template <Type kType>
List listOfJson(Row row, std::optional<Json<kType>> json) {
  static_assert(simdjson::SIMDJSON_PADDING <= kPadding);
  thread_local simdjson::dom::parser parser;
  if (!json) return row.null();
  simdjson::dom::array array;
  if (parser.parse(json->text.data(), json->text.size(), false).get(array) != simdjson::SUCCESS)
    return row.fail(kNotAList);
  std::vector<Text>& items = row.listScratch();
  for (const simdjson::dom::element element : array) {
    Text item;
    if (element.get(item) != simdjson::SUCCESS) return row.fail(kNotAList);
    items.push_back(row.arena().copy(item));
  }
  return row.keep(items);
}

inline Text jsonOfList(Row row, std::optional<List> list) {
  if (!list) return row.null();
  std::string& json = row.textScratch();
  json += '[';
  for (std::size_t i = 0; i < list->size(); ++i) {
    if (i > 0) json += ',';
    appendJsonString(json, (*list)[i]);
  }
  json += ']';
  return row.arena().copy(json);
}

}  // namespace tenon::expr
