#pragma once

#include "core/pipeline/expectations.hpp"

namespace tenon {

struct ExpectationResult {
  Expectation expectation;
  bool isSaved = false;  ///< Else it is only on offer.
  bool holds = false;
  std::uint64_t rows = 0;      ///< Of the input `each`.
  std::uint64_t breaking = 0;  ///< Of those, the rows that do not do as it says.
  std::vector<std::string> sampleKeys;
};

}  // namespace tenon
