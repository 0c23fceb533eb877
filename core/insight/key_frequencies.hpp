// A table reduced to its distinct keys and how often each occurs. All counts come from these, so none of them
// needs a join's output.
#pragma once

#include "core/insight/join_insight.hpp"
#include "core/run/runner.hpp"

namespace tenon {

/// Each row stands for `weights[row]` rows with these values.
struct WeightedRows {
  std::vector<SharedValues> columns;  ///< Null where one is not needed.
  std::shared_ptr<const Buffer<std::uint64_t>> weights;

  std::size_t size() const { return weights->size(); }
  /// The same rows with just these columns, in this order.
  WeightedRows only(std::span<const std::size_t> positions) const;
  /// Or a NaN.
  bool hasNull(std::size_t row) const;
  /// The row's values, for a person to read.
  std::string describe(std::size_t row) const;
};

inline std::uint64_t countSum(std::uint64_t a, std::uint64_t b) {
  return a > kCountless - b ? kCountless : a + b;
}
inline std::uint64_t countProduct(std::uint64_t a, std::uint64_t b) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? kCountless : product;
}

}  // namespace tenon
