#include <cmath>
#include <set>

#include "core/base/wording.hpp"
#include "core/io/json/json.hpp"
#include "core/table/spelling.hpp"
#include "core/transforms/binding.hpp"
#include "core/transforms/catalogue.hpp"

namespace tenon {
namespace {

Type typeOfElement(const yaml::Node& node) {
  switch (node.kind) {
    case yaml::Kind::Null: return Type::Null;
    case yaml::Kind::Bool: return Type::Bool;
    case yaml::Kind::Int: return Type::Int;
    case yaml::Kind::Double: return Type::Double;
    case yaml::Kind::Text: return Type::Text;
    default: return Type::Nested;
  }
}

void appendAsJson(std::string& out, const yaml::Node& node) {
  if (node.kind == yaml::Kind::Text) {
    appendJsonString(out, node.text);
  } else if (node.kind == yaml::Kind::Bool) {
    out += node.integer != 0 ? "true" : "false";
  } else if (node.kind == yaml::Kind::Int) {
    out += std::to_string(node.integer);
  } else if (node.kind == yaml::Kind::Double && std::isfinite(node.number)) {
    out += doubleAsString(node.number);
  } else if (node.isScalar()) {
    out += "null";
  } else {
    out += node.kind == yaml::Kind::List ? '[' : '{';
    for (const yaml::Node& item : node.items) {
      if (&item != node.items.data()) out += ',';
      appendAsJson(out, item);
    }
    for (const yaml::Entry& entry : node.entries) {
      if (&entry != node.entries.data()) out += ',';
      appendJsonString(out, entry.key.text);
      appendAsJson(out += ':', entry.value);
    }
    out += node.kind == yaml::Kind::List ? ']' : '}';
  }
}

bool hasInfinity(const yaml::Node& node) {
  return (node.kind == yaml::Kind::Double && std::isinf(node.number)) ||
         std::ranges::any_of(node.items, hasInfinity) ||
         std::ranges::any_of(node.entries, hasInfinity, &yaml::Entry::value);
}

// An element that is no map is the one field `element`.
const yaml::Node* cellOfElement(const yaml::Node& element, const std::string& field) {
  if (element.kind == yaml::Kind::Map) return element.find(field);
  return field == "element" ? &element : nullptr;
}

void widenSchema(Binding& binding, Schema& schema, std::set<std::string>& mixed, const std::string& name,
                 const yaml::Node& cell) {
  if (!findField(schema, name)) schema.push_back({name, Type::Null});
  Type& type = schema[findField(schema, name).value()].type;
  if (const auto common = commonType(type, typeOfElement(cell))) {
    type = *common;
    return;
  }
  if (mixed.contains(name)) return;
  Diagnostic& clash = binding.error(
      "wrong-type", cell.range,
      quote(name) + " is " + std::string(typeName(typeOfElement(cell))) + " here, but " +
          std::string(typeName(type)) + " in the rows above.",
      "Give the field one type. Quotes make a value text: YAML reads NO as false and 010 as 8.");
  // A value of the wrong type is a slip, except where it is how people try out their handling of errors.
  const auto handlesErrors = [](const Step& step) { return step.config->find("error_handling") != nullptr; };
  if (std::ranges::none_of(binding.document().steps, handlesErrors)) return;
  clash.code = "mixed-types";
  clash.severity = Severity::Warning;
  type = Type::Nested;
  mixed.insert(name);
}

Column createColumn(Binding& binding, const Field& field, const std::vector<yaml::Node>& elements) {
  Values values(field.type, elements.size());
  TextArena& arena = values.addArena();
  for (std::size_t row = 0; row < elements.size(); ++row) {
    const yaml::Node* cell = cellOfElement(elements[row], field.name);
    if (cell == nullptr || cell->kind == yaml::Kind::Null) {
      values.setNull(row);
    } else if (holdsInts(field.type)) {
      values.ints[row] = cell->integer;
    } else if (field.type == Type::Double) {
      if (cell->kind == yaml::Kind::Int && !fitsDouble(cell->integer))
        binding.error("inexact-number", cell->range,
                      "This integer would be rounded among the decimal numbers of " + quote(field.name) + ".",
                      "Put the field's values in quotes, to keep them as text.");
      values.doubles[row] = cell->kind == yaml::Kind::Int ? static_cast<double>(cell->integer) : cell->number;
    } else {
      if (hasInfinity(*cell))
        binding.error("infinite-number", cell->range, "A list or a row cannot hold an infinite number here.",
                      "Write null, or a large number such as 1.0e+308.");
      std::string text = field.type == Type::Text ? cell->text : "";
      if (field.type != Type::Text) appendAsJson(text, *cell);
      values.texts[row] = arena.copy(text);
    }
  }
  return Column(std::move(values));
}

void bindCreate(Binding& binding) {
  const yaml::Node* elements = binding.option("elements");
  if (elements == nullptr) return;
  Schema schema;
  std::set<std::string> mixed;
  for (const yaml::Node& element : elements->items) {
    if (element.kind != yaml::Kind::Map) widenSchema(binding, schema, mixed, "element", element);
    for (const yaml::Entry& entry : element.entries)
      widenSchema(binding, schema, mixed, entry.key.text, entry.value);
  }
  if (schema.empty())
    binding.error("no-fields", elements->range,
                  "'elements' must be a list of at least one row, to give the table its fields.",
                  "Write rows such as [{id: 1, name: Elm}].");
  if (!binding.canFinish()) return;

  auto rows = std::make_shared<Batch>(elements->items.size());
  for (Field& field : schema) {
    rows->columns.push_back(createColumn(binding, field, elements->items));
    if (field.type == Type::Nested && !mixed.contains(field.name))
      field.detail = detailOfJson(rows->columns.back().values()->texts);
  }
  binding.bound().report.summary = countOf(schema.size(), "field");
  binding.finish(std::move(schema), CreateStep{std::move(rows)});
}

}  // namespace

TransformSpec createSpec() {
  return {.type = "Create",
          .title = "Type in rows",
          .summary = "A small table that is written in the pipeline itself.",
          .category = Category::Read,
          .arity = Arity::None,
          .synonyms = {"inline", "constant", "literal", "values"},
          .params = {{.key = "elements",
                      .title = "Rows",
                      .help = "A YAML list of rows, such as [{id: 1, name: Elm}].",
                      .kind = ParamKind::Yaml,
                      .required = true},
                     {.key = "reshuffle",
                      .title = "Spread over workers",
                      .help = "Matters on Beam only.",
                      .kind = ParamKind::Flag,
                      .onByDefault = true}},
          .bind = bindCreate};
}

}  // namespace tenon
