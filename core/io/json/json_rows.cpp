#include "core/io/json/json_rows.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/io/json/json_tokens.hpp"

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

[[gnu::flatten]] std::size_t JsonRows::addAlike(std::string_view model, std::string_view text) {
  struct Slot {
    Literal lead;
    std::size_t mark;
    CellKinds kinds = kEmptyCell;
  };
  if (text.empty()) return 0;
  std::vector<Slot> slots;
  const char* after = model.data();
  for (const Token& token : lastRow_) {
    if (opensNested(token.text)) return 0;
    slots.push_back({Literal({after, token.text.data()}), columns_[token.column].mark});
    after = token.text.end();
  }
  const Literal ending({after, model.end()});

  const char* const base = text_;
  const char* row = text.data();
  const auto matchRow = [&](const char* at, std::uint32_t* marks) -> const char* {
    for (Slot& slot : slots) {
      if (!slot.lead.isAt(at, text.end() - 1)) return nullptr;
      at += slot.lead.size();
      const auto [size, kind] = plainTokenAt(at);
      if (size == 0) return nullptr;
      slot.kinds |= kind;
      if (slot.mark != kUnneeded) setToken(marks + slot.mark, at - base, kind == kEmptyCell ? 0 : size);
      at += size;
    }
    return ending.isAt(at, text.end()) ? at + ending.size() : nullptr;
  };
  for (; const char* next = matchRow(row, addMarks()); row = next) ++cells_.rowCount;
  cells_.marks.resize(cells_.rowCount * cells_.stride);
  for (std::size_t s = 0; s < slots.size(); ++s) columns_[lastRow_[s].column].kinds |= slots[s].kinds;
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
  // Of a key that comes twice, the last value counts.
  if (!column.rewritten.empty() && column.rewritten.back().row == cells_.rowCount)
    column.rewritten.pop_back();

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
