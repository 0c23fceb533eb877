#include "core/table/schema.hpp"

#include <utility>

namespace tenon {

std::string_view typeName(Type type) {
  switch (type) {
    case Type::Null: return "empty";
    case Type::Bool: return "boolean";
    case Type::Int: return "integer";
    case Type::Double: return "number";
    case Type::Text: return "text";
    case Type::TextList: return "list";
    case Type::Nested: return "nested";
  }
  std::unreachable();
}

std::optional<std::string_view> outputTypeWord(Type type) {
  if (type == Type::Text) return "string";
  return isNumber(type) || type == Type::Bool ? std::optional(typeName(type)) : std::nullopt;
}

std::optional<Type> commonType(Type a, Type b) {
  if (a == b || b == Type::Null) return a;
  if (a == Type::Null) return b;
  if (isNumber(a) && isNumber(b)) return Type::Double;
  if (isJson(a) && isJson(b)) return Type::Nested;
  return std::nullopt;
}

bool Detail::operator==(const Detail&) const = default;

Field commonField(const Field& a, const Field& b) {
  if (a.type == Type::Null || b.type == Type::Null) {
    const Field& known = a.type == Type::Null ? b : a;
    return {a.name, known.type, known.detail};
  }
  return {a.name, commonType(a.type, b.type).value_or(Type::Text),
          a.detail == b.detail ? a.detail : Detail()};
}

std::optional<std::size_t> findField(const Schema& schema, std::string_view name) {
  for (std::size_t i = 0; i < schema.size(); ++i)
    if (schema[i].name == name) return i;
  return std::nullopt;
}

std::vector<std::string> fieldNames(const Schema& schema) {
  std::vector<std::string> names;
  names.reserve(schema.size());
  for (const Field& field : schema) names.push_back(field.name);
  return names;
}

}  // namespace tenon
