// Rows and lists that are held as JSON, on one row. A part is cut out as JSON text, and only then read as its
// type, so a value deep inside costs no more than finding it.
#pragma once

#include <simdjson.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/expr/conversions.hpp"
#include "core/expr/sequences.hpp"

namespace tenon::expr {

inline constexpr Fault kWrongShape{"invalid-list", "meets a value that is not of the field's type",
                                   "Check the step that makes this field.", "TypeError"};
inline constexpr Fault kNullItem{"null-operand", "meets a null in its list", "Filter out such rows first.",
                                 "TypeError"};
inline constexpr Fault kNotJsonNumber{"invalid-number", "puts NaN or an infinity into a list",
                                      "Use None in its place."};

using NestedJson = Json<Type::Nested>;

inline auto scanJson(Text json) {
  thread_local simdjson::ondemand::parser parser;
  return parser.iterate(json.data(), json.size(), json.size() + simdjson::SIMDJSON_PADDING);
}

/// A key that the row lacks is null.
inline Text memberOf(Row row, NestedJson json, Text name) {
  auto document = scanJson(json.text);
  simdjson::ondemand::object object;
  if (document.get_object().get(object) != simdjson::SUCCESS) return row.fail(kWrongShape);
  Text found = kNoText;
  for (auto member : object) {
    Text key;
    if (member.unescaped_key().get(key) != simdjson::SUCCESS ||
        (key == name && member.value().raw_json().get(found) != simdjson::SUCCESS))
      return row.fail(kWrongShape);
  }
  return found;
}

/// Each item is still JSON.
inline List itemsOf(Row row, std::optional<NestedJson> json) {
  if (!json) return row.null();
  auto document = scanJson(json->text);
  simdjson::ondemand::array array;
  if (document.get_array().get(array) != simdjson::SUCCESS) return row.fail(kWrongShape);
  std::vector<Text>& items = row.listScratch();
  for (auto item : array)
    if (item.raw_json().get(items.emplace_back()) != simdjson::SUCCESS) return row.fail(kWrongShape);
  return row.keep(items);
}

inline Text jsonOfItems(Row row, List items) {
  std::string& json = row.textScratch() = "[";
  for (std::size_t i = 0; i < items.size(); ++i) json.append(i > 0 ? "," : "").append(items[i]);
  return row.arena().copy(json += ']');
}

inline bool isJsonNull(Text json) { return json.empty() || json == "null"; }

/// For JSON that is not null. A text lasts until the next call.
template <class T>
T readJson(Row row, Text json) {
  if constexpr (std::is_same_v<T, Text>) {
    thread_local simdjson::dom::parser parser;
    if (!json.starts_with('"')) return json;
    Text text = json.substr(1, json.size() - 2);
    if (text.contains('\\') && parser.parse(json.data(), json.size(), false).get(text) != simdjson::SUCCESS)
      return row.fail(kWrongShape);
    return text;
  } else if constexpr (std::is_same_v<T, double>) {
    return doubleOfText(row, readJson<Text>(row, json));
  } else {
    return static_cast<T>(json == "true" ? 1 : json == "false" ? 0 : intOfText(row, json));
  }
}

template <class T>
T valueOfJson(Row row, Text json) {
  if (isJsonNull(json)) {
    row.null();
    if constexpr (std::is_same_v<T, Text>)
      return kNoText;
    else
      return T{};
  }
  if constexpr (std::is_same_v<T, Text>)
    return json.contains('\\') ? row.arena().copy(readJson<T>(row, json)) : readJson<T>(row, json);
  else
    return readJson<T>(row, json);
}

inline Text partOfJson(Row row, Text json) { return isJsonNull(json) ? row.null() : json; }

/// For a function whose text is JSON.
template <auto kFunction>
std::vector<Overload> givingJson(Type type) {
  Overload json = overload<kFunction>();
  json.result = type;
  return {json};
}

template <class T>
Text jsonOfValue(Row row, std::optional<T> value) {
  std::string& json = row.textScratch();
  if (!value) {
    json = "null";
  } else if constexpr (std::is_same_v<T, Text>) {
    appendJsonString(json, *value);
  } else if constexpr (std::is_same_v<T, double>) {
    return std::isfinite(*value) ? textOfNumber<double, spellDouble>(row, value) : row.fail(kNotJsonNumber);
  } else if constexpr (std::is_same_v<T, bool>) {
    json = *value ? "true" : "false";
  } else {
    return textOfNumber<Int, spellInt>(row, value);
  }
  return row.arena().copy(json);
}

/// The sum may pass 64 bits on the way, as in Python.
template <class T>
T sumOfItems(Row row, Items<T> items) {
  std::conditional_t<std::is_integral_v<T>, __int128_t, double> sum = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (isJsonNull(items[i])) return row.fail(kNullItem);
    sum += readJson<T>(row, items[i]);
  }
  if constexpr (std::is_integral_v<T>)
    if (sum != static_cast<Int>(sum)) return row.fail(kIntOverflow);
  return static_cast<T>(sum);
}

template <class T>
List sortedItems(Row row, Items<T> items, bool isReversed) {
  if (items.size() < 2) return List(items.cell());
  using Keyed = std::pair<std::conditional_t<std::is_same_v<T, Text>, std::string, T>, Text>;
  thread_local std::vector<Keyed> keyed;
  keyed.clear();
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (isJsonNull(items[i])) return row.fail(kNullItem);
    keyed.emplace_back(readJson<T>(row, items[i]), items[i]);
  }
  std::ranges::stable_sort(
      keyed, [&](const auto& a, const auto& b) { return isReversed ? b < a : a < b; }, &Keyed::first);
  std::vector<Text>& sorted = row.listScratch();
  for (const Keyed& each : keyed) sorted.push_back(each.second);
  return row.keep(sorted);
}

template <class T, bool kGreatest>
Text bestOfItems(Row row, Items<T> items) {
  if (items.size() == 0) return row.fail(kGreatest ? kNoGreatest : kNoLeast);
  std::size_t best = 0;
  std::conditional_t<std::is_same_v<T, Text>, std::string, T> bestValue{};
  for (std::size_t i = 0; items.size() > 1 && i < items.size(); ++i) {
    if (isJsonNull(items[i])) return row.fail(kNullItem);
    const T value = readJson<T>(row, items[i]);
    if (i > 0 && !(kGreatest ? value > bestValue : value < bestValue)) continue;
    best = i;
    bestValue = value;
  }
  return items[best];
}

template <class Value, class T, auto kEqual = compareAlike<std::equal_to<>, T>>
bool isAmongItems(Row row, std::optional<Value> value, Items<T> items) {
  for (std::size_t i = 0; i < items.size(); ++i)
    if (isJsonNull(items[i]) ? !value : value && kEqual(row, *value, readJson<T>(row, items[i]))) return true;
  return false;
}

}  // namespace tenon::expr
