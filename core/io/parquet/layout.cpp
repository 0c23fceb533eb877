#include "core/io/parquet/layout.hpp"

#include <algorithm>

#include "core/io/parquet/decimals.hpp"

namespace tenon::pq {
namespace {

using Form = Detail::Form;

void chooseField(Leaf& leaf) {
  const auto& [physical, logical, precision, scale, width] = leaf.storage;
  const auto hold = [&](Type type, Detail detail = {}, bool isGuess = false) {
    leaf.field = {{}, type, std::move(detail)};
    leaf.isGuess = isGuess;
  };
  switch (logical) {
    case Logical::Null: return hold(Type::Null);
    case Logical::Text:
    case Logical::Json:
    case Logical::Uuid: return hold(Type::Text);
    case Logical::Half: return hold(Type::Double);
    case Logical::Unsigned: return hold(Type::Int, {Form::Unsigned}, physical == Physical::Int64);
    case Logical::Decimal:
      return hold(scale == 0 ? Type::Int : Type::Double, {Form::Decimal, precision, scale},
                  precision > (scale == 0 ? kDigitsOfInt : kDigitsOfDouble));
    case Logical::Date: return hold(Type::Text, {Form::Date});
    case Logical::Time: return hold(Type::Text, {Form::Time, 0, scale});
    case Logical::LocalTimestamp: return hold(Type::Text, {Form::LocalTimestamp, 0, scale});
    case Logical::Timestamp: return hold(Type::Text, {Form::Timestamp, 0, scale});
    default: break;
  }
  switch (physical) {
    case Physical::Bool: return hold(Type::Bool);
    case Physical::Int32:
    case Physical::Int64: return hold(Type::Int);
    case Physical::Float:
    case Physical::Double: return hold(Type::Double);
    // Microseconds if they will do: written as nanoseconds, a timestamp cannot be later than 2262.
    case Physical::Int96: return hold(Type::Text, {Form::LocalTimestamp, 0, 6}, true);
    case Physical::Bytes: return hold(Type::Text, {}, true);
    default: return hold(Type::Text, {Form::Bytes});
  }
}

class ShapeMaker {
 public:
  ShapeMaker(std::vector<Leaf>& leaves, const std::string& column) : leaves_(leaves), column_(column) {}

  Shape shapeOf(const Node& node, int definition, int repetition) {
    if (node.repetition == Repetition::Repeated)
      return listOf(node.name, contents(node, definition + 1, repetition + 1), definition, repetition);
    const bool isRequired = node.repetition == Repetition::Required;
    Shape shape = contents(node, definition + (isRequired ? 0 : 1), repetition);
    shape.isRequired = isRequired;
    return shape;
  }

 private:
  static Shape listOf(const std::string& name, Shape item, int definition, int repetition) {
    item.name = "item";
    Shape list{Shape::Kind::List, name, definition, repetition + 1, false, item.firstLeaf, item.leafEnd};
    list.parts.push_back(std::move(item));
    return list;
  }

  Shape contents(const Node& node, int definition, int repetition) {
    Shape shape{.name = node.name, .definition = definition, .firstLeaf = leaves_.size()};
    const bool isMap = node.storage.logical == Logical::Map;
    if (node.storage.physical != Physical::Group) {
      chooseField(leaves_.emplace_back(column_, node.storage, definition, repetition));
    } else if ((isMap || node.storage.logical == Logical::List) && node.children.size() == 1 &&
               node.children[0].repetition == Repetition::Repeated) {
      // The format's rules for lists from before the wrapper was required.
      const Node& repeated = node.children[0];
      const bool isWrapper =
          repeated.children.size() == 1 && repeated.name != "array" && repeated.name != node.name + "_tuple";
      shape = listOf(node.name,
                     isWrapper ? shapeOf(repeated.children[0], definition + 1, repetition + 1)
                               : contents(repeated, definition + 1, repetition + 1),
                     definition, repetition);
      if (isMap && shape.parts[0].parts.size() == 2) shape.parts[0].name = kMapItem;
    } else {
      shape.kind = Shape::Kind::Row;
      for (const Node& child : node.children)
        if (Shape part = shapeOf(child, definition, repetition); part.leafEnd > part.firstLeaf)
          shape.parts.push_back(std::move(part));
    }
    shape.leafEnd = leaves_.size();
    return shape;
  }

