#include "core/ops/computation.hpp"

#include <algorithm>

namespace tenon {

void RowErrors::report(const Diagnostic& blame, const Batch& batch, const RowError& error) {
  const auto describe = [&] {
    Diagnostic diagnostic = blame;
    diagnostic.code = error.code;
    diagnostic.message = error.message;
    diagnostic.remedy = error.remedy;
    diagnostic.data = batch.locate(error.row);
    return diagnostic;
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
