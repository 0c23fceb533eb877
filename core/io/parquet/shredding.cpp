#include "core/io/parquet/shredding.hpp"

#include <simdjson.h>

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/io/parquet/plain_values.hpp"

namespace tenon::pq {
namespace {

using JsonValue = simdjson::ondemand::value;
using JsonType = simdjson::ondemand::json_type;

class Shredder {
 public:
  Shredder(const Layout& layout, std::span<Piece> pieces) : layout_(layout), pieces_(pieces) {}

  void addAll(const Values& json, const Shape& shape) {
    static_assert(kPadding >= simdjson::SIMDJSON_PADDING);
    simdjson::ondemand::parser parser;
    for (row_ = 0; row_ < json.size; ++row_) {
      if (json.isNull(row_)) {
        addNull(shape, 0);
        continue;
      }
      const std::string_view text = json.texts[row_];
      try {
        simdjson::ondemand::document document =
            parser.iterate(text.data(), text.size(), text.size() + kPadding);
        // Asking a root value for a scalar, even by is_null, is undefined behaviour in simdjson.
        addPresent(document.get_value(), shape, 0);
      } catch (const simdjson::simdjson_error&) {
        throw Unwritable(row_, std::string(text), "the row or list that its type describes");
      }
    }
  }

 private:
  void add(JsonValue value, const Shape& shape, int repetition) {
    if (value.is_null()) return addNull(shape, repetition);
    addPresent(value, shape, repetition);
  }

  void addPresent(JsonValue value, const Shape& shape, int repetition) {
    switch (shape.kind) {
      case Shape::Kind::Leaf: return addValue(value, shape, repetition);
      case Shape::Kind::Row: return addRow(value, shape, repetition);
      case Shape::Kind::List: return addList(value, shape, repetition);
    }
  }

  void addLevels(const Shape& shape, int definition, int repetition) {
    for (std::size_t leaf = shape.firstLeaf; leaf < shape.leafEnd; ++leaf) {
      Piece& piece = pieces_[leaf];
      ++piece.levelCount;
      piece.definitions.append(static_cast<std::uint16_t>(definition));
      if (layout_.leaves[leaf].repetition > 0)
        piece.repetitions.append(static_cast<std::uint16_t>(repetition));
    }
  }

  void addNull(const Shape& shape, int repetition) {
    if (shape.isRequired) throw Unwritable(row_, "null", "an entry or a key of a map");
    addLevels(shape, shape.definition - 1, repetition);
  }

  void addValue(JsonValue value, const Shape& shape, int repetition) {
    const Storage& storage = layout_.leaves[shape.firstLeaf].storage;
    const bool isString = storage.logical != Logical::Json && value.type().value() == JsonType::string;
    const std::string_view text = isString ? value.get_string().value() : value.raw_json().value();
    Piece& piece = pieces_[shape.firstLeaf];
    if (!appendSpelled(text, storage, piece.plain))
      throw Unwritable(row_, std::string(text), describeStorage(storage));
    ++piece.valueCount;
    addLevels(shape, shape.definition, repetition);
  }

  void addList(JsonValue value, const Shape& shape, int repetition) {
    bool isEmpty = true;
    for (auto item : value.get_array())
      add(item.value(), shape.parts[0], std::exchange(isEmpty, false) ? repetition : shape.repetition);
    if (isEmpty) addLevels(shape, shape.definition, repetition);
  }

  void addRow(JsonValue value, const Shape& shape, int repetition) {
    std::vector<bool> isSeen(shape.parts.size());
    std::size_t part = 0;  // Keys usually come in order.
    for (simdjson::ondemand::field field : value.get_object()) {
      const std::string_view key = field.unescaped_key();
      if (part == isSeen.size() || shape.parts[part].name != key)
        part = std::ranges::find(shape.parts, key, &Shape::name) - shape.parts.begin();
      if (part == isSeen.size() || isSeen[part])
        throw Unwritable(row_, std::string(key), "a further key of " + quote(shape.name));
      isSeen[part] = true;
      add(field.value(), shape.parts[part++], repetition);
    }
    for (part = 0; part < isSeen.size(); ++part)
      if (!isSeen[part]) addNull(shape.parts[part], repetition);
  }

  const Layout& layout_;
  std::span<Piece> pieces_;
  std::size_t row_ = 0;
};

}  // namespace

void shred(const Values& json, const Shape& shape, const Layout& layout, std::span<Piece> pieces) {
  Shredder(layout, pieces).addAll(json, shape);
}

}  // namespace tenon::pq
