#include "core/io/parquet/leaf_cursor.hpp"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>

#include "core/io/parquet/leaf_values.hpp"

namespace tenon::pq {
namespace {

// A few bytes of a file can stand for billions of items.
constexpr std::size_t kMostItemsAtOnce = std::size_t{1} << 26U;

// The source has no padding, so two moves overlap instead of running past the end.
char* copyExactly(std::string_view text, char* out) {
  const std::size_t size = text.size();
  const auto inTwoMoves = [&]<std::size_t kMove>() {
    std::memcpy(out, text.data(), kMove);
    std::memcpy(out + size - kMove, text.end() - kMove, kMove);
  };
  if (size - 8 <= 8)
    inTwoMoves.template operator()<8>();
  else if (size - 4 <= 4)
    inTwoMoves.template operator()<4>();
  else
    std::ranges::copy(text, out);
  return out + size;
}

// A long text of a dictionary may be in every row, so it is copied only once.
void keepTexts(std::span<std::string_view> texts, TextArena& arena) {
  constexpr std::size_t kLongText = 256;
  std::size_t size = 0;
  for (const std::string_view text : texts) size += text.size() < kLongText ? text.size() : 0;
  char* out = arena.allocate(size);
  std::unordered_map<const char*, std::string_view> copies;
  for (std::string_view& text : texts) {
    if (text.size() < kLongText) {
      char* end = copyExactly(text, out);
      text = {std::exchange(out, end), end};
    } else {
      std::string_view& copy = copies[text.data()];
      if (copy.size() != text.size()) copy = arena.copy(text);
      text = copy;
    }
  }
}

void resizeValues(Values& values, std::size_t size) {
  values.size = size;
  if (holdsInts(values.type))
    values.ints.resize(size);
  else if (values.type == Type::Double)
    values.doubles.resize(size);
  else
    values.texts.resize(size);
}

void resizeLevels(LeafRows& rows, const Leaf& leaf, std::size_t count) {
  rows.levelCount = count;
  if (leaf.definition > 0) rows.definitions.resize(count);
  if (leaf.repetition > 0) rows.repetitions.resize(count);
}

std::runtime_error tooFewRows() { return std::runtime_error("a column has fewer rows than the footer says"); }

}  // namespace

std::size_t LeafRows::rowOf(std::size_t value, const Leaf& leaf) const {
  if (definitions.empty()) return value;
  std::size_t rowCount = 0;
  for (std::size_t level = 0; level < levelCount; ++level) {
    if (repetitions.empty() || repetitions[level] == 0) ++rowCount;
    if (definitions[level] == leaf.definition && value-- == 0) break;
  }
  return rowCount - 1;
}

LeafRows LeafCursor::start() const { return {.values = Values(storedType(leaf_.storage), 0)}; }

std::size_t LeafCursor::readLevels(std::size_t count, LeafRows& rows, TextArena& arena) {
  Values& values = rows.values;
  const std::size_t level = rows.levelCount;
  const std::size_t value = values.size;
  resizeLevels(rows, leaf_, level + count);
  resizeValues(values, value + count);
  void* out = holdsInts(values.type)        ? static_cast<void*>(&values.ints[value])
              : values.type == Type::Double ? static_cast<void*>(&values.doubles[value])
                                            : static_cast<void*>(&values.texts[value]);
  const LeafReader::Counts read =
      reader_->read(count, leaf_.definition > 0 ? &rows.definitions[level] : nullptr,
                    leaf_.repetition > 0 ? &rows.repetitions[level] : nullptr, out);
  resizeLevels(rows, leaf_, level + read.levels);
  resizeValues(values, value + read.values);
  if (values.type == Type::Text) keepTexts({values.texts.data() + value, read.values}, arena);
  return read.levels;
}

// Asks for no more levels than rows are still to start, so it goes at most one level too far.
void LeafCursor::readLists(std::size_t rowCount, LeafRows& rows, TextArena& arena) {
  std::size_t started = rows.levelCount;
  while (started <= rowCount) {
    if (rows.levelCount > kMostItemsAtOnce)
      throw std::runtime_error("its lists are too long to hold in memory");
    const std::size_t count = readLevels(rowCount + 1 - started, rows, arena);
    if (count == 0 && started < rowCount) throw tooFewRows();
    if (count == 0) return;
    started += std::count(rows.repetitions.end() - count, rows.repetitions.end(), 0);
  }
  resizeLevels(ahead_, leaf_, 1);
  ahead_.repetitions[0] = 0;
  ahead_.definitions[0] = rows.definitions[rows.levelCount - 1];
  resizeLevels(rows, leaf_, rows.levelCount - 1);
  if (ahead_.definitions[0] != leaf_.definition) return;
  if (rows.values.size == 0) throw tooFewRows();
  ahead_.values = gather(rows.values, {{static_cast<RowId>(rows.values.size - 1)}});
  ahead_.values.owners.clear();
  keepTexts(ahead_.values.texts, ahead_.values.addArena());
  resizeValues(rows.values, rows.values.size - 1);
}

LeafRows LeafCursor::next(std::size_t rowCount) {
  LeafRows rows = std::exchange(ahead_, start());
  TextArena& arena = rows.values.addArena();
  if (leaf_.repetition > 0) readLists(rowCount, rows, arena);
  while (rows.levelCount < rowCount)
    if (readLevels(rowCount - rows.levelCount, rows, arena) == 0) throw tooFewRows();
  return rows;
}

}  // namespace tenon::pq
