// One way to number a name that is taken, so that fields, aliases and tests all count alike.
#pragma once

#include <cstddef>
#include <string>

namespace tenon {

/// `stem`, or else the first of `stem_2`, `stem_3` and so on that is not taken.
template <class IsTaken>
std::string firstFreeName(const std::string& stem, IsTaken isTaken, char separator = '_') {
  std::string name = stem;
  for (std::size_t number = 2; isTaken(name); ++number) name = stem + separator + std::to_string(number);
  return name;
}

}  // namespace tenon
