// Makes each output column from the input's: by passing one on, by computing it, or as nulls.
#pragma once

#include <variant>

#include "core/exec/stream.hpp"
#include "core/ops/computation.hpp"

namespace tenon {

struct Projection {
  struct Absent {};
  struct Nulls {};

  std::variant<Absent, Nulls, std::size_t, Computation> from;
  /// A source of another type is widened to this one: an integer to a double, anything to text.
  Type type = Type::Null;
  /// If set, a null is an error with this step and range.
  std::optional<Diagnostic> forbidsNull = std::nullopt;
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
