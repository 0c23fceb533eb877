#include "core/base/wording.hpp"
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"

namespace tenon::beam {
namespace {

using yaml::Node;

// The value as Beam needs it to see the field's type: every key of a row, in one order, and no integer among
// decimals.
Node regularValue(const Node* value, const Field& field) {
  if (value == nullptr || value->kind == yaml::Kind::Null) return {};
  if (field.type == Type::Double && value->kind == yaml::Kind::Int)
    return Node::ofDouble(static_cast<double>(value->integer));
  Node regular = *value;
  if (field.detail.form == Detail::Form::List)
    for (Node& item : regular.items) item = regularValue(&item, field.detail.parts[0]);
  if (field.detail.form != Detail::Form::Row) return regular;
  regular.entries.clear();
  for (const Field& part : field.detail.parts)
    regular.set(part.name, regularValue(value->find(part.name), part));
  return regular;
}

// Beam finds a nested row's type only if every value has all of it.
bool hasNullInRow(const Node& value, const Field& field) {
  if (field.detail.form == Detail::Form::List)
    return std::ranges::any_of(value.items,
                               [&](const Node& item) { return hasNullInRow(item, field.detail.parts[0]); });
  return field.detail.form == Detail::Form::Row &&
         std::ranges::any_of(field.detail.parts, [&](const Field& part) {
           const Node* own = value.find(part.name);
           return own == nullptr || own->kind == yaml::Kind::Null || hasNullInRow(*own, part);
         });
}

bool canCreate(const Field& field, const Node& elements) {
  return hasBeamType(field) && std::ranges::none_of(elements.items, [&](const Node& element) {
           const Node* value = element.kind == yaml::Kind::Map ? element.find(field.name) : &element;
           return hasNullInRow(value != nullptr ? *value : Node(), field);
         });
}

// Beam cannot create a field of nothing but nulls, so a step after it adds those.
void addEmptyFields(StepReview& review, const Field& first) {
  const Schema& schema = review.bound().schema();
  Node fields = passedFields(schema);
  for (const Field& field : schema)
    if (field.type == Type::Null) fields.set(field.name, typedField("None", field, true));
  review.rewrite.newName = review.step().name + " rows";
  review.rewrite.after = {"MapToFields", review.step().name,
                          "Beam cannot create a field that is null in every row.",
                          mapConfig(std::move(fields))};
  review.differ("beam-create-null", StepReview::When::Always,
                "Beam fails on " + quote(first.name) + ", which is null in every row.",
                "Export adds that field in a step of its own.");
}

}  // namespace

void reviewCreate(StepReview& review) {
  const Schema& schema = review.bound().schema();
  Field row{"", Type::Nested, {.form = Detail::Form::Row}};
  for (const Field& field : schema) {
    if (!canCreate(field, *review.step().config->find("elements")))
      review.refuse(
          "Beam cannot create " + quote(field.name) +
              ": its values have no one shape, a nested row with a null, or a key that is no Python name.",
          "Give them one shape with plain keys, or read the rows from a JSON file.");
    if (field.type != Type::Null) row.detail.parts.push_back(field);
  }
  if (const auto empty = std::ranges::find(schema, Type::Null, &Field::type); empty != schema.end())
    addEmptyFields(review, *empty);
  if (row.detail.parts.empty()) row.detail.parts.push_back({freeFieldName(schema, "unused"), Type::Int});

  Node& elements = *review.rewrite.config.find("elements");
  const bool areBare = schema.size() == 1 && schema[0].type != Type::Null &&
                       !std::ranges::contains(elements.items, yaml::Kind::Map, &Node::kind);
  bool isChanged = false;
  for (Node& element : elements.items) {
    Node keyed = element.kind == yaml::Kind::Map ? element : Node::ofMap({{"element", element}});
    if (!findField(schema, row.detail.parts[0].name))
      keyed = Node::ofMap({{row.detail.parts[0].name, Node::ofInt(0)}});
    Node regular = areBare ? regularValue(&element, schema[0]) : regularValue(&keyed, row);
    isChanged |= !yaml::sameValue(regular, element);
    element = std::move(regular);
  }
  if (isChanged && !review.rewrite.after)
    review.differ("beam-create-rows", StepReview::When::Always,
                  "These rows differ in their keys, or mix integers and decimals, so Beam would lose the "
                  "fields' order or types.",
                  "Export writes every row in full.");
  if (isChanged || review.rewrite.after) review.fixTitle = "Write the rows in full";
}

}  // namespace tenon::beam
