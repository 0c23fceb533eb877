#include "core/beam/python_fields.hpp"

#include "core/base/free_name.hpp"
#include "core/expr/plain_python.hpp"

namespace tenon::beam {
namespace {

using yaml::Node;

Node typeMap(const Field& field, bool mayBeNull) {
  Node map = Node::ofMap({});
  if (field.type == Type::TextList || field.detail.form == Detail::Form::List) {
    map.set("type", Node::ofText("array"));
    map.set("items", field.detail.parts.empty() ? typeMap({}, false) : typeMap(field.detail.parts[0], true));
  } else if (field.type == Type::Nested) {
    map.set("type", Node::ofText("object"));
    Node& properties = map.set("properties", Node::ofMap({}));
    for (const Field& part : field.detail.parts) properties.set(part.name, typeMap(part, false));
  } else {
    map.set("type", Node::ofText(std::string(outputTypeWord(field.type).value_or("string"))));
  }
  if (mayBeNull) map.set("nullable", Node::ofBool(true));
  return map;
}

}  // namespace

Node blockMap(std::vector<std::pair<std::string, Node>> entries) {
  Node map = Node::ofMap(std::move(entries));
  map.style = yaml::Style::Block;
  return map;
}

bool needsWorker(const Projection& projection) {
  const auto* computed = std::get_if<Computation>(&projection.from);
  return computed != nullptr && !computed->expression.isNative();
}

std::optional<Expression> nativeExpressionIn(const Node& node, const Schema& input) {
  const Node* lambda = node.find("callable");
  const Node* scalar = lambda != nullptr ? lambda : node.isScalar() ? &node : node.find("expression");
  if (scalar == nullptr) return std::nullopt;
  auto compiled = lambda != nullptr ? Expression::compileLambda(scalar->text, input, true)
                                    : Expression::compileCondition(scalar->text, input);
  return compiled ? std::optional(*std::move(compiled)) : std::nullopt;
}

Node* codeIn(Node& node) {
  if (node.isScalar()) return &node;
  return node.find(node.find("callable") != nullptr ? "callable" : "expression");
}

void declareType(Node& node, const Field& field, bool mayBeNull) {
  if (node.isScalar()) node = blockMap({{"expression", Node::ofText(node.text)}});
  node.set("output_type", outputType(field, mayBeNull));
}

std::string pythonOf(const Projection& projection, const Schema& input) {
  if (const auto* field = std::get_if<std::size_t>(&projection.from))
    return fieldReference(input[*field].name);
  const Expression& expression = std::get<Computation>(projection.from).expression;
  if (!expression.isNative()) return expression.text();
  std::string python = plainExpression(expression);
  if (!expression.givesDate()) return python;
  return (expression.mayBeNull() ? "None if " + asOperand(python) + " is None else " : "") +
         asOperand(python) + ".isoformat()";
}

std::string asOperand(const std::string& expression) {
  return fieldReference(expression) == expression ? expression : '(' + expression + ')';
}

std::string converted(const std::string& expression, Type to, bool mayBeNull) {
  const std::string operand = asOperand(expression);
  const std::string value = to == Type::Bool ? "str(" + expression + ").lower() == 'true'"
                                             : (to == Type::Int      ? "int("
                                                : to == Type::Double ? "float("
                                                                     : "str(") +
                                                   expression + ')';
  return mayBeNull ? "None if " + operand + " is None else " + value : value;
}

Node outputType(const Field& field, bool mayBeNull) {
  const Node map = typeMap(field, mayBeNull);
  return map.entries.size() == 1 ? map.entries[0].value : map;
}

Node typedField(const std::string& expression, const Field& field, bool mayBeNull) {
  return blockMap({{"expression", Node::ofText(expression)}, {"output_type", outputType(field, mayBeNull)}});
}

Node passedFields(const Schema& schema) {
  Node fields = blockMap();
  for (const Field& field : schema)
    fields.entries.push_back({Node::ofText(field.name), Node::ofText(fieldReference(field.name))});
  return fields;
}

Node mapConfig(Node fields, bool appends) {
  Node config = blockMap({{"language", Node::ofText("python")}});
  if (appends) config.set("append", Node::ofBool(true));
  config.set("fields", std::move(fields));
  return config;
}

std::string freeFieldName(const Schema& schema, const std::string& stem) {
  return firstFreeName(stem, [&](const std::string& name) { return findField(schema, name).has_value(); });
}

}  // namespace tenon::beam
