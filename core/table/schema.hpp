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

struct Field {
  std::string name;
  Type type = Type::Text;
  bool operator==(const Field&) const = default;
};

using Schema = std::vector<Field>;

std::optional<std::size_t> findField(const Schema& schema, std::string_view name);
std::vector<std::string> fieldNames(const Schema& schema);

}  // namespace tenon
