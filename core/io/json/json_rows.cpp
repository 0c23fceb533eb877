#include "core/io/json/json_rows.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/io/json/json_matcher.hpp"
#include "core/io/json/json_stops.hpp"

namespace tenon {
namespace {

bool isPlainName(std::string_view name) {
  return std::ranges::none_of(name, [](char c) { return c == '"' || c == '\\'; });
}

void setToken(std::uint32_t* marks, std::ptrdiff_t begin, std::size_t size) {
  marks[0] = static_cast<std::uint32_t>(begin);
  marks[1] = static_cast<std::uint32_t>(begin + size + 1);
}

}  // namespace

JsonRows::JsonRows(const char* text, Survey& survey, const FieldMask* needed, std::size_t declaredCount)
    : text_(text), survey_(survey), declaredCount_(declaredCount), columns_(survey.names.size()) {
  for (std::size_t c = 0; c < columns_.size(); ++c) {
    columns_[c].nameIsPlain = isPlainName(survey.names[c]);
    if (needed != nullptr && c < needed->size() && (*needed)[c])
      columns_[c].mark = std::exchange(cells_.stride, cells_.stride + 2);
  }
}

// All null.
std::uint32_t* JsonRows::addMarks() {
  std::uint32_t* marks = cells_.marks.extend(cells_.stride);
  for (std::size_t mark = 0, stride = cells_.stride; mark < stride; mark += 2) setToken(marks + mark, 0, 0);
  return marks;
}

void JsonRows::add(simdjson::ondemand::object object) {
  std::uint32_t* marks = addMarks();
  lastRow_.clear();
  for (simdjson::ondemand::field field : object) {
    const std::size_t position = columnOf(field, lastRow_.empty() ? 0 : lastRow_.back().column + 1);
    ColumnState& column = columns_[position];
    const std::string_view token = tokenOf(field.value());
    lastRow_.push_back({position, token});
    const CellKind kind = readValue(field.value(), token, position);
    column.kinds |= kind;
    if (column.mark != kUnneeded)
      setToken(marks + column.mark, token.data() - text_, kind == kEmptyCell ? 0 : token.size());
  }
  ++cells_.rowCount;
}

// A value of the model row, and the text before it.
struct JsonRows::Slot {
  Slot(std::string_view before, std::size_t itsColumn, std::size_t itsMark)
      : lead(before),
        stopCount(std::ranges::count_if(before, isJsonStop)),
        firstStop(std::ranges::find_if(before, isJsonStop) - before.begin()),
        column(itsColumn),
        mark(itsMark) {}

