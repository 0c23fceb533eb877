#include "core/engine/test_rows.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/table/beam_objects.hpp"
#include "core/transforms/objects_as_text.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

Node jsonAsYaml(const nlohmann::ordered_json& json) {
  if (json.is_boolean()) return Node::ofBool(json.get<bool>());
  if (json.is_number_integer()) return Node::ofInt(json.get<std::int64_t>());
  if (json.is_number()) return Node::ofDouble(json.get<double>());
  if (json.is_string()) return Node::ofText(json.get<std::string>());
  if (json.is_null()) return {};
  Node node{.kind = json.is_array() ? Kind::List : Kind::Map};
  for (const auto& [key, value] : json.items()) {
    if (json.is_array())
      node.items.push_back(jsonAsYaml(value));
    else
      node.entries.push_back({Node::ofText(key), jsonAsYaml(value)});
  }
  return node;
}

Node cellAsYaml(const Field& field, const Values& values, std::size_t row) {
  if (values.isNull(row)) return {};
  if (isBeamObject(field)) return treeOfObject(field, values.texts[row]);
  if (values.type == Type::Bool) return Node::ofBool(values.ints[row] != 0);
  if (values.type == Type::Int) return Node::ofInt(values.ints[row]);
  if (values.type == Type::Double) return Node::ofDouble(values.doubles[row]);
  if (isJson(values.type)) return jsonAsYaml(nlohmann::ordered_json::parse(values.texts[row]));
  return Node::ofText(std::string(values.texts[row]));
}

Node sampleCell(const Field& field) {
  if (field.detail.form == Detail::Form::Row) return sampleRow(field.detail.parts);
  if (field.detail.form == Detail::Form::List) return Node::ofList({sampleCell(field.detail.parts[0])});
  switch (field.type) {
    case Type::Bool: return Node::ofBool(false);
    case Type::Int: return Node::ofInt(0);
    case Type::Double: return Node::ofDouble(0);
    case Type::Text: return Node::ofText("");
    case Type::TextList: return Node::ofList({Node::ofText("")});
    default: return {};
  }
}

std::string numberKey(double number) {
  constexpr double kPastIntegers = 0x1p63;
  const bool isWhole = std::trunc(number) == number && std::abs(number) < kPastIntegers;
  return isWhole ? std::to_string(static_cast<std::int64_t>(number)) : Node::ofDouble(number).text;
}

}  // namespace

std::vector<Node> rowsAsYaml(const Preview& preview) {
  std::vector<Node> rows(preview.rows.rowCount, Node::ofMap({}));
  for (std::size_t field = 0; field < preview.schema.size() && !rows.empty(); ++field) {
    const SharedValues values = preview.rows.columns[field].values();
    for (std::size_t row = 0; row < rows.size(); ++row)
      rows[row].entries.push_back(
          {Node::ofText(preview.schema[field].name), cellAsYaml(preview.schema[field], *values, row)});
  }
  return rows;
}

Node sampleRow(const Schema& fields) {
  Node row = Node::ofMap({});
  for (const Field& field : fields) row.set(field.name, sampleCell(field));
  return row;
}

std::string comparisonKey(const Node& row) {
  const auto textKey = [](const std::string& text) { return std::to_string(text.size()) + '"' + text; };
  if (row.kind == Kind::Null) return "null";
  if (row.kind == Kind::Text) return textKey(row.text);
  if (row.isScalar()) return row.kind == Kind::Double ? numberKey(row.number) : std::to_string(row.integer);

  std::vector<std::string> parts;
  for (const yaml::Entry& entry : row.entries)
    if (entry.value.kind != Kind::Null) parts.push_back(textKey(entry.key.text) + comparisonKey(entry.value));
  std::ranges::sort(parts);
  for (const Node& item : row.items) parts.push_back(comparisonKey(item));
  std::string key = row.kind == Kind::Map ? "{" : "[";
  for (const std::string& part : parts) key.append(part).push_back(',');
  return key + ')';
}

}  // namespace tenon
