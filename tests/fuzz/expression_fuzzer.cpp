// Compiles the input against a field of each type, and evaluates it on awkward values.
#include <array>
#include <cmath>

#include "core/expr/expression.hpp"
#include "core/table/text_arena.hpp"
#include "tests/fuzz/fuzzer.hpp"

using namespace tenon;

namespace {

constexpr std::size_t kRows = 5;

// Its last row is null.
Column columnOf(Type type) {
  Values values(type, kRows);
  TextArena& arena = values.addArena();
  for (std::size_t row = 0; row < kRows && type != Type::Null; ++row) {
    if (type == Type::Bool) values.ints[row] = row == 1 ? 1 : 0;
    if (type == Type::Int)
      values.ints[row] = std::array<std::int64_t, kRows>{-1, 7, INT64_MAX, INT64_MIN, 0}[row];
    if (type == Type::Double) values.doubles[row] = std::array<double, kRows>{-2.5, 1e308, NAN, 0, 0}[row];
    if (type == Type::Text) values.texts[row] = arena.copy(std::array{"12", " Größe,b ", "键", "", ""}[row]);
  }
  values.setNull(kRows - 1);
  return Column(std::move(values));
}

}  // namespace

void tenon::test::fuzz(std::string_view bytes) {
  const Schema schema{
      {"b", Type::Bool}, {"i", Type::Int}, {"d", Type::Double}, {"t", Type::Text}, {"n n", Type::Null}};
  Batch batch{.rowCount = kRows};
  for (const Field& field : schema) batch.columns.push_back(columnOf(field.type));
  if (const auto expression = Expression::compile(bytes, schema))
    require(expression->evaluate(batch).values->size == kRows, "each row has a value");
  else
    require(expression.error().range.end <= bytes.size(), "an error lies within the text");
  if (const auto condition = Expression::compileCondition(bytes, schema))
    require(condition->evaluateCondition(batch).values->type == Type::Bool, "a condition is a boolean");
}
