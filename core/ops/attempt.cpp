#include "core/ops/attempt.hpp"

namespace tenon {
namespace {

class Attempt final : public Operator {
 public:
  Attempt(std::vector<Projection> projections, bool areConditions)
      : projections_(std::move(projections)), areConditions_(areConditions) {}

  void apply(Batch batch, const Emit& emit) const override {
    Values exceptions = Values::nulls(Type::Text, batch.rowCount);
    Values messages = Values::nulls(Type::Text, batch.rowCount);
    TextArena& arena = exceptions.addArena();
    messages.owners = exceptions.owners;
    const auto note = [&](const RowError& error) {
      if (!exceptions.isNull(error.row)) return;
      exceptions.states[error.row] = messages.states[error.row] = CellState::Present;
      exceptions.texts[error.row] = arena.copy(error.exception);
      messages.texts[error.row] = arena.copy(error.message);
    };

    std::vector<Column> results;
    for (const Projection& projection : projections_) {
      if (const auto* computation = std::get_if<Computation>(&projection.from)) {
        const Expression& expression = computation->expression;
        const Evaluation evaluation =
            areConditions_ ? expression.evaluateCondition(batch) : expression.evaluate(batch);
        for (const RowError& error : expression.errorsIn(batch, evaluation)) note(error);
        results.emplace_back(evaluation.values);
      } else {
        results.push_back(batch.columns[std::get<std::size_t>(projection.from)]);
      }
      if (projection.check)
        for (const RowError& error : projection.check->find(*results.back().values())) note(error);
    }
    batch.columns.append_range(results);
    batch.columns.emplace_back(std::move(exceptions));
    batch.columns.emplace_back(std::move(messages));
    emit(std::move(batch));
  }

 private:
  std::vector<Projection> projections_;
  bool areConditions_;
};

}  // namespace

std::shared_ptr<const Operator> makeAttempt(std::vector<Projection> projections, bool areConditions) {
  return std::make_shared<Attempt>(std::move(projections), areConditions);
}

}  // namespace tenon
