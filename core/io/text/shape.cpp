#include "core/io/text/shape.hpp"

#include <algorithm>

namespace tenon {
namespace {

// Scalars of several types do not meet as text here, since a nested value keeps them as they are.
std::optional<Field> fieldOfShape(const Shape& shape) {
  if (shape.isAny || int{shape.isRow} + int{shape.isList} + int{shape.scalars != kEmptyCell} > 1)
    return std::nullopt;
  if (!shape.isRow && !shape.isList) {
    const Type type = typeOfKinds(shape.scalars);
    if (type == Type::Text && shape.scalars != kTextCell) return std::nullopt;
    return Field{shape.name, type};
  }
  if (shape.parts.empty()) return std::nullopt;
  Field field{shape.name, Type::Nested, {shape.isRow ? Detail::Form::Row : Detail::Form::List}};
  for (const Shape& part : shape.parts) {
    auto partField = fieldOfShape(part);
    if (!partField) return std::nullopt;
    field.detail.parts.push_back(*std::move(partField));
  }
  return field;
}

}  // namespace

CellKind kindOfType(Type type) {
  switch (type) {
    case Type::Null: return kEmptyCell;
    case Type::Bool: return kBoolCell;
    case Type::Int: return kIntCell;
    case Type::Double: return kDoubleCell;
    case Type::Text: return kTextCell;
    case Type::TextList:
    case Type::Nested: return kNestedCell;
  }
  std::unreachable();
}

Shape Shape::declared(const Field& field) {
  if (!isJson(field.type)) return {.name = field.name, .scalars = kindOfType(field.type)};
  Shape shape{.name = field.name,
              .isRow = field.detail.form == Detail::Form::Row,
              .isList = field.detail.form == Detail::Form::List,
              .isAny = field.detail.parts.empty()};
  for (const Field& part : field.detail.parts) shape.parts.push_back(declared(part));
  return shape;
}

Shape& Shape::part(std::string_view key, std::size_t hint) {
  if (hint < parts.size() && parts[hint].name == key) return parts[hint];
  const auto known = std::ranges::find(parts, key, &Shape::name);
  return known != parts.end() ? *known : parts.emplace_back(std::string(key));
}

void Shape::merge(const Shape& other) {
  if (isAny) return;
  scalars |= other.scalars;
  isRow |= other.isRow;
  isList |= other.isList;
  for (std::size_t p = 0; p < other.parts.size(); ++p) part(other.parts[p].name, p).merge(other.parts[p]);
  if (other.isAny || partCount() > kMostShapeParts) *this = {.name = name, .isAny = true};
}

std::size_t Shape::partCount() const {
  std::size_t count = 1;
  for (const Shape& each : parts) count += each.partCount();
  return count;
}

Detail Shape::detail() const { return fieldOfShape(*this).value_or(Field()).detail; }

}  // namespace tenon
