#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/table/schema.hpp"

namespace tenon {

/// Distinct values are counted up to here.
inline constexpr std::uint64_t kMostDistinct = 100'000;

/// Exact figures over all rows of one column.
struct ColumnProfile {
  struct Frequent {
    std::string value;
    std::uint64_t count = 0;
  };
  struct TextCause {
    Location place;
    std::string value;
  };

  Field field;
  std::uint64_t rowCount = 0;
  std::uint64_t nullCount = 0;
  std::optional<std::uint64_t> distinctCount;  ///< Without null. Nothing past kMostDistinct.
  std::vector<Frequent> top;                   ///< The five commonest, if `distinctCount` is known.
  std::string least;                           ///< Both empty if every row is null.
  std::string greatest;
  std::vector<std::uint64_t> histogram;  ///< For numbers: rows in equal parts of the range.
  std::optional<TextCause> textCause;    ///< For a CSV column of mostly numbers: the first cell that is none.
};

}  // namespace tenon
