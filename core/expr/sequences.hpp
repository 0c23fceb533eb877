// Texts and lists as Python's sequences, on one row: length, index, slice and search.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/base/wording.hpp"
#include "core/expr/kernel.hpp"
#include "core/expr/text_methods.hpp"
#include "core/expr/unicode.hpp"

namespace tenon::expr {

constexpr Fault badIndex(std::string_view pythonMessage) {
  return {"index-out-of-range", "has an index out of range",
          "Test the length first, as in: x[1] if len(x) > 1 else None", "IndexError", pythonMessage};
}
inline constexpr Fault kBadTextIndex = badIndex("string index out of range");
inline constexpr Fault kBadIndex = badIndex("list index out of range");
inline constexpr Fault kZeroStep{"invalid-argument", "has a step of zero", "Use any other step.",
                                 "ValueError", "slice step cannot be zero"};
constexpr Fault emptyList(std::string_view pythonMessage) {
  return {"invalid-argument", "is given an empty list", "Test the list first, as in: max(x) if x else None",
          "ValueError", pythonMessage};
}
inline constexpr Fault kNoGreatest = emptyList("max() arg is an empty sequence");
inline constexpr Fault kNoLeast = emptyList("min() arg is an empty sequence");

using Bound = std::optional<Int>;

inline Int lengthOfText(Row /*row*/, Text text) { return static_cast<Int>(characterCount(text)); }
inline Int lengthOfList(Row /*row*/, List list) { return static_cast<Int>(list.size()); }

inline Text dropCharacters(Text text, Int count) {
  return dropWhile(text, [&](Text /*character*/) { return count-- > 0; });
}

inline Text characterAt(Row row, Text text, Int index) {
  const Text rest =
      index >= 0 ? dropCharacters(text, index)
                 : dropLastWhile(text, [left = index](Text /*character*/) mutable { return ++left < 0; });
  if (rest.empty()) return row.fail(kBadTextIndex);
  return index >= 0 ? firstCharacter(rest) : lastCharacter(rest);
}

inline Text itemAt(Row row, List list, Int index) {
  const auto position = static_cast<std::size_t>(index < 0 ? index + lengthOfList(row, list) : index);
  if (position >= list.size()) return row.fail(kBadIndex);
  return list[position];
}

/// `text.split(separator, limit)[index]` for an index from 0, which builds no list and stops at the piece.
inline Text pieceAt(Row row, Text text, std::optional<Text> separator, Int limit, Int index) {
  if (separator && separator->empty()) return row.fail(kEmptySeparator);
  Pieces pieces(text, separator, limit);
  while (const auto piece = pieces.next())
    if (index-- == 0) return *piece;
  return row.fail(kBadIndex);
}

/// The positions that a slice picks from a sequence of `size` items. The step is not zero.
struct Slice {
  Slice(Int size, Bound start, Bound stop, Bound stride)
      : step(std::clamp(stride.value_or(1), -size - 1, size + 1)) {
    const Int lowest = step > 0 ? 0 : -1;
    const Int highest = size + lowest;
    const auto place = [&](Int bound) {
      return std::clamp(bound < 0 ? bound + size : bound, lowest, highest);
    };
    first = start ? place(*start) : step > 0 ? lowest : highest;
    const Int end = stop ? place(*stop) : step > 0 ? highest : lowest;
    count = step == 1 ? std::max<Int>(end - first, 0)
                      : std::max<Int>((end - first + step + (step > 0 ? -1 : 1)) / step, 0);
  }
  std::size_t operator[](Int index) const { return static_cast<std::size_t>(first + index * step); }

  Int step;
  Int first = 0;
  Int count = 0;
};

inline Text sliceText(Row row, Text text, Bound start, Bound stop, Bound step) {
  if (step == 0) return row.fail(kZeroStep);
  const Int length = lengthOfText(row, text);
  const Slice slice(length, start, stop, step);
  if (slice.step == 1) {
    if (length == std::ssize(text)) return text.substr(slice[0], static_cast<std::size_t>(slice.count));
    const Text tail = dropCharacters(text, slice.first);
    return tail.substr(0, tail.size() - dropCharacters(tail, slice.count).size());
  }
  std::vector<Text>& characters = row.listScratch();
  for (; !text.empty(); text.remove_prefix(characters.back().size()))
    characters.push_back(firstCharacter(text));
  std::string& picked = row.textScratch();
  for (Int i = 0; i < slice.count; ++i) picked += characters[slice[i]];
  return row.arena().copy(picked);
}

inline List sliceList(Row row, List list, Bound start, Bound stop, Bound step) {
  if (step == 0) return row.fail(kZeroStep);
  const Slice slice(lengthOfList(row, list), start, stop, step);
  std::vector<Text>& items = row.listScratch();
  for (Int i = 0; i < slice.count; ++i) items.push_back(list[slice[i]]);
  return row.keep(items);
}

inline List concatenateLists(Row row, List a, List b) { return List(concatenate(row, a.cell(), b.cell())); }

inline bool isInList(Row /*row*/, std::optional<Text> item, List list) {
  for (std::size_t i = 0; i < list.size(); ++i)
    if (list[i] == item) return true;
  return false;
}

inline List sortedList(Row row, List list, bool isReversed) {
  std::vector<Text>& items = row.listScratch();
  for (std::size_t i = 0; i < list.size(); ++i) items.push_back(list[i]);
  std::ranges::sort(items);
  if (isReversed) std::ranges::reverse(items);
  return row.keep(items);
}

template <class Better>
Text bestItem(Row row, List list) {
  if (list.size() == 0) return row.fail(std::is_same_v<Better, std::less<>> ? kNoLeast : kNoGreatest);
  Text best = list[0];
  for (std::size_t i = 1; i < list.size(); ++i) best = std::min(best, list[i], Better{});
  return best;
}

}  // namespace tenon::expr
