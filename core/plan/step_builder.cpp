#include "core/plan/step_builder.hpp"

namespace tenon {
namespace {

// No field of a user's has a null character.
const Schema& timeFields() {
  using namespace std::string_literals;
  static const Schema kFields{{"\0timestamp"s, Type::Int}, {"\0start"s, Type::Int}, {"\0end"s, Type::Int}};
  return kFields;
}

}  // namespace

void StepBuilder::startOn(const BoundStep& owner) {
  owner_ = &owner;
  partCount_ = 0;
}

Schema StepBuilder::withTimes(Schema fields) const {
  if (isTimed_) fields.append_range(timeFields());
  return fields;
}

std::size_t StepBuilder::timesIn(StepId rows) const {
  return findField(schemaOf(rows), timeFields()[0].name).value();
}

StepBuilder::Times StepBuilder::timesOf(StepId rows) const {
  const std::size_t first = timesIn(rows);
  return {{first, Type::Int}, {first + 1, Type::Int}, {first + 2, Type::Int}};
}

StepBuilder::Times StepBuilder::globalTimes(std::int64_t timestamp) {
  Times times;
  for (const std::int64_t time : {timestamp, kEarliestTime, kGlobalWindowEnd})
    times.push_back({Projection::Integer{time}, Type::Int});
  return times;
}

std::vector<Projection> StepBuilder::leading(StepId rows, std::size_t count) const {
  std::vector<Projection> columns;
  for (std::size_t c = 0; c < count; ++c) columns.push_back({c, schemaOf(rows)[c].type});
  return columns;
}

StepId StepBuilder::add(std::vector<StepId> inputs, Schema input, Schema schema, Work work) {
  pipeline_.order.push_back(pipeline_.steps.size());
  pipeline_.steps.push_back(
      {.report = {.schema = std::move(schema)},
       .inputs = std::move(inputs),
       .input = std::move(input),
       .work = std::move(work),
       .fingerprint = owner_->fingerprint + (isTimed_ ? " timed " : " ") + std::to_string(++partCount_),
       .blame = owner_->blame,
       .owner = owner_->owner});
  return pipeline_.order.back();
}

StepId StepBuilder::then(StepId rows, Work work) {
  return add({rows}, schemaOf(rows), schemaOf(rows), std::move(work));
}

StepId StepBuilder::apply(StepId rows, OperatorStep work, const Schema& added) {
  Schema schema = schemaOf(rows);
  schema.append_range(added);
  return add({rows}, schemaOf(rows), std::move(schema), std::move(work));
}

StepId StepBuilder::project(StepId rows, Schema fields, std::vector<Projection> projections, Times times) {
  if (isTimed_) projections.append_range(times.empty() ? timesOf(rows) : std::move(times));
  return add({rows}, schemaOf(rows), withTimes(std::move(fields)), ProjectStep{std::move(projections)});
}

StepId StepBuilder::where(StepId rows, std::size_t column,
                          std::function<bool(const Values&, std::size_t)> isKept) {
  const auto test = [column, isKept = std::move(isKept)](const Batch& batch) {
    const SharedValues values = batch.columns[column].values();
    Values kept(Type::Bool, batch.rowCount);
    for (std::size_t row = 0; row < batch.rowCount; ++row) kept.ints[row] = isKept(*values, row) ? 1 : 0;
    return Evaluation{std::make_shared<Values>(std::move(kept))};
  };
  return then(rows,
              FilterStep{{Expression::ofFunction("", {"", Type::Bool}, {column}, test), owner_->blame}});
}

StepId StepBuilder::putInWindows(StepId rows, const Windowing& windows) {
  return then(rows, OperatorStep{makeWindowAssigner(windows), {timesIn(rows)}});
}

void StepBuilder::define(StepId id, StepId rows) {
  BoundStep& step = pipeline_.steps[id];
  step.inputs = {rows};
  step.report.schema = step.input = schemaOf(rows);
  step.work = PassStep{};
  if (isTimed_) step.fingerprint += " timed";
  pipeline_.order.push_back(id);
}

}  // namespace tenon
