#include "core/insight/row_changes.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/insight/join_counts.hpp"
#include "core/ops/collect.hpp"
#include "core/ops/group_numbers.hpp"

namespace tenon {
namespace {

constexpr std::uint64_t kMostComparedRows = 5'000'000;
constexpr std::size_t kChangedRowsShown = 1000;

// Counted from the keys, since holding rows until there are too many would take gigabytes.
void requireFewRows(Runner& runner, StepId join) {
  if (countStages(runner, join).back().rows <= kMostComparedRows) return;
  throw Failure(
      blamed({.code = "too-many-rows",
              .message = "Results of more than " + countOf(kMostComparedRows, "row") + " are not compared.",
              .remedy = "Compare the counts instead."},
             runner.pipeline().steps[join].blame));
}

class RowComparer {
 public:
  explicit RowComparer(Schema shared) : shared_(std::move(shared)) {}

  // Streams a step. `isChanged` gets each row's balance: how many like it the old version has that are not
  // yet accounted for.
  ChangedRows pass(Runner& runner, StepId step, const std::function<bool(std::int64_t&)>& isChanged) {
    const BoundStep& bound = runner.pipeline().steps[step];
    ChangedRows changed{bound.schema()};
    TableBuilder shown(changed.schema, FieldMask(changed.schema.size(), true), 1);
    const auto sink = std::make_shared<VisitSink>([&](const Batch& batch) {
      const auto rows = std::make_shared<Selection>();
      RowId row = 0;
      for (const RowId group : numberRows(batch, changed.schema)) {
        if (isChanged(balances_[group]) && changed.count++ < kChangedRowsShown) rows->rows.append(row);
        ++row;
      }
      shown.append(shown.keep(select(batch, rows), 0));
    });
    runner.run({&step, 1}, Runner::Purpose::Look, [&] { return std::vector<Target>{{step, sink}}; });
    changed.first = shown.finish();
    return changed;
  }

 private:
  Buffer<RowId> numberRows(const Batch& batch, const Schema& schema) {
    std::vector<SharedValues> columns;
    columns.reserve(shared_.size());
    for (const Field& field : shared_)
      columns.push_back(batch.columns[findField(schema, field.name).value()].values());
    Selection firstRows;
    Buffer<RowId> groups = numbers_.numberRows(columns, batch.rowCount, firstRows);
    balances_.resize(numbers_.keys().size());
    return groups;
  }

  Schema shared_;
  GroupNumbers numbers_;
  std::vector<std::int64_t> balances_;
};

}  // namespace

std::pair<ChangedRows, ChangedRows> compareRows(Runner& before, StepId stepBefore, Runner& after,
                                                StepId stepAfter) {
  before.require({&stepBefore, 1});
  after.require({&stepAfter, 1});
  requireFewRows(before, stepBefore);
  requireFewRows(after, stepAfter);
  Schema shared = before.pipeline().steps[stepBefore].schema();
  std::erase_if(shared, [&](const Field& field) {
    return !std::ranges::contains(after.pipeline().steps[stepAfter].schema(), field);
  });

  RowComparer comparer(shared);
  const auto takeOne = [](std::int64_t& balance) {
    const bool hasOne = balance > 0;
    balance -= hasOne ? 1 : 0;
    return hasOne;
  };
  comparer.pass(before, stepBefore, [](std::int64_t& balance) {
    ++balance;
    return false;
  });
  ChangedRows gained =
      comparer.pass(after, stepAfter, [&](std::int64_t& balance) { return !takeOne(balance); });
  return {std::move(gained), comparer.pass(before, stepBefore, takeOne)};
}

}  // namespace tenon
