// The Beam YAML text is the document; this is the graph read from it. It knows how Beam wires steps together,
// and nothing of what any one transform does.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/pipeline/scopes.hpp"
#include "core/yaml/node.hpp"

namespace tenon {

struct Input {
  std::string alias;  ///< The key, when `input` is a map.
  SourceRange aliasRange;
  SourceRange range;           ///< The reference as written; the step's type when a chain implies it.
  std::optional<StepId> step;  ///< Nothing if it names no step, or closes a cycle; the document then says so.
  std::string tag;             ///< The part after the dot in `Name.tag`; empty for the main output.
  std::size_t reference = 0;   ///< Which of its member's references it comes from.
};

/// A transform that does work. Chains and composites are dissolved into their steps.
struct Step {
  std::string
      name;  ///< Unique in the document: `name`, else the type, numbered or led by its composite as needed.
  std::string type;
  SourceRange typeRange;
  const yaml::Node* node = nullptr;    ///< The step's whole map.
  const yaml::Node* config = nullptr;  ///< Always a map: an empty one at `typeRange` if the step has none.
  yaml::Path path;
  InputForm inputForm = InputForm::None;
  std::vector<Input> inputs;
  const yaml::Node* windowing =
      nullptr;  ///< Its own, or that of the nearest composite or pipeline around it.
  Place place;
};

struct Expansion;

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
  const yaml::Node* options = nullptr;  ///< The top-level map of that name, if there is one.
  std::vector<Scope> scopes;            ///< The pipeline, then each composite ahead of those inside it.
  std::list<yaml::Node> absentConfigs;  ///< What Step::config points to where the text has none.
  /// Null for a document as it is written: see expansion.hpp.
  std::shared_ptr<const Expansion> expansion;

  std::optional<StepId> find(std::string_view name) const;
  /// The step whose text holds this offset.
  std::optional<StepId> stepAt(std::size_t byteOffset) const;
  const Member& member(Place place) const { return scopes[place.scope].members[place.member]; }
};

using SharedDocument = std::shared_ptr<const Document>;

/// Never fails: what is wrong is in `diagnostics`. Empty text is a pipeline with no steps.
SharedDocument readDocument(std::string text);

/// The graph of a tree that has no text of its own. Its `text` is empty.
std::unique_ptr<Document> readTree(yaml::Node root);

/// The top-level key under which Tenon keeps what Beam has no place for.
inline constexpr std::string_view kEditorKey = "x-tenon";
inline constexpr int kEditorVersion = 1;

}  // namespace tenon
