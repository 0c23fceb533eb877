#include "core/io/json/json_rows.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/io/text/byte_scan.hpp"

namespace tenon {
namespace {

std::string_view withoutTrailingSpace(std::string_view token) {
  while (!token.empty() && static_cast<unsigned char>(token.back()) <= ' ') token.remove_suffix(1);
  return token;
}

bool isPlainName(std::string_view name) {
  return std::ranges::none_of(name, [](char c) { return c == '"' || c == '\\'; });
}

// An integer past 64 bits is kept exact, as text.
CellKind kindOfScalar(std::string_view token, simdjson::ondemand::value value) {
  if (const CellKind kind = plainNumberKind(token); kind != kEmptyCell) return kind;
  if (token == "true" || token == "false") return kBoolCell;
  if (token == "null" || token == "NaN") return kEmptyCell;  // Python writes NaN for a missing number.
  if (value.get_double().error() != simdjson::SUCCESS)
    throw BadJsonValue(token.data(), quote(token) + " is no JSON value, or a number too large to hold.");
  return token.find_first_of(".eE") == std::string_view::npos ? classifyCell(token) : kDoubleCell;
}

}  // namespace

JsonRows::JsonRows(const char* text, Survey& survey, const FieldMask* needed)
    : text_(text), survey_(survey), columns_(survey.names.size()) {
  for (std::size_t c = 0; c < columns_.size(); ++c) {
    columns_[c].nameIsPlain = isPlainName(survey.names[c]);
    if (needed != nullptr && (*needed)[c]) columns_[c].mark = std::exchange(cells_.stride, cells_.stride + 2);
  }
}

void JsonRows::add(simdjson::ondemand::object object) {
  std::uint32_t* marks = cells_.marks.extend(cells_.stride);
  for (std::size_t mark = 0; mark < cells_.stride; mark += 2) {
    marks[mark] = 0;
    marks[mark + 1] = 1;
  }
  std::size_t expected = 0;
  for (simdjson::ondemand::field field : object) {
    const std::size_t position = columnOf(field, expected);
    expected = position + 1;
    ColumnState& column = columns_[position];
    const std::string_view token = readValue(field.value(), column);
    if (column.mark == kUnneeded) continue;
    marks[column.mark] = static_cast<std::uint32_t>(token.data() - text_);
    marks[column.mark + 1] = marks[column.mark] + static_cast<std::uint32_t>(token.size()) + 1;
  }
  ++cells_.rowCount;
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

// Returns the token, or an empty text within the chunk for null.
std::string_view JsonRows::readValue(simdjson::ondemand::value value, ColumnState& column) {
  // Of a key that comes twice, the last value counts.
  if (!column.rewritten.empty() && column.rewritten.back().row == cells_.rowCount)
    column.rewritten.pop_back();

  const std::string_view token = withoutTrailingSpace(value.raw_json_token());
  if (token.starts_with('"')) {
    column.kinds |= kTextCell;
    if (scan::anyByte(token, [](scan::Vector bytes) { return scan::equal(bytes, '\\'); }))
      rewrite(column, value.get_string().value());
    return token;
  }
  if (token.starts_with('{') || token.starts_with('[')) {
    column.kinds |= kNestedCell;
    const std::string_view nested = value.raw_json().value();
    thread_local simdjson::dom::parser checker;
    checker.parse(nested.data(), nested.size(), false).value();
    Buffer<char> compact(nested.size());
    std::size_t size = 0;
    if (const auto error = simdjson::minify(nested.data(), nested.size(), compact.data(), size))
      throw simdjson::simdjson_error(error);
    rewrite(column, {compact.data(), size});
    return token;
  }
  const CellKind kind = kindOfScalar(token, value);
  column.kinds |= kind == kTextCell ? kTextCell | kBigIntCell : kind;
  return kind == kEmptyCell ? token.substr(0, 0) : token;
}

void JsonRows::rewrite(ColumnState& column, std::string_view text) {
  if (column.mark != kUnneeded) column.rewritten.push_back({cells_.rowCount, arena_->copy(text)});
}

Batch JsonRows::finish(Buffer<char> text) {
  cells_.text = std::move(text);
  const auto cells = std::make_shared<const Cells>(std::move(cells_));
  Batch batch{.rowCount = cells->rowCount, .columns = std::vector<Column>(columns_.size())};
  for (std::size_t c = 0; c < columns_.size(); ++c) {
    const ColumnState& column = columns_[c];
    survey_.kinds[c] |= column.kinds;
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
