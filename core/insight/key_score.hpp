// How likely two columns are to be the key between their tables.
#pragma once

#include "core/insight/column_sketch.hpp"

namespace tenon {

struct KeyCandidate {
  const ColumnSketch& column;
  const std::string& table;  ///< Its alias.
};

/// From 0 up. The data decides, and similar names lift a pair above those that the data cannot tell from it.
double keyScore(const KeyCandidate& a, const KeyCandidate& b, const SketchOverlap& aInB,
                const SketchOverlap& bInA);

}  // namespace tenon
