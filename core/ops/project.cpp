#include "core/ops/project.hpp"

#include <algorithm>

namespace tenon {
namespace {

Column widened(const Column& column, Type type, std::size_t rowCount) {
  if (column.type() == type) return column;
  if (column.type() == Type::Null) return Column(Values::nulls(type, rowCount));
  if (type == Type::Double && column.spelled() != nullptr)
    return Column(type, *column.spelled()).through(column.selection());

  const SharedValues from = column.values();
  Values to(type, rowCount);
  to.states = from->states;
  if (type == Type::Double) {
    std::ranges::transform(from->ints, to.doubles.begin(),
                           [](std::int64_t value) { return static_cast<double>(value); });
  } else {
    TextArena& arena = to.addArena();
    for (std::size_t row = 0; row < rowCount; ++row) to.texts[row] = arena.copy(column.display(row).second);
  }
  return Column(std::move(to));
}

class Project final : public Operator {
 public:
  Project(std::vector<Projection> projections, RowErrors& errors)
      : projections_(std::move(projections)), errors_(errors) {}

  void apply(Batch batch, const Emit& emit) const override {
    std::vector<Column> columns;
    columns.reserve(projections_.size());
    for (const Projection& projection : projections_) {
      columns.push_back(make(projection, batch));
      if (projection.forbidsNull) refuseNulls(*columns.back().values(), *projection.forbidsNull, batch);
    }
    batch.columns = std::move(columns);
    emit(std::move(batch));
  }

 private:
  Column make(const Projection& projection, const Batch& batch) const {
    if (const auto* field = std::get_if<std::size_t>(&projection.from))
      return widened(batch.columns[*field], projection.type, batch.rowCount);
    if (const auto* computation = std::get_if<Computation>(&projection.from)) {
      const Column column(errors_.accept(computation->blame, batch, computation->expression.evaluate(batch)));
      return widened(column, projection.type, batch.rowCount);
    }
    if (std::holds_alternative<Projection::Nulls>(projection.from))
      return Column(Values::nulls(projection.type, batch.rowCount));
    return {};
  }

  void refuseNulls(const Values& values, const Diagnostic& refusal, const Batch& batch) const {
    const CellState* null = std::ranges::find(values.states, CellState::Null);
    if (null == values.states.end()) return;
    const auto row = static_cast<std::size_t>(null - values.states.begin());
    errors_.report(refusal, batch, {row, refusal.code, refusal.message, refusal.remedy});
  }

  std::vector<Projection> projections_;
  RowErrors& errors_;
};

}  // namespace

std::vector<Projection> withoutUnneeded(std::vector<Projection> projections, const FieldMask& needed) {
  for (std::size_t c = 0; c < projections.size(); ++c) {
    const bool canFail =
        projections[c].forbidsNull || std::holds_alternative<Computation>(projections[c].from);
    if (!needed[c] && !canFail) projections[c] = {};
  }
  return projections;
}

void markReadFields(const std::vector<Projection>& projections, FieldMask& input) {
  for (const Projection& projection : projections) {
    if (const auto* field = std::get_if<std::size_t>(&projection.from)) input[*field] = true;
    if (const auto* computation = std::get_if<Computation>(&projection.from))
      for (const std::size_t field : computation->expression.fields()) input[field] = true;
  }
}

std::shared_ptr<const Operator> makeProject(std::vector<Projection> projections, RowErrors& errors) {
  return std::make_shared<Project>(std::move(projections), errors);
}

}  // namespace tenon
