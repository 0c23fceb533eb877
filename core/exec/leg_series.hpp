// A source that is read as one leg after another, each prepared only when the one before it has ended. That
// is how work that does not fit in memory is done a partition at a time, with all workers on each.
#pragma once

#include <generator>
#include <utility>

#include "core/exec/stream.hpp"

namespace tenon {

/// Runs a pass to its end on all workers, and reports no progress.
using RunPass = std::function<void(const Pass&)>;

class LegSeries : public Source {
 public:
  /// The operators of the leg that has this source follow those of each leg given here.
  virtual std::generator<Leg> legs(RunPass run) = 0;
  /// From 0 to 1, before the latest leg.
  virtual double shareDone() const = 0;

 private:
  std::size_t divide(double /*expansion*/) final { std::unreachable(); }
  void read(std::size_t /*chunk*/, const Emit& /*emit*/) const final { std::unreachable(); }
};

}  // namespace tenon