  std::vector<Leaf>& leaves_;
  const std::string& column_;
};

Field fieldOf(const Shape& shape, std::span<const Leaf> leaves) {
  if (shape.kind == Shape::Kind::Leaf)
    return {shape.name, leaves[shape.firstLeaf].field.type, leaves[shape.firstLeaf].field.detail};
  Field field{shape.name, Type::Nested, {shape.kind == Shape::Kind::Row ? Form::Row : Form::List}};
  for (const Shape& part : shape.parts) field.detail.parts.push_back(fieldOf(part, leaves));
  return field;
}

void addPaths(std::span<const Shape> shapes, const std::string& prefix, std::vector<std::string>& paths) {
  for (const Shape& shape : shapes) {
    if (shape.kind == Shape::Kind::Leaf) paths.push_back(prefix + shape.name);
    addPaths(shape.parts, prefix + shape.name + '\0', paths);
  }
}

void declareLeaf(Leaf& leaf, const Field& declared) {
  const Form form = leaf.field.detail.form;
  if (form == Form::Decimal || form == Form::Unsigned) {
    if (declared.type != Type::Text && (declared.type != Type::Double || form != Form::Decimal)) return;
    leaf.field.type = declared.type;
    leaf.isGuess = false;
  } else if (leaf.storage.physical == Physical::Bytes && declared.type == Type::Text) {
    if (declared.detail.form == Form::Bytes) leaf.widen();
    leaf.isGuess = false;
  }
}

void declareShapes(std::span<const Shape> shapes, const Schema& declared, std::span<Leaf> leaves,
                   bool byName) {
  for (const Shape& shape : shapes) {
    const auto field = byName ? std::ranges::find(declared, shape.name, &Field::name) : declared.begin();
    if (field == declared.end()) continue;
    if (shape.kind == Shape::Kind::Leaf)
      declareLeaf(leaves[shape.firstLeaf], *field);
    else
      declareShapes(shape.parts, field->detail.parts, leaves, shape.kind == Shape::Kind::Row);
  }
}

Storage decimalStorage(const Detail& detail) {
  constexpr int kDigitsOfInt32 = 9;
  constexpr int kDigitsOf16Bytes = 38;
  const int precision = std::max(detail.precision > 0 ? detail.precision : kDigitsOf16Bytes, detail.scale);
  if (precision <= kDigitsOfInt)
    return {precision <= kDigitsOfInt32 ? Physical::Int32 : Physical::Int64, Logical::Decimal, precision,
            detail.scale};
  return {Physical::FixedBytes, Logical::Decimal, precision, detail.scale,
          precision <= kDigitsOf16Bytes ? 16 : 32};
}

Storage storageOf(const Field& field) {
  const int scale = field.detail.scale;
  const int digits = scale > 6 ? 9 : scale > 3 || scale == 0 ? 6 : 3;
  switch (field.detail.form) {
    case Form::Date: return {Physical::Int32, Logical::Date};
    case Form::Time: return {digits == 3 ? Physical::Int32 : Physical::Int64, Logical::Time, 0, digits};
    case Form::LocalTimestamp: return {Physical::Int64, Logical::LocalTimestamp, 0, digits};
    case Form::Timestamp: return {Physical::Int64, Logical::Timestamp, 0, digits};
    case Form::Decimal: return decimalStorage(field.detail);
    case Form::Unsigned: return {Physical::Int64, Logical::Unsigned};
    case Form::Bytes: return {Physical::Bytes};
    default: break;
  }
  switch (field.type) {
    case Type::Bool: return {Physical::Bool};
    case Type::Int: return {Physical::Int64};
    case Type::Double: return {Physical::Double};
    case Type::Nested: return {Physical::Bytes, Logical::Json};
    default: return {Physical::Bytes, Logical::Text};
  }
}

Node nodeOf(const Field& field) {
  const Schema& parts = field.detail.parts;
  if (field.type != Type::TextList && parts.empty()) return {.name = field.name, .storage = storageOf(field)};
  if (field.detail.form == Form::Row) return {.name = field.name, .children = nodesOf(parts)};

  Node item = nodeOf(parts.empty() ? Field() : parts[0]);
  if (item.name == kMapItem && item.children.size() == 2) {
    item.repetition = Repetition::Repeated;
    item.children[0].repetition = Repetition::Required;
    return {.name = field.name, .storage = {.logical = Logical::Map}, .children = {std::move(item)}};
  }
  item.name = "element";
  return {.name = field.name,
          .storage = {.logical = Logical::List},
          .children = {{.name = "list", .repetition = Repetition::Repeated, .children = {std::move(item)}}}};
}

}  // namespace

void Leaf::widen() {
  if (storage.physical == Physical::Int96)
    field.detail.scale = 9;
  else if (field.type == Type::Text)
    field.detail.form = Form::Bytes;
  field.type = Type::Text;
  isGuess = false;
}

bool Leaf::isWide() const {
  const Form form = field.detail.form;
  return field.type == Type::Text && (form == Form::Bytes || form == Form::Decimal || form == Form::Unsigned);
}

bool Leaf::canWiden() const {
  if (isNumber(field.type)) return field.detail.form != Form::Plain;
  return storage.physical == Physical::Bytes && storage.logical == Logical::None;
}

std::vector<std::string> Layout::leafPaths() const {
  std::vector<std::string> paths;
  addPaths(columns, {}, paths);
  return paths;
}

Layout::Layout(std::span<const Node> nodes) {
  for (const Node& node : nodes)
    if (Shape shape = ShapeMaker(leaves, node.name).shapeOf(node, 0, 0); shape.leafEnd > shape.firstLeaf)
      columns.push_back(std::move(shape));
}

Schema Layout::schema() const {
  Schema fields;
  for (const Shape& column : columns) fields.push_back(fieldOf(column, leaves));
  return fields;
}

void Layout::declare(const Schema& declared) { declareShapes(columns, declared, leaves, true); }

std::vector<Node> nodesOf(const Schema& schema) {
  std::vector<Node> nodes;
  for (const Field& field : schema) nodes.push_back(nodeOf(field));
  return nodes;
}

}  // namespace tenon::pq
