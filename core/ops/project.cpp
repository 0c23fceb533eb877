#include "core/ops/project.hpp"

#include <algorithm>

namespace tenon {
namespace {

class Project final : public Operator {
 public:
  Project(std::vector<Projection> projections, Diagnostic blame, RowErrors& errors)
      : projections_(std::move(projections)), blame_(std::move(blame)), errors_(errors) {}

  void apply(Batch batch, const Emit& emit) const override {
    std::vector<Column> columns;
    columns.reserve(projections_.size());
    for (const Projection& projection : projections_) {
      columns.push_back(make(projection, batch));
      if (projection.check) report(*projection.check, *columns.back().values(), batch);
    }
    batch.columns = std::move(columns);
    emit(std::move(batch));
  }

 private:
  Column make(const Projection& projection, const Batch& batch) const {
    if (const auto* field = std::get_if<std::size_t>(&projection.from))
      return widened(batch.columns[*field], projection.type, batch);
    if (const auto* computation = std::get_if<Computation>(&projection.from)) {
      const Column column(errors_.accept(*computation, batch, computation->expression.evaluate(batch)));
      return widened(column, projection.type, batch);
    }
    if (const auto* constant = std::get_if<Projection::Integer>(&projection.from)) {
      Values same(Type::Int, batch.rowCount);
      std::ranges::fill(same.ints, constant->value);
      return Column(std::move(same));
    }
    if (std::holds_alternative<Projection::Nulls>(projection.from))
      return Column(Values::nulls(projection.type, batch.rowCount));
    return {};
  }

  Column widened(const Column& column, Type type, const Batch& batch) const {
    if (column.type() == type) return column;
    if (column.type() == Type::Null) return Column(Values::nulls(type, batch.rowCount));
    if (type != Type::Double) {
      Values texts = column.asText();
      texts.type = type;
      return Column(std::move(texts));
    }
    const SharedValues ints = column.values();
    if (const auto* large = std::ranges::find_if_not(ints->ints, fitsDouble); large != ints->ints.end())
      throw Failure(blamed({.code = "inexact-number",
                            .message = "The integer " + std::to_string(*large) +
                                       " would be rounded in a field that also has decimal numbers.",
                            .remedy = "Make the field text in every input, with str(...).",
                            .data = batch.locate(static_cast<std::size_t>(large - ints->ints.begin()))},
                           blame_));
    if (column.spelled() != nullptr) return Column(type, *column.spelled()).through(column.selection());
    Values doubles(type, batch.rowCount);
    doubles.states = ints->states;
    std::ranges::transform(ints->ints, doubles.doubles.begin(),
                           [](std::int64_t value) { return static_cast<double>(value); });
    return Column(std::move(doubles));
  }

  void report(const ValueCheck& check, const Values& values, const Batch& batch) const {
    if (const std::vector<RowError> faults = check.find(values); !faults.empty())
      errors_.report(check.blame, faults[0], [&] { return batch.locate(faults[0].row); });
  }

  std::vector<Projection> projections_;
  Diagnostic blame_;
  RowErrors& errors_;
};

}  // namespace

Field projectedField(std::string name, const Projection& projection, const Schema& input) {
  if (const auto* computed = std::get_if<Computation>(&projection.from))
    return {std::move(name), projection.type,
            computed->expression.type() == projection.type ? computed->expression.detail() : Detail()};
  const auto* field = std::get_if<std::size_t>(&projection.from);
  const bool isSame = field != nullptr && input[*field].type == projection.type;
  return {std::move(name), projection.type, isSame ? input[*field].detail : Detail()};
}

std::vector<Projection> withoutUnneeded(std::vector<Projection> projections, const FieldMask& needed) {
  for (std::size_t c = 0; c < projections.size(); ++c) {
    if (!needed[c] && !projections[c].canFail()) projections[c] = {};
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

std::shared_ptr<const Operator> makeProject(std::vector<Projection> projections, Diagnostic blame,
                                            RowErrors& errors) {
  return std::make_shared<Project>(std::move(projections), std::move(blame), errors);
}

}  // namespace tenon
