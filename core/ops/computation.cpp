#include "core/ops/computation.hpp"

#include <algorithm>

namespace tenon {

void RowErrors::report(const Diagnostic& blame, const Batch& batch, const RowError& error) {
  const auto describe = [&] {
    return blamed({.code = error.code,
                   .message = error.message,
                   .remedy = error.remedy,
                   .data = batch.locate(error.row)},
                  blame);
  };
  if (policy_ == Policy::Stop) throw Failure(describe());
  const std::scoped_lock lock(mutex_);
  if (!std::ranges::contains(noted_, blame.range, &Diagnostic::range)) noted_.push_back(describe());
}

SharedValues RowErrors::accept(const Diagnostic& blame, const Batch& batch, Evaluation evaluation) {
  if (evaluation.firstError) report(blame, batch, *evaluation.firstError);
  return std::move(evaluation.values);
}

}  // namespace tenon
