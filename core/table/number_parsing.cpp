#include "core/table/number_parsing.hpp"

#include <fast_float/fast_float.h>

namespace tenon {

double parseAnyDouble(std::string_view text) {
  double value = 0;
  fast_float::from_chars(text.begin(), text.end(), value);
  return value;
}

}  // namespace tenon
