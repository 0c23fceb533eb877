// Every way in which Beam would not give a bound pipeline's rows, whatever the data.
#pragma once

#include "core/beam/export.hpp"
#include "core/beam/rewrite.hpp"
#include "core/transforms/binder.hpp"

namespace tenon::beam {

struct Review {
  std::vector<Difference> differences;  ///< In the order of the text.

  // The fixes, in the order in which Export applies them. Each kind must be applied before the next is worked
  // out anew.
  std::vector<TextEdit> quoting;
  std::vector<Rewrite> renaming;
  std::vector<Rewrite> steps;
};

/// A document that has Tenon's Join provider, or needs it, is taken to be without Java.
Review reviewPipeline(const SharedDocument& document, const BoundPipeline& pipeline, bool withoutJava);

}  // namespace tenon::beam
