// What all edits share: they change a copy of the tree, and may refuse by throwing Failure.
#pragma once

#include <functional>
#include <string>

#include "core/pipeline/edits.hpp"

namespace tenon {

[[noreturn]] void refuseEdit(std::string code, std::string message, std::string remedy,
                             SourceRange range = {});

/// Calls `makeTree` if the document can be edited at all, and gives the text edits that lead to its result.
Edits editTree(const Document& document, const std::function<yaml::Node()>& makeTree);

/// The same for a change inside one step. `change` gets the copies of the step's map and of the root.
Edits editStep(const Document& document, StepId step,
               const std::function<void(yaml::Node&, yaml::Node&)>& change);

/// The map under `key`, made if need be. A new one takes a line for each entry, as it is there to grow.
yaml::Node& growingMap(yaml::Node& parent, std::string_view key);

/// The input in a slot; refuses one that the step lacks.
const Input& inputAt(const Document& document, StepId step, std::size_t slot);

}  // namespace tenon
