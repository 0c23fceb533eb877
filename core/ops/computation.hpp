// An expression at work in a step, and what becomes of the errors that it raises.
#pragma once

#include <mutex>

#include "core/expr/expression.hpp"

namespace tenon {

struct Computation {
  Expression expression;
  Diagnostic blame;  ///< The step and range that its errors carry.
};

/// A run stops at a row's error. A preview notes the first of each expression and goes on. Thread-safe.
class RowErrors {
 public:
  enum class Policy : std::uint8_t { Stop, Note };
  explicit RowErrors(Policy policy) : policy_(policy) {}

  void report(const Diagnostic& blame, const Batch& batch, const RowError& error);
  /// Reports the evaluation's error, if it has one.
  SharedValues accept(const Diagnostic& blame, const Batch& batch, Evaluation evaluation);
  const Diagnostics& noted() const { return noted_; }

 private:
  Policy policy_;
  std::mutex mutex_;
  Diagnostics noted_;
};

}  // namespace tenon
