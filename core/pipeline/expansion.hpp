// What runs is a document made from the written one: Jinja filled in, and each use of a YAML provider
// replaced by its steps. It keeps the written `text`, and all its ranges point there, so its problems and its
// edits need no translation. Give it to the Engine, and show `shownDocument` of it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/pipeline/variables.hpp"

namespace tenon {

/// What a text needs besides itself.
struct Surroundings {
  VariableValues variables;      ///< They win over the saved ones.
  std::filesystem::path folder;  ///< The pipeline's own.
  /// The real Jinja, for a template and a map of values. Throws Failure, with a range in the template.
  /// Even then, the set gains the files that the template includes.
  std::function<std::string(const std::string&, const yaml::Node&, const std::filesystem::path&,
                            std::set<std::filesystem::path>&)>
      render;
  /// Whether Beam has a transform of this type without any provider.
  std::function<bool(std::string_view)> isBuiltIn;
};

struct Expansion {
  SharedDocument written;
  Surroundings surroundings;
  std::string rendered;      ///< The text after Jinja; empty if it has no tags, or they cannot be filled in.
  VariableValues variables;  ///< Saved or given.
  bool isByJinja = false;    ///< Its ranges are then right to the line at best.
  /// The graph is not the one that is written, so the file is edited as text. Otherwise the written steps
  /// keep their StepIds. A provider's use is there the step that gives its rows, and its other steps come
  /// after all written ones.
  bool isReadOnly = false;
  std::vector<StepId> shownSteps = {};  ///< For each step, the one of `shownDocument` that it belongs to.
  std::set<std::filesystem::path> includedFiles = {};  ///< Of Jinja and of providers.
};

/// Never fails: what is wrong is in `diagnostics`. With nothing to fill in, it gives `written` itself.
SharedDocument expandDocument(const SharedDocument& written, const Surroundings& surroundings);

/// The document after these edits, expanded as it was.
SharedDocument editedDocument(const Document& document, std::span<const TextEdit> edits);

bool isReadOnly(const Document& document);

/// The one whose graph and forms to show and edit: the written one, unless the file is edited as text.
SharedDocument shownDocument(const SharedDocument& document);
StepId shownStep(const Document& document, StepId step);

/// For problems that were found in `document`. It drops each fix that would overwrite a tag or land in the
/// wrong place, and what merely follows from a variable with no value. `step` becomes a name in
/// `shownDocument`.
Diagnostics asWritten(const Document& document, Diagnostics problems);

/// A pipeline with the same steps at the same paths, and no tag or YAML provider. Throws Failure.
std::string expandedText(const Document& document);

}  // namespace tenon
