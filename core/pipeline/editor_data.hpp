// What a document says about steps outside the pipeline itself: `x-tenon`, and Beam's `tests`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/pipeline/edits.hpp"

namespace tenon {

/// The map under `x-tenon` from steps' names to the paths of their stand-ins.
inline constexpr const char* kStandInKey = "stand_in";

/// The map `x-tenon`, made with its version if need be.
yaml::Node& editorData(yaml::Node& root);

/// For each step, what `x-tenon.layout` has.
std::vector<std::optional<Position>> savedPositions(const Document& document);

void savePositions(yaml::Node& root, std::span<const std::pair<std::string, Position>> positions);

/// Old names to new ones; nothing for a step that is gone.
using Renames = std::unordered_map<std::string, std::optional<std::string>>;
void followRenames(yaml::Node& root, const Renames& renames);

/// The expectations of a step, less those of inputs that its copy lacks.
yaml::Node expectationsForCopy(const Document& source, StepId step, const Step& copy);

/// The list under `x-tenon.expect` for a step; null if there is none.
yaml::Node* findExpectations(yaml::Node& root, const std::string& step);

}  // namespace tenon
