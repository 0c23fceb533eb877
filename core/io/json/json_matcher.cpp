#include "core/io/json/json_matcher.hpp"

#include "core/table/text_arena.hpp"

namespace tenon {
namespace {

std::string_view keyAndColon(std::string_view name, TextArena& arena) {
  std::string text;
  appendJsonString(text, name);
  return arena.copy(text + ':');
}

const char* pastOneSpace(const char* at, bool& hasSpaces) {
  if (*at != ' ') return at;
  hasSpaces = true;
  return at + 1;
}

}  // namespace

// A shape that is both a row and a list has their parts mixed, so it matches neither.
ShapeMatcher::ShapeMatcher(const Shape& shape, TextArena& arena) : key_(keyAndColon(shape.name, arena)) {
  if (shape.isAny) return;
  scalars_ = shape.scalars;
  isRow_ = shape.isRow && !shape.isList;
  isList_ = shape.isList && !shape.isRow && shape.parts.size() == 1;
  for (const Shape& part : shape.parts) parts_.emplace_back(part, arena);
}

inline const char* ShapeMatcher::endOfPart(const char* at, bool& hasSpaces) const {
  if (*at == '{' || *at == '[') return endOf(at, hasSpaces);
  const auto [size, kind] = plainTokenAt(at);
  return size > 0 && (kind & ~scalars_) == 0 ? at + size : nullptr;
}

const char* ShapeMatcher::endOf(const char* at, bool& hasSpaces) const {
  const bool isRow = *at++ == '{';
  if (isRow ? !isRow_ : !isList_) return nullptr;
  const char closing = isRow ? '}' : ']';
  if (*at == closing) return at + 1;
  for (auto part = parts_.begin();; at = pastOneSpace(at + 1, hasSpaces)) {
    if (isRow) {
      while (part != parts_.end() && !part->key_.isAt(at)) ++part;
      if (part == parts_.end()) return nullptr;
      at = pastOneSpace(at + part->key_.size(), hasSpaces);
    }
    at = (isRow ? part++ : part)->endOfPart(at, hasSpaces);
    if (at == nullptr || *at != ',') return at != nullptr && *at == closing ? at + 1 : nullptr;
  }
}

}  // namespace tenon
