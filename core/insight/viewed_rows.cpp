#include "core/insight/viewed_rows.hpp"

#include "core/base/wording.hpp"
#include "core/exec/scheduler.hpp"
#include "core/insight/row_search.hpp"
#include "core/insight/row_sort.hpp"
#include "core/ops/collect.hpp"
#include "core/ops/filter.hpp"

namespace tenon {
namespace {

// A row on which the condition fails, as `qty > 5` does on a null, is just not shown.
class ViewCondition final : public Operator {
 public:
  explicit ViewCondition(Expression condition) : filter_(makeFilter({std::move(condition)}, ignored_)) {}
  void apply(Batch batch, const Emit& emit) const override { filter_->apply(std::move(batch), emit); }

 private:
  RowErrors ignored_{RowErrors::Policy::Note};
  std::shared_ptr<const Operator> filter_;
};

Operators viewFilter(const std::string& filter, const Schema& schema) {
  if (filter.empty()) return {};
  // A lone word or number compiles too, but is meant as text to find.
  const auto value = Expression::compile(filter, schema);
  auto condition = Expression::compileCondition(filter, schema);
  if (condition && !condition->fields().empty() && (!value || value->type() == Type::Bool))
    return {std::make_shared<ViewCondition>(*std::move(condition))};
  return {makeRowSearch(filter)};
}

Runner::Outcome streamFiltered(Runner& runner, StepId step, const std::string& filter,
                               Runner::Purpose purpose,
                               const std::function<std::shared_ptr<Sink>(const Schema&)>& makeSink,
                               const Operators& after = {}) {
  return runner.run({&step, 1}, purpose, [&] {
    const Schema& schema = runner.pipeline().steps[step].schema();
    Target target{step, makeSink(schema), viewFilter(filter, schema)};
    target.operators.append_range(after);
    return std::vector{target};
  });
}

std::shared_ptr<const Batch> sortedRows(Runner& runner, StepId step, const RowView& view,
                                        Runner::Purpose purpose, Runner::Outcome& outcome) {
  const BoundStep& bound = runner.pipeline().steps[step];
  const std::string sortedKey = "sorted " + std::to_string(view.sortField.value()) +
                                (view.descending ? " down " : " up ") + bound.fingerprint + ' ' + view.filter;
  if (auto sorted = runner.results().find<Batch>(sortedKey)) return sorted;

  if (countView(runner, step, view) > kMostSortedRows)
    throw Failure(blamed({.code = "too-many-rows",
                          .message = "At most " + countOf(kMostSortedRows, "row") + " can be sorted.",
                          .remedy = "Filter them first."},
                         bound.blame));
  std::shared_ptr<CollectSink> all;
  outcome = streamFiltered(runner, step, view.filter, purpose, [&](const Schema& schema) {
    return all = std::make_shared<CollectSink>(schema, 0, CollectSink::kNoLimit);
  });
  const auto sorted = std::make_shared<const Batch>(
      sortRows(all->take(), view.sortField.value(), view.descending, runner.workers()));
  if (outcome.noted.empty()) runner.results().add({sortedKey, sorted, all->heldBytes()});
  return sorted;
}

}  // namespace

Runner::Outcome streamView(Runner& runner, StepId step, const RowView& view, Runner::Purpose purpose,
                           const std::function<std::shared_ptr<Sink>(const Schema&)>& makeSink) {
  if (view.sortField) runner.verify({&step, 1});
  const auto& schema = runner.pipeline().steps[step].report.schema;
  if (!view.sortField || !schema || *view.sortField >= schema->size())
    return streamFiltered(runner, step, view.filter, purpose, makeSink);

  Runner::Outcome outcome;
  const auto rows = sortedRows(runner, step, view, purpose, outcome);
  const Pass pass{{{makeTableSource(rows, 0)}}, {{{}, makeSink(*schema), std::make_shared<Meter>()}}};
  runPasses({&pass, 1}, runner.workers());
  return outcome;
}

std::uint64_t countView(Runner& runner, StepId step, const RowView& view) {
  runner.verify({&step, 1});
  const auto meter = std::make_shared<Meter>();
  auto sink = view.filter.empty() ? nullptr : makeDiscardSink();
  streamFiltered(runner, step, view.filter, Runner::Purpose::Look,
                 [&](const Schema& /*schema*/) { return sink; }, {meter});
  return meter->rows();
}

}  // namespace tenon
