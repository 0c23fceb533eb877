#include "core/insight/viewed_rows.hpp"

#include "core/base/wording.hpp"
#include "core/exec/scheduler.hpp"
#include "core/insight/row_search.hpp"
#include "core/insight/row_sort.hpp"
#include "core/insight/spilled_sort.hpp"
#include "core/ops/collect.hpp"
#include "core/ops/filter.hpp"
#include "core/spill/spill_source.hpp"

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

// One of the two.
struct SortedRows {
  std::shared_ptr<const Batch> held;
  std::shared_ptr<const SpilledRows> spilled = nullptr;
};

// An entry of SortedRows that has no key yet.
ResultCache::Entry sortView(Runner& runner, StepId step, const RowView& view, Runner::Purpose purpose,
                            Runner::Outcome& outcome) {
  const Schema& schema = runner.pipeline().steps[step].schema();
  const std::size_t field = view.sortField.value();
  const SortOrder order{view.descending, orderOfTexts(schema[field])};
  const auto collect = [&](const std::shared_ptr<Sink>& sink, const Operators& before) {
    outcome = streamFiltered(
        runner, step, view.filter, purpose, [&](const Schema& /*schema*/) { return sink; }, before);
  };
  try {
    const auto all = std::make_shared<CollectSink>(schema, 0, CollectSink::kNoLimit);
    const Charge charge = chargeUpTo(runner.memory().bytes / 2);
    collect(all, {makeWatch([&](const Batch& rows) {
              charge(heldBytesOf(rows) + rows.rowCount * kSortBytesPerRow);
            })});
    const auto sorted = std::make_shared<Batch>(sortRows(all->take(), field, order, runner.workers()));
    return {"", std::make_shared<SortedRows>(sorted), all->heldBytes()};
  } catch (const OverMemory&) {
    const auto space = std::make_shared<SpillSpace>(runner.memory());
    const auto all = std::make_shared<SpilledRows>(space, Lines::Dropped);
    collect(all, {});
    const auto sorted = sortSpilled(all, schema, field, order, space, runner.workers());
    return {"", std::make_shared<SortedRows>(nullptr, sorted), 0, sorted->fileBytes()};
  }
}

std::shared_ptr<const SortedRows> sortedRows(Runner& runner, StepId step, const RowView& view,
                                             Runner::Purpose purpose, Runner::Outcome& outcome) {
  const BoundStep& bound = runner.pipeline().steps[step];
  const std::string sortedKey = "sorted " + std::to_string(view.sortField.value()) +
                                (view.descending ? " down " : " up ") + bound.fingerprint + ' ' + view.filter;
  if (auto sorted = runner.results().find<SortedRows>(sortedKey)) return sorted;

  if (countView(runner, step, view) > kMostSortedRows)
    throw Failure(blamed({.code = "too-many-rows",
                          .message = "At most " + countOf(kMostSortedRows, "row") + " can be sorted.",
                          .remedy = "Filter them first."},
                         bound.blame));
  ResultCache::Entry entry = sortView(runner, step, view, purpose, outcome);
  entry.key = sortedKey;
  if (outcome.noted.empty()) runner.results().add(entry);
  return std::static_pointer_cast<const SortedRows>(entry.value);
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
  const Pass pass{{{rows->held ? makeTableSource(rows->held, 0) : makeSpillSource(rows->spilled)}},
                  {{{}, makeSink(*schema), std::make_shared<Meter>()}}};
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
