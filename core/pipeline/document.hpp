// The Beam YAML text is the document; this is the graph read from it. It knows how Beam wires steps together,
// and nothing of what any one transform does.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/yaml/node.hpp"

namespace tenon {

/// A position in Document::steps. It holds for that document alone: across edits, go by name.
using StepId = std::size_t;

struct Input {
  std::string alias;  ///< The key, when `input` is a map.
  SourceRange aliasRange;
  SourceRange range;           ///< The reference as written; the step's type when a chain implies it.
  std::optional<StepId> step;  ///< Nothing if it names no step, or closes a cycle; the document then says so.
  std::string tag;             ///< The part after the dot in `Name.tag`; empty for the main output.
};

enum class InputForm : std::uint8_t { None, Single, List, Map };

/// A transform that does work. Chains and composites are dissolved into their steps.
struct Step {
  std::string name;  ///< Unique in the document: `name`, else the type, numbered or led by its composite as needed.
  std::string type;
  SourceRange typeRange;
  const yaml::Node* node = nullptr;    ///< The step's whole map.
  const yaml::Node* config = nullptr;  ///< Always a map: an empty one at `typeRange` if the step has none.
  yaml::Path path;
  InputForm inputForm = InputForm::None;
  std::vector<Input> inputs;
};

/// Immutable, and shared between threads as a snapshot.
struct Document {
  Document() = default;
  Document(const Document&) = delete;  // Steps point into `root`.
  Document& operator=(const Document&) = delete;

  std::string text;
  bool parsed = false;  ///< False if the text is not YAML; there are then no steps.
  yaml::Node root;
  std::vector<Step> steps;    ///< In the order written.
  std::vector<StepId> order;  ///< Every step, each after its inputs.
  std::string base;           ///< `x-tenon.base`: where relative paths start, from the pipeline's folder.
  Diagnostics diagnostics;    ///< Of syntax and wiring.

  std::optional<StepId> find(std::string_view name) const;
};

using SharedDocument = std::shared_ptr<const Document>;

/// Never fails: what is wrong is in `diagnostics`. Empty text is a pipeline with no steps.
SharedDocument readDocument(std::string text);

}  // namespace tenon
