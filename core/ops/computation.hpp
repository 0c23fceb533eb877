// An expression at work in a step, and what becomes of the errors that it raises.
#pragma once

#include <map>
#include <mutex>

#include "core/exec/scheduler.hpp"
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

  Policy policy() const { return policy_; }

  void report(const Diagnostic& blame, const RowError& error,
              const std::function<std::optional<Location>()>& locate);
  /// Reports the evaluation's error, if it has one.
  SharedValues accept(const Computation& computation, const Batch& batch, Evaluation evaluation);
  /// Those from chunks up to `last`, so that they do not depend on how far other workers had got.
  Diagnostics noted(ChunkPlace last) const;

 private:
  Policy policy_;
  std::mutex mutex_;
  std::map<std::size_t, std::pair<ChunkPlace, Diagnostic>> earliest_;  ///< By where the expression starts.
};

}  // namespace tenon
