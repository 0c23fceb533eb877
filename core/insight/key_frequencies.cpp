#include "core/insight/key_frequencies.hpp"

#include <algorithm>
#include <cmath>

#include "core/ops/aggregate.hpp"

namespace tenon {
namespace {

WeightedRows countKeys(Runner& runner, StepId step, std::span<const std::size_t> fields) {
  const auto groups = std::make_shared<Batch>();
  RowErrors none(RowErrors::Policy::Stop);
  const Runner::Outcome outcome = runner.run({&step, 1}, Runner::Purpose::Look, [&] {
    const BoundStep& bound = runner.pipeline().steps[step];
    Schema keys;
    std::vector<Projection> inputs;
    FieldMask needed(bound.schema().size());
    for (const std::size_t field : fields) {
      keys.push_back(bound.schema().at(field));
      inputs.push_back({field, keys.back().type});
      needed[field] = true;
    }
    return std::vector<Target>{{step,
                                makeAggregateSink(keys, {{AggregateFunction::Count}}, groups),
                                {makeProject(inputs, bound.blame, none)},
                                needed}};
  });
  if (!outcome.noted.empty()) throw Failure(outcome.noted.front());  // A failed key is no null key.
  WeightedRows rows;
  for (const Column& column : groups->columns) rows.columns.push_back(column.values());
  auto weights = std::make_shared<Buffer<std::uint64_t>>(groups->rowCount);
  std::ranges::copy(rows.columns.back()->ints, weights->begin());
  rows.columns.pop_back();
  rows.weights = weights;
  return rows;
}

}  // namespace

WeightedRows WeightedRows::only(std::span<const std::size_t> positions) const {
  WeightedRows chosen{.weights = weights};
  for (const std::size_t position : positions) chosen.columns.push_back(columns[position]);
  return chosen;
}

bool WeightedRows::hasNull(std::size_t row) const {
  return std::ranges::any_of(columns, [&](const SharedValues& column) {
    return column->isNull(row) || (column->type == Type::Double && std::isnan(column->doubles[row]));
  });
}

std::string WeightedRows::describe(std::size_t row) const {
  std::string text;
  for (const SharedValues& column : columns)
    text +=
        (&column == columns.data() ? "" : ", ") + (column->isNull(row) ? "null" : spellValue(*column, row));
  return text;
}

WeightedRows frequenciesOf(Runner& runner, StepId step, std::span<const std::size_t> fields) {
  constexpr std::size_t kBytesPerKey = 48;
  const auto key = [&] {
    std::string text = "frequencies " + runner.pipeline().steps[step].fingerprint;
    for (const std::size_t field : fields) text += ' ' + std::to_string(field);
    return text;
  };
  if (const auto known = runner.results().find<WeightedRows>(key())) return *known;
  const WeightedRows rows = countKeys(runner, step, fields);
  runner.results().add(
      {key(), std::make_shared<WeightedRows>(rows), rows.size() * fields.size() * kBytesPerKey});
  return rows;
}

}  // namespace tenon
