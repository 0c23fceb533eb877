#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tenon {

enum class Type : std::uint8_t {
  Null,  ///< No row has a value, so the column goes with any type.
  Bool,
  Int,
  Double,
  Text,
  TextList,  ///< What `split` gives. Held as compact JSON text.
  Nested,    ///< Any other list or row. Held as compact JSON text, and passed through whole.
};

inline bool isNumber(Type type) { return type == Type::Int || type == Type::Double; }
inline bool isJson(Type type) { return type == Type::TextList || type == Type::Nested; }

/// The word that messages and headers use: "integer", "text" and so on.
std::string_view typeName(Type type);

/// Beam's word in `output_type`, for the types that it takes as one word.
std::optional<std::string_view> outputTypeWord(Type type);

/// The one type that holds the values of both, if there is one.
std::optional<Type> commonType(Type a, Type b);

struct Field;

/// What is known of a field beyond its Type. Steps pass it on untouched, and a typed file is written by it.
struct Detail {
  enum class Form : std::uint8_t {
    Plain,  ///< For Type::Nested: of no one shape.
    Row,
    List,
    Date,  ///< This and the next three are held as ISO text, with no zeros ending a fraction.
    Time,
    LocalTimestamp,
    Timestamp,  ///< In UTC, ending in `Z`.
    Decimal,    ///< This and Unsigned are held as numbers where that is exact, and otherwise as their digits.
    Unsigned,
    Bytes,  ///< Held as hexadecimal text.
  };

  Form form = Form::Plain;
  int precision = 0;         ///< A decimal's digits.
  int scale = 0;             ///< Digits after the point, of a decimal or of seconds.
  std::vector<Field> parts;  ///< A row's fields, or a list's one item.

  bool operator==(const Detail&) const;
};

/// A map is held as a list of rows, whose item has this name so that it is written as a map again.
inline constexpr std::string_view kMapItem = "key_value";

struct Field {
  std::string name;
  Type type = Type::Text;
  Detail detail = {};
  bool operator==(const Field&) const = default;
};

/// A field that holds the values of both, under the first one's name. Types that have nothing in common meet
/// as text.
Field commonField(const Field& a, const Field& b);

using Schema = std::vector<Field>;

std::optional<std::size_t> findField(const Schema& schema, std::string_view name);
std::vector<std::string> fieldNames(const Schema& schema);

}  // namespace tenon
