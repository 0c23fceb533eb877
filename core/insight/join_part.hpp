#pragma once

#include <cstddef>
#include <cstdint>

namespace tenon {

/// Some rows of one side of a Join's stage, each once, whether or not the Join keeps them.
struct JoinPart {
  enum class Rows : std::uint8_t {
    Matched,
    Unmatched,  ///< Those with a null key too.
    NullKey,
  };
  std::size_t stage = 0;
  bool ofAdded = false;  ///< Else of the rows so far.
  Rows rows = Rows::Unmatched;

  bool operator==(const JoinPart&) const = default;
};

}  // namespace tenon
