// The composites and nested chains of a document, for a canvas to fold.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/pipeline/document.hpp"

namespace tenon {

struct Composite {
  std::string name;  ///< As written, or its type; two may share one.
  SourceRange range;
  std::optional<std::size_t> parent;  ///< The composite around it, which comes earlier in the list.
  std::vector<StepId> steps;          ///< At any depth.
};

std::vector<Composite> listComposites(const Document& document);

}  // namespace tenon
