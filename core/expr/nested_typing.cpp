#include "core/expr/nested_typing.hpp"

#include "core/expr/expression.hpp"
#include "core/expr/refusals.hpp"

namespace tenon::expr {
namespace {

bool isJsonList(const NodePtr& node) {
  return node->type == Type::Nested && node->detail.form == Detail::Form::List;
}

NodePtr readPart(NodePtr json, const Field& part, const Term& at) {
  NodePtr node = makeOperation("read " + std::string(typeName(part.type)), {std::move(json)}, at);
  node->mayBeNull = true;
  node->detail = part.detail;
  return part.type == Type::TextList ? makeConversion("from JSON", node) : node;
}

NodePtr asJsonList(const NodePtr& items, const Detail& detail) {
  NodePtr node = makeConversion("from items", items);
  node->detail = detail;
  return node;
}

Guise guiseOfItems(Type type) {
  if (type == Type::Text) return Guise::TextItems;
  return type == Type::Double ? Guise::DoubleItems : isJson(type) ? Guise::None : Guise::IntItems;
}

}  // namespace

NodePtr makeMember(NodePtr row, const Term& at) {
  Field part{at.name, Type::Null};
  if (row->type != Type::Null) {
    const Schema& parts = row->detail.parts;
    const auto position = findField(parts, at.name);
    if (!position) refuseUnknownField(at.token, at.name, parts);
    part = parts[*position];
  }
  return readPart(makeOperation("member", {std::move(row), makeConstant(at.name, at.token)}, at), part, at);
}

NodePtr makeListOf(std::span<const NodePtr> items, const Term& at) {
  Field item{"item", Type::Null};
  std::vector<NodePtr> pieces;
  for (const NodePtr& each : items) {
    if (each->guise != Guise::None || isJson(each->type) || each->isWidened ||
        (each->type != item.type && each->type != Type::Null && item.type != Type::Null))
      refuseUnsupported(at.token, "lists of anything but texts, integers, numbers or booleans of one type",
                        "Convert the items to one type.");
    if (each->type != Type::Null) item.type = each->type;
    pieces.push_back(makeConstant(std::string(pieces.empty() ? "[" : ","), at.token));
    pieces.push_back(makeOperation("as item", {each}, at));
  }
  pieces.push_back(makeConstant(std::string("]"), at.token));
  NodePtr list = makeOperation("read nested", {makeOperation("concatenate", std::move(pieces), at)}, at);
  list->detail = {.form = Detail::Form::List, .parts = {item}};
  return list;
}

NodePtr makeCallOnLists(const Function& function, std::vector<NodePtr> arguments, const Term& at) {
  const std::string_view name = function.name;
  NodePtr& list = name == "in" || name == "join" ? arguments.back() : arguments.front();
  if (!isJsonList(list)) return makeCall(function, std::move(arguments), at);
  const Detail detail = list->detail;
  const Field& item = detail.parts[0];
  const bool readsItems = guiseOfItems(item.type) != Guise::None &&
                          (name == "in" || name == "sum" || name == "sorted" || !function.yieldsWhen.empty());
  if (name == "join" && item.type == Type::Text) {
    list = makeConversion("from JSON", list);
  } else if (readsItems || name == "len" || name == "[]" || name == "[:]") {
    list = makeConversion("to items", list);
    if (readsItems) list->guise = guiseOfItems(item.type);
  }

  NodePtr result = makeCall(function, std::move(arguments), at);
  if (result->type == Type::Null) return result;
  if (name == "sum")
    result->isWidened = item.type == Type::Double;  // That of an empty list is the integer 0.
  if (name == "[:]" || name == "sorted") return asJsonList(result, detail);
  return name == "[]" || !function.yieldsWhen.empty() ? readPart(result, item, at) : result;
}

}  // namespace tenon::expr
