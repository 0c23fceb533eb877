#include "core/table/values.hpp"

#include <algorithm>

namespace tenon {
namespace {

template <class T>
void gatherArray(const Buffer<T>& from, const Selection& selection, T gap, Buffer<T>& to) {
  const T* source = from.data();
  T* out = to.data();
  if (selection.hasGaps) {
    for (const RowId row : selection.rows) *out++ = row == kNoRow ? gap : source[row];
  } else {
    for (const RowId row : selection.rows) *out++ = source[row];
  }
}

}  // namespace

Values::Values(Type type, std::size_t size) : type(type), size(size) {
  if (holdsInts(type))
    ints.resize(size);
  else if (type == Type::Double)
    doubles.resize(size);
  else if (holdsTexts(type))
    texts.resize(size);
  else
    states.assign(size, CellState::Null);
}

Values Values::nulls(Type type, std::size_t size) {
  Values values(type, size);
  for (std::size_t row = 0; row < size; ++row) values.setNull(row);
  return values;
}

void Values::setNull(std::size_t row, CellState state) {
  if (states.empty()) states.assign(size, CellState::Present);
  states[row] = state;
  if (holdsInts(type))
    ints[row] = 0;
  else if (type == Type::Double)
    doubles[row] = 0;
  else if (holdsTexts(type))
    texts[row] = kNoText;
}

TextArena& Values::addArena() {
  auto arena = std::make_shared<TextArena>();
  owners.push_back(arena);
  return *arena;
}

Values gather(const Values& from, const Selection& selection) {
  Values to(from.type, selection.rows.size());
  to.owners = from.owners;
  if (holdsInts(from.type))
    gatherArray<std::int64_t>(from.ints, selection, 0, to.ints);
  else if (from.type == Type::Double)
    gatherArray<double>(from.doubles, selection, 0, to.doubles);
  else if (holdsTexts(from.type))
    gatherArray(from.texts, selection, kNoText, to.texts);

  if (!from.states.empty()) {
    to.states.resize(to.size);
    gatherArray(from.states, selection, CellState::Null, to.states);
  } else if (selection.hasGaps) {
    to.states.resize(to.size);
    std::ranges::transform(selection.rows, to.states.begin(),
                           [](RowId row) { return row == kNoRow ? CellState::Null : CellState::Present; });
  }
  return to;
}

void appendValues(Values& whole, const Values& part) {
  whole.ints.append(part.ints.data(), part.ints.size());
  whole.doubles.append(part.doubles.data(), part.doubles.size());
  whole.texts.append(part.texts.data(), part.texts.size());
  if (!part.states.empty()) {
    if (whole.states.empty()) whole.states.assign(whole.size, CellState::Present);
    whole.states.append(part.states.data(), part.size);
  } else if (!whole.states.empty()) {
    std::fill_n(whole.states.extend(part.size), part.size, CellState::Present);
  }
  whole.size += part.size;
}

}  // namespace tenon
