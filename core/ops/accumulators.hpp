// The functions of a Combine. `count` counts rows and `group` lists their values; the others skip nulls.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "core/base/diagnostic.hpp"
#include "core/table/text_order.hpp"
#include "core/table/values.hpp"

namespace tenon {

enum class AggregateFunction : std::uint8_t { Sum, Count, Mean, Min, Max, Any, All, Group, Concat };

/// Beam's words, in the order of the enumerators.
inline constexpr std::array<std::string_view, 9> kAggregateNames{"sum", "count", "mean",  "min",   "max",
                                                                 "any", "all",   "group", "concat"};

inline bool makesList(AggregateFunction function) { return function >= AggregateFunction::Group; }

/// Nothing if the function does not take values of that type.
std::optional<Type> aggregateType(AggregateFunction function, Type input);

struct Aggregate {
  AggregateFunction function = AggregateFunction::Sum;
  Type input = Type::Null;
  Diagnostic blame;  ///< The step and range for an overflow.
  /// Makes a `group` Beam's TopCombineFn: it lists this many of the largest values, from the largest down.
  std::optional<std::size_t> top = std::nullopt;
  bool isReversed = false;  ///< The smallest instead.
  TextOrder textOrder = TextOrder::Bytes;
};

/// One aggregate's state for each group.
class Accumulator {
 public:
  virtual ~Accumulator() = default;
  virtual void growTo(std::size_t groupCount) = 0;
  /// Row `first + i` belongs to `groups[i]`. `count` gets no values.
  virtual void add(std::span<const RowId> groups, const Values& values, std::size_t first) = 0;
  /// Group `first + i` of `other`, which was made from the same Aggregate, belongs to `groups[i]`.
  virtual void merge(std::span<const RowId> groups, const Accumulator& other, std::size_t first) = 0;
  virtual Values finish() const = 0;
};

using Accumulators = std::vector<std::unique_ptr<Accumulator>>;

/// They refer to `aggregates`.
Accumulators makeAccumulators(std::span<const Aggregate> aggregates);

}  // namespace tenon
