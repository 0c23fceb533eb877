#include "core/io/parquet/assembly.hpp"

#include <cmath>
#include <stdexcept>

#include "core/table/spelling.hpp"

namespace tenon::pq {
namespace {

std::runtime_error levelsDisagree() {
  return std::runtime_error("a column's values do not add up to its rows");
}

Values withNulls(const Shape& shape, LeafRows& rows) {
  if (rows.values.size == rows.levelCount) return std::move(rows.values);
  Selection places{Buffer<RowId>(rows.levelCount), true};
  RowId next = 0;
  for (std::size_t row = 0; row < rows.levelCount; ++row) {
    const bool isThere = rows.definitions[row] == shape.definition;
    places.rows[row] = isThere ? next : kNoRow;
    next += isThere ? 1 : 0;
  }
  if (next != rows.values.size) throw levelsDisagree();
  return gather(rows.values, places);
}

class JsonAssembler {
 public:
  JsonAssembler(const Shape& root, std::span<const LeafRows> leaves) : root_(root) {
    for (const LeafRows& rows : leaves) places_.push_back({&rows});
  }

  Values assemble(std::size_t rowCount) {
    Values values(Type::Nested, rowCount);
    TextArena& arena = values.addArena();
    for (std::size_t row = 0; row < rowCount; ++row) {
      text_.clear();
      add(root_);
      if (text_ == "null")
        values.setNull(row);
      else
        values.texts[row] = arena.copy(text_);
    }
    for (const Place& place : places_)
      if (place.level != place.rows->levelCount) throw levelsDisagree();
    return values;
  }

 private:
  struct Place {
    const LeafRows* rows;
    std::size_t level = 0;
    std::size_t value = 0;
  };

  void add(const Shape& shape) {
    Place& place = places_[shape.firstLeaf - root_.firstLeaf];
    const LeafRows& rows = *place.rows;
    if (place.level >= rows.levelCount) throw levelsDisagree();
    const int definition = rows.definitions.empty() ? 0 : rows.definitions[place.level];
    if (definition < shape.definition) return addEmpty(shape, "null");
    if (shape.kind == Shape::Kind::Leaf) return addValue(place);
    if (shape.kind == Shape::Kind::Row) return addRow(shape);
    if (definition == shape.definition) return addEmpty(shape, "[]");
    text_ += '[';
    do {
      add(shape.parts[0]);
      text_ += ',';
    } while (place.level < rows.levelCount && rows.repetitions[place.level] == shape.repetition);
    text_.back() = ']';
  }

  void addEmpty(const Shape& shape, std::string_view text) {
    text_ += text;
    for (std::size_t leaf = shape.firstLeaf; leaf < shape.leafEnd; ++leaf)
      ++places_[leaf - root_.firstLeaf].level;
  }

  void addRow(const Shape& shape) {
    text_ += '{';
    for (const Shape& part : shape.parts) {
      appendJsonString(text_, part.name);
      text_ += ':';
      add(part);
      text_ += ',';
    }
    text_.back() = '}';
  }

  // JSON has no NaN or infinity, so those are held as strings.
  void addValue(Place& place) {
    const Values& values = place.rows->values;
    const std::size_t at = place.value++;
    ++place.level;
    if (at >= values.size) throw levelsDisagree();
    if (values.isNull(at))
      text_ += "null";
    else if (values.type == Type::Text)
      appendJsonString(text_, values.texts[at]);
    else if (values.type == Type::Double && !std::isfinite(values.doubles[at]))
      appendJsonString(text_, spellValue(values, at));
    else
      text_ += spellValue(values, at);
  }

  const Shape& root_;
  std::vector<Place> places_;
  std::string text_;
};

}  // namespace

Values assemble(const Shape& shape, std::span<LeafRows> leaves, std::size_t rowCount) {
  return shape.kind == Shape::Kind::Leaf ? withNulls(shape, leaves[0])
                                         : JsonAssembler(shape, leaves).assemble(rowCount);
}

}  // namespace tenon::pq
