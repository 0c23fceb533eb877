#include "core/ops/row_functions.hpp"

#include <algorithm>

namespace tenon {
namespace {

Evaluation evaluateByRow(std::span<const SharedValues> columns, std::size_t rowCount, Type type,
                         const RowFunction& function) {
  Evaluation evaluation;
  Values out(type, rowCount);
  TextArena& arena = out.addArena();
  for (std::size_t row = 0; row < rowCount; ++row) {
    const auto hasFailed = [&](const SharedValues& column) {
      return column->state(row) == CellState::Failed;
    };
    if (std::ranges::any_of(columns, hasFailed)) {
      out.setNull(row, CellState::Failed);
    } else if (auto error = function(columns, row, out, arena)) {
      out.setNull(row, CellState::Failed);
      evaluation.errors.emplace_back(*std::move(error)).row = row;
    }
  }
  evaluation.values = std::make_shared<Values>(std::move(out));
  return evaluation;
}

}  // namespace

Computation computeByRow(std::vector<std::size_t> fields, Type type, RowFunction function, Diagnostic blame) {
  auto evaluate = [fields, type, function = std::move(function)](const Batch& batch) {
    std::vector<SharedValues> columns;
    for (const std::size_t field : fields) columns.push_back(batch.columns[field].values());
    return evaluateByRow(columns, batch.rowCount, type, function);
  };
  return {Expression::ofFunction("", {"", type}, std::move(fields), std::move(evaluate)), std::move(blame)};
}

Computation convertByRow(Computation source, Type type, RowFunction function) {
  const Expression& first = source.expression;
  auto evaluate = [first, type, function = std::move(function)](const Batch& batch) {
    const Evaluation given = first.evaluate(batch);
    Evaluation converted = evaluateByRow({&given.values, 1}, batch.rowCount, type, function);
    converted.errors.append_range(first.errorsIn(batch, given));
    std::ranges::sort(converted.errors, {}, &RowError::row);
    return converted;
  };
  return {Expression::ofFunction(first.text(), {"", type}, first.fields(), std::move(evaluate)),
          std::move(source.blame)};
}

Computation checkByRow(
    std::vector<std::size_t> fields,
    std::function<std::optional<RowError>(std::span<const SharedValues> columns, std::size_t row)> findFault,
    Diagnostic blame) {
  return computeByRow(
      std::move(fields), Type::Bool,
      [findFault = std::move(findFault)](std::span<const SharedValues> columns, std::size_t row, Values& out,
                                         TextArena&) {
        out.ints[row] = 1;
        return findFault(columns, row);
      },
      std::move(blame));
}

}  // namespace tenon
