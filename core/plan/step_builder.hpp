// Adds plain steps to a pipeline that is being lowered. Where that has timestamps or windows, every step's
// columns are its fields and then the three of ops/windows.hpp.
#pragma once

#include "core/transforms/binder.hpp"

namespace tenon {

class StepBuilder {
 public:
  using Times = std::vector<Projection>;

  StepBuilder(BoundPipeline& pipeline, bool isTimed) : pipeline_(pipeline), isTimed_(isTimed) {}

  /// The steps that are added from now on are parts of this one.
  void startOn(const BoundStep& owner);

  bool isTimed() const { return isTimed_; }
  const Schema& schemaOf(StepId rows) const { return pipeline_.steps[rows].schema(); }
  std::size_t widthOf(StepId rows) const { return schemaOf(rows).size(); }
  Schema withTimes(Schema fields) const;
  /// The position of the timestamp.
  std::size_t timesIn(StepId rows) const;
  Times timesOf(StepId rows) const;
  static Times globalTimes(std::int64_t timestamp);
  /// The first `count` columns as they are.
  std::vector<Projection> leading(StepId rows, std::size_t count) const;

  StepId add(std::vector<StepId> inputs, Schema input, Schema schema, Work work);
  /// The same columns.
  StepId then(StepId rows, Work work);
  StepId apply(StepId rows, OperatorStep work, const Schema& added);
  /// These fields, with `times` where the pipeline has any, or else with those of `rows`.
  StepId project(StepId rows, Schema fields, std::vector<Projection> projections, Times times = {});
  StepId where(StepId rows, std::size_t column, std::function<bool(const Values&, std::size_t row)> isKept);
  StepId putInWindows(StepId rows, const Windowing& windows);

  /// Makes `id` stand for these rows, and come next in the order.
  void define(StepId id, StepId rows);

 private:
  BoundPipeline& pipeline_;
  bool isTimed_;
  const BoundStep* owner_ = nullptr;
  std::size_t partCount_ = 0;
};

}  // namespace tenon
