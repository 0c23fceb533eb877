#include "core/table/schema.hpp"

#include <algorithm>
#include <utility>

namespace tenon {

namespace {

Detail shapeOfField(const Field& field) {
  if (field.type != Type::TextList) return field.detail;
  return {.form = Detail::Form::List, .parts = {{"item", Type::Text}}};
}

// For two decimals, or two times in different units.
Detail widerDigits(const Detail& a, const Detail& b) {
  constexpr int kMostDigits = 76;
  const int scale = std::max(a.scale, b.scale);
  if (a.form != Detail::Form::Decimal) return {a.form, std::max(a.precision, b.precision), scale};
  const int precision = std::max(a.precision - a.scale, b.precision - b.scale) + scale;
  return precision <= kMostDigits ? Detail{a.form, precision, scale} : Detail();
}

// The field that holds the values of both just as they are. Nothing inside a nested value is ever converted.
std::optional<Field> sameKindOfField(const Field& a, const Field& b) {
  if (a.type == Type::Null) return Field{a.name, b.type, b.detail};
  if (b.type == Type::Null || (a.type == b.type && a.detail == b.detail)) return a;
  if (a.type == b.type && !isJson(a.type) && a.detail.form == b.detail.form)
    return Field{a.name, a.type, widerDigits(a.detail, b.detail)};
  Field common{a.name, Type::Nested, shapeOfField(a)};
  const Detail other = shapeOfField(b);
  if (!isJson(a.type) || !isJson(b.type) || common.detail.form != other.form) return std::nullopt;
  Schema& parts = common.detail.parts;
  for (const Field& part : other.parts) {
    const auto position =
        other.form == Detail::Form::List ? std::optional<std::size_t>(0) : findField(parts, part.name);
    if (!position)
      parts.push_back(part);
    else if (auto merged = sameKindOfField(parts[*position], part))
      parts[*position] = *std::move(merged);
    else
      return std::nullopt;
  }
  return common;
}

}  // namespace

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
  if (auto same = sameKindOfField(a, b)) return *std::move(same);
  return {a.name, commonType(a.type, b.type).value_or(Type::Text)};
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
