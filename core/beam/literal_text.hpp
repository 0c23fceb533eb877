// Text that Tenon takes as it stands, and Beam would not: it renders the whole file with Jinja, and its YAML
// has dates and integers of any size, and allows less than libyaml does.
#pragma once

#include "core/beam/export.hpp"
#include "core/transforms/binder.hpp"

namespace tenon::beam {

struct LiteralText {
  std::vector<Difference> differences;
  std::vector<TextEdit> edits;  ///< They remove all the differences.
};

/// A whole Jinja tag is meant as one; this is for a `{#` or the like that opens none.
LiteralText keepTextLiteral(const Document& document, const BoundPipeline& pipeline);

}  // namespace tenon::beam
