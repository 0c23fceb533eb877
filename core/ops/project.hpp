// Makes each output column from the input's: by passing one on, by computing it, or as nulls.
#pragma once

#include <variant>

#include "core/exec/stream.hpp"
#include "core/ops/computation.hpp"

namespace tenon {

/// Holds a field's values against its `output_type`.
struct ValueCheck {
  std::function<std::vector<RowError>(const Values&)> find;
  Diagnostic blame;  ///< The step and range that its errors carry.
};

struct Projection {
  struct Absent {};
  struct Nulls {};
  struct Integer {
    std::int64_t value = 0;
  };
  std::variant<Absent, Nulls, std::size_t, Computation, Integer> from;
  /// A source of another type is widened to this one: an integer to a double, anything to text.
  Type type = Type::Null;
  std::shared_ptr<const ValueCheck> check = nullptr;
  bool forbidsNull = false;  ///< Whether `check` does.

  bool canFail() const { return check != nullptr || std::holds_alternative<Computation>(from); }
};

/// A field that is only passed on keeps its detail.
Field projectedField(std::string name, const Projection& projection, const Schema& input);

/// Leaves out what is not `needed`, unless it can fail: Python would raise that error, so Tenon does.
std::vector<Projection> withoutUnneeded(std::vector<Projection> projections, const FieldMask& needed);

/// Adds the input fields that the projections read.
void markReadFields(const std::vector<Projection>& projections, FieldMask& input);

/// `blame` is for an integer that widening would round.
std::shared_ptr<const Operator> makeProject(std::vector<Projection> projections, Diagnostic blame,
                                            RowErrors& errors);

}  // namespace tenon
