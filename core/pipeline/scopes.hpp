// The pipeline and its composites as they are written: who stands where, and what each `input` says. A name
// holds in one scope only. Steps are resolved from this, and edits change this.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/yaml/node.hpp"

namespace tenon {

/// A position in Document::steps. It holds for that document alone: across edits, go by name.
using StepId = std::size_t;

enum class InputForm : std::uint8_t { None, Single, List, Map };

/// The keys that hold transforms, in the order that Beam strings them together.
enum class Section : std::uint8_t { Source, Transforms, Sink, ExtraTransforms };
std::string_view sectionKey(Section section);

/// A member of a scope, by positions.
struct Place {
  std::size_t scope = 0;
  std::size_t member = 0;
};

/// One value of an `input` or an `output`, or what a chain implies.
struct Reference {
  std::string alias;
  SourceRange aliasRange;
  std::string text;  ///< Empty if it is implied by order, or is an alias with nothing connected.
  SourceRange range;
  bool templated = false;
  std::optional<std::size_t>
      member;  ///< Nothing for an input of the scope, or a name that fits no one member.
  std::string tag;
};

struct References {
  InputForm form = InputForm::None;
  std::vector<Reference> list;
};

/// A step, a composite, or something too malformed to be either.
struct Member {
  const yaml::Node* node = nullptr;
  yaml::Path path;
  Section section = Section::Transforms;
  References inputs;
  std::optional<StepId> step;
  std::optional<std::size_t> scope;  ///< Of a composite.
};

struct Scope {
  const yaml::Node* node = nullptr;  ///< Null if the document has no pipeline yet.
  std::optional<Place> parent;
  bool chained = false;  ///< Its members read one another in order, without saying so.
  std::vector<Member> members;
  std::vector<std::string> inputNames;  ///< What members call the rows that come in.
  References outputs;
};

/// The first is the pipeline, and is always there. References are not yet tied to members, except in chains.
std::vector<Scope> readScopes(const yaml::Node* pipeline, Diagnostics& problems);

/// The words by which Beam finds this transform: its name, its type, or both.
std::vector<std::string> referenceNames(const yaml::Node& transform);

}  // namespace tenon