  Literal lead;
  std::size_t stopCount;
  std::size_t firstStop;  // Every lead has one: the quote of a key, or the line's end.
  std::size_t column;
  std::size_t mark;
  std::unique_ptr<ShapeMatcher> nested;
  CellKinds kinds = kEmptyCell;
};

// The last slot has no value, only the row's ending. There is none if a key comes twice.
std::vector<JsonRows::Slot> JsonRows::slotsOf(std::string_view model, TextArena& arena) const {
  std::vector<Slot> slots;
  std::vector<bool> isTaken(columns_.size());
  const char* after = model.data();
  for (const auto& [position, token] : lastRow_) {
    if (isTaken[position]) return {};
    isTaken[position] = true;
    const ColumnState& column = columns_[position];
    Slot& slot = slots.emplace_back(std::string_view(after, token.data()), position, column.mark);
    if (column.nested) slot.nested = std::make_unique<ShapeMatcher>(column.nested->shape(), arena);
    bool hasSpaces = false;
    after = opensNested(token) ? slot.nested->endOf(token.data(), hasSpaces) : token.end();
    if (after == nullptr) return {};
  }
  slots.emplace_back(std::string_view(after, model.end()), 0, kUnneeded);
  return slots;
}

const char* JsonRows::addNested(const Slot& slot, const char* at) {
  bool hasSpaces = false;
  const char* end = slot.nested ? slot.nested->endOf(at, hasSpaces) : nullptr;
  if (end == nullptr || !hasSpaces || slot.mark == kUnneeded) return end;
  std::size_t size = end - at;
  char* compact = arena_->allocate(size);
  if (simdjson::minify(at, size, compact, size) != simdjson::SUCCESS) return nullptr;
  columns_[slot.column].rewritten.push_back({cells_.rowCount, {compact, size}});
  return end;
}

// `stop` is the first at or after `at` throughout.
inline const char* JsonRows::addRowAlike(std::span<Slot> slots, const char* at, const std::uint32_t*& stop) {
  const char* const base = text_;
  std::uint32_t* const marks = addMarks();
  for (Slot* slot = slots.data();; ++slot) {
    if (!slot->lead.isAt(at)) return nullptr;
    at += slot->lead.size();
    stop += slot->stopCount;
    if (slot == &slots.back()) return at;

    const char* end = nullptr;
    CellKind kind = kTextCell;
    if (*at == '"') {
      end = base + stop[1] + 1;
      stop += 2;
      if (end[-1] != '"') return nullptr;
    } else if (*at == '{' || *at == '[') {
      end = addNested(*slot, at);
      if (end == nullptr) return nullptr;
      kind = kNestedCell;
      while (base + *stop < end) ++stop;
    } else {
      if (std::cmp_less_equal(base + *stop - at, slot[1].firstStop)) return nullptr;
      end = base + *stop - slot[1].firstStop;
      kind = plainBareKind({at, end});
      if (kind == kTextCell) return nullptr;
    }
    slot->kinds |= kind;
    if (slot->mark != kUnneeded) setToken(marks + slot->mark, at - base, kind == kEmptyCell ? 0 : end - at);
    at = end;
  }
}

std::size_t JsonRows::addAlike(std::string_view model, std::string_view text) {
  TextArena keys;
  std::vector<Slot> slots = text.empty() ? std::vector<Slot>() : slotsOf(model, keys);
  if (slots.empty()) return 0;
  const auto start = static_cast<std::uint32_t>(text.data() - text_);
  if (stops_.empty()) stops_ = findJsonStops(text, start);

  const char* row = text.data();
  for (const std::uint32_t* stop = std::ranges::lower_bound(stops_, start); row != text.end();
       ++cells_.rowCount) {
    const char* next = addRowAlike(slots, row, stop);
    if (next == nullptr) break;
    row = next;
  }
  cells_.marks.resize(cells_.rowCount * cells_.stride);
  for (const Slot& slot : std::span(slots).first(slots.size() - 1)) {
    columns_[slot.column].kinds |= slot.kinds;
    forgetRewrite(columns_[slot.column]);
  }
  return static_cast<std::size_t>(row - text.data());
}

std::size_t JsonRows::columnOf(simdjson::ondemand::field& field, std::size_t expected) {
  const char* key = field.key().raw();
  if (expected < columns_.size() && columns_[expected].nameIsPlain &&
      field.escaped_key() == survey_.names[expected])
    return expected;

  for (std::size_t c = positions_.size(); c < columns_.size(); ++c) positions_.emplace(survey_.names[c], c);
  const auto [place, isNew] =
      positions_.try_emplace(std::string(field.unescaped_key(false).value()), columns_.size());
  if (isNew) {
    if (columns_.size() == kMostColumns)
      throw BadJsonValue(key, "The objects have more than " + countOf(kMostColumns, "different key") + ".");
    survey_.names.push_back(place->first);
    survey_.kinds.push_back(kEmptyCell);
    columns_.push_back({.nameIsPlain = isPlainName(place->first)});
  }
  return place->second;
}

CellKind JsonRows::readValue(simdjson::ondemand::value value, std::string_view token, std::size_t position) {
  ColumnState& column = columns_[position];
  forgetRewrite(column);  // Of a key that comes twice, the last value counts.

  if (token.starts_with('"')) {
    if (hasEscapes(token))
      rewrite(column, value.get_string().value());
    else  // simdjson would skip an unread string before a colon as a key, and the rest of its object with it.
      value.get_raw_json_string().value();
    return kTextCell;
  }
  if (opensNested(token)) {
    if (!column.nested)
      column.nested = std::make_unique<NestedJson>(survey_.shape(position), position < declaredCount_);
    rewrite(column, column.nested->read(value));
    return kNestedCell;
  }
  return kindOfBareToken(token, value);
}

void JsonRows::rewrite(ColumnState& column, std::string_view text) {
  if (column.mark != kUnneeded) column.rewritten.push_back({cells_.rowCount, arena_->copy(text)});
}

// Of the row that is being added.
void JsonRows::forgetRewrite(ColumnState& column) const {
  if (!column.rewritten.empty() && column.rewritten.back().row == cells_.rowCount)
    column.rewritten.pop_back();
}

void JsonRows::widenSurvey() {
  for (std::size_t c = 0; c < columns_.size(); ++c) {
    survey_.kinds[c] |= columns_[c].kinds;
    if (columns_[c].nested) survey_.shapes[c] = columns_[c].nested->shape();
  }
}

Batch JsonRows::finish(Buffer<char> text) {
  cells_.text = std::move(text);
  const auto cells = std::make_shared<const Cells>(std::move(cells_));
  Batch batch{.rowCount = cells->rowCount, .columns = std::vector<Column>(columns_.size())};
  for (std::size_t c = 0; c < columns_.size(); ++c) {
    const ColumnState& column = columns_[c];

    if (column.mark == kUnneeded) continue;
    const Type type = typeOfKinds(survey_.kinds[c]);
    batch.columns[c] =
        Column(type, {cells, column.mark, type != Type::Text || (column.kinds & ~kTextCell) == 0});
    if (column.rewritten.empty()) continue;
    Values values = *batch.columns[c].values();
    values.owners.push_back(arena_);
    for (const auto& [row, rewritten] : column.rewritten) values.texts[row] = rewritten;
    batch.columns[c] = Column(std::move(values));
  }
  return batch;
}

}  // namespace tenon
