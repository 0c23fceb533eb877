#include "tests/expr/outcomes.hpp"

#include "core/table/number_parsing.hpp"
#include "core/table/spelling.hpp"

namespace tenon::test {
namespace {

std::string spellCell(const Values& values, std::size_t row) {
  if (values.isNull(row)) return values.state(row) == CellState::Null ? "None" : "Failed";
  if (values.type == Type::Bool) return values.ints[row] != 0 ? "True" : "False";
  return values.type == Type::Text ? "'" + spellValue(values, row) + "'" : spellValue(values, row);
}

// Python has no such errors, as it has no such limits.
std::string pythonError(const RowError& error) {
  const bool isOwn =
      error.code == "negative-exponent" || error.code == "complex-result" || error.code == "text-too-long";
  return isOwn ? error.code : error.exception.substr(0, error.exception.find('('));
}

}  // namespace

Table& Table::add(const std::string& name, Type type, const Spellings& cells, Detail detail) {
  Values values(type, cells.size());
  TextArena& arena = values.addArena();
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const std::string& cell = cells[row];
    if (cell == "None" || cell == "Failed")
      values.setNull(row, cell == "None" ? CellState::Null : CellState::Failed);
    else if (holdsInts(type))
      values.ints[row] = type == Type::Bool ? std::int64_t{cell == "True"} : std::stoll(cell);
    else if (type == Type::Double)
      values.doubles[row] = parseCheckedDouble(cell);
    else
      values.texts[row] = arena.copy(type == Type::Text ? cell.substr(1, cell.size() - 2) : cell);
  }
  schema.push_back({name, type, std::move(detail)});
  batch.rowCount = cells.size();
  batch.columns.emplace_back(std::move(values));
  return *this;
}

Spellings spellCells(const Values& values) {
  Spellings cells;
  for (std::size_t row = 0; row < values.size; ++row) cells.push_back(spellCell(values, row));
  return cells;
}

Spellings outcomes(const std::string& text, const Table& table) {
  const auto expression = Expression::compile(text, table.schema);
  if (!expression) return {expression.error().code};
  const Evaluation whole = expression->evaluate(table.batch);
  if (whole.values->type != expression->type()) return {"a result of another type than promised"};
  Spellings cells = spellCells(*whole.values);
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (cells[row] == "None" && !expression->mayBeNull()) return {"a null where none was promised"};
    if (cells[row] != "Failed") continue;
    if (const auto error = expression->evaluate(slice(table.batch, row, row + 1)).firstError)
      cells[row] = pythonError(*error);
  }
  return cells;
}

}  // namespace tenon::test
