// Checks on a Join that are saved with the pipeline, under `x-tenon.expect`:
//
//   Enriched:
//     - {each: orders, has: exactly_one, in: customers}
#pragma once

#include "core/pipeline/edits.hpp"

namespace tenon {

struct Expectation {
  enum class Has : std::uint8_t {
    AtLeastOne,
    AtMostOne,
    ExactlyOne,
    Key,  ///< No null in the key that links the two.
  };
  std::size_t each = 0;  ///< These two are positions in Step::inputs.
  std::size_t in = 0;
  Has has = Has::ExactlyOne;
  double rate = 1;  ///< The share of rows for which it must be so.
  SourceRange range = {};

  /// Whether both say the same of the same inputs, at whatever rate.
  bool isLike(const Expectation& other) const {
    return each == other.each && in == other.in && has == other.has;
  }
};

/// The word under `has`.
const std::string& expectationWord(Expectation::Has has);

/// What is malformed, or names no alias, goes to `problems` and is left out.
std::vector<Expectation> readExpectations(const Document& document, StepId step, Diagnostics& problems);

/// Errors for entries under `expect` that name no Join.
Diagnostics strayExpectations(const Document& document);

/// Saves it, replacing one like it; or, unless `isExpected`, removes the one like it.
Edits setExpectation(const Document& document, StepId step, const Expectation& expectation, bool isExpected);

}  // namespace tenon
