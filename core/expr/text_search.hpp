// Python's methods of `str` that find a part, or cut at one, on one row.
#pragma once

#include <algorithm>
#include <array>

#include "core/expr/sequences.hpp"

namespace tenon::expr {

inline constexpr Fault kPartNotFound{"invalid-argument", "does not find its text",
                                     "Use find(), which gives -1 instead.", "ValueError",
                                     "substring not found"};

/// What `find` and `count` search. Unlike a slice, it is nothing if it starts after its end.
inline std::optional<Text> searchWindow(Row row, Text text, Bound start, Bound stop) {
  if (!start && !stop) return text;
  const Int length = lengthOfText(row, text);
  const auto place = [&](Int bound) { return bound < 0 ? std::max<Int>(bound + length, 0) : bound; };
  if (place(start.value_or(0)) > std::min(place(stop.value_or(length)), length)) return std::nullopt;
  return sliceText(row, text, start, stop, std::nullopt);
}

template <bool kLast, bool kMustFind>
Int findPart(Row row, Text text, Text part, Bound start, Bound stop) {
  const auto window = searchWindow(row, text, start, stop);
  const std::size_t found = !window ? Text::npos : kLast ? window->rfind(part) : window->find(part);
  if (!window || found == Text::npos) return kMustFind ? row.fail(kPartNotFound) : Int{-1};
  return lengthOfText(row, Text(text.data(), window->data() + found));
}

inline Int countParts(Row row, Text text, Text part, Bound start, Bound stop) {
  const auto window = searchWindow(row, text, start, stop);
  if (!window) return 0;
  if (part.empty()) return lengthOfText(row, *window) + 1;
  Int count = 0;
  for (std::size_t at = window->find(part); at != Text::npos; at = window->find(part, at + part.size()))
    ++count;
  return count;
}

template <bool kLast>
Tuple partition(Row row, Text text, Text separator) {
  if (separator.empty()) return row.fail(kEmptySeparator);
  const std::size_t at = kLast ? text.rfind(separator) : text.find(separator);
  std::array pieces{kNoText, kNoText, kNoText};
  if (at == Text::npos)
    pieces[kLast ? 2 : 0] = text;
  else
    pieces = {text.substr(0, at), separator, text.substr(at + separator.size())};
  return Tuple(row.keep(pieces).cell());
}

inline Text itemOfTuple(Row row, Tuple tuple, Int index) { return itemAt(row, tuple, index); }

inline List splitFromEnd(Row row, Text text, std::optional<Text> separator, Int limit) {
  if (separator && separator->empty()) return row.fail(kEmptySeparator);
  std::vector<Text>& items = row.listScratch();
  const std::size_t gap = separator ? separator->size() : 0;
  while (true) {
    if (!separator) text = dropLastWhile(text, isSpace);
    if (!separator && text.empty()) break;
    const std::size_t cut = std::ssize(items) == limit ? Text::npos
                            : separator
                                ? text.rfind(*separator)
                                : dropLastWhile(text, [](Text each) { return !isSpace(each); }).size();
    items.push_back(cut == Text::npos ? text : text.substr(cut + gap));
    if (cut == Text::npos) break;
    text = text.substr(0, cut);
  }
  std::ranges::reverse(items);
  return row.keep(items);
}

inline List splitLines(Row row, Text text, bool keepsEnds) {
  const auto continuesLine = [](Text character) {
    const UChar32 c = codePoint(character);
    return (c < '\n' || c > '\r') && (c < 0x1C || c > 0x1E) && c != 0x85 && c != 0x2028 && c != 0x2029;
  };
  std::vector<Text>& lines = row.listScratch();
  while (!text.empty()) {
    const Text rest = dropWhile(text, continuesLine);
    const std::size_t size = text.size() - rest.size();
    const std::size_t end = rest.empty() ? 0 : rest.starts_with("\r\n") ? 2 : firstCharacter(rest).size();
    lines.push_back(text.substr(0, size + (keepsEnds ? end : 0)));
    text.remove_prefix(size + end);
  }
  return row.keep(lines);
}

}  // namespace tenon::expr
