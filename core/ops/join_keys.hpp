// What it means for two key columns to be equal, whatever their types.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/table/batch.hpp"

namespace tenon {

/// The type in which a column of type `a` is compared with one of type `b`, if they can be. Integers meet
/// doubles by exact value, and numbers meet text as text.
std::optional<Type> comparisonType(Type a, Type b);

/// One side of one equality.
struct KeyColumn {
  std::size_t column = 0;
  Type comparedAs = Type::Text;
  /// Set where text meets numbers: the error for a text such as `004`, which equals 4 as a number but not as
  /// text. The value and its place are added.
  std::optional<Diagnostic> ambiguity = std::nullopt;
};

/// Whether the text, such as `004` or `4.0`, is a number that is usually spelled otherwise. It must be
/// padded.
bool spellsNumberAnotherWay(std::string_view text);

/// The values in their comparison type. What can equal nothing, such as 1.5 against integers, becomes null.
SharedValues comparableValues(const SharedValues& values, Type comparedAs);

/// The same for a batch's key columns. Throws Failure for an ambiguous text.
std::vector<SharedValues> comparableKeys(const Batch& batch, const std::vector<KeyColumn>& keys);

}  // namespace tenon
