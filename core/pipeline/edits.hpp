// What a gesture does to the document. Each is a pure function to the smallest text edits that do it, proven
// by parsing the result, and leaves comments, order, quoting and unknown keys alone.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/pipeline/document.hpp"
#include "core/pipeline/join_config.hpp"

namespace tenon {

using Edits = Result<std::vector<TextEdit>>;

struct Position {
  int x = 0;
  int y = 0;
  bool operator==(const Position&) const = default;
};

/// One for each step: from `x-tenon.layout`, and left to right for steps that it lacks.
std::vector<Position> stepPositions(const Document& document);

/// Left to right, whatever `x-tenon.layout` says.
std::vector<Position> automaticPositions(const Document& document);

/// `wanted`, changed only as far as it takes to be a free name that Beam accepts.
std::string freeStepName(const Document& document, std::string_view wanted);

struct NewStep {
  std::string type;
  std::string name;
  yaml::Node config;                ///< A map, or Null for none.
  std::vector<StepId> inputs = {};  ///< Wired as `connect` would.
  std::optional<Position> position = std::nullopt;
};

/// Works on an empty text too. The step gets the name that `freeStepName` gives.
Edits addStep(const Document& document, const NewStep& step);

/// Puts a new step on the wire into `slot` of `to`. The new step's `inputs` follow that wire's.
Edits insertStep(const Document& document, const NewStep& step, StepId to, std::size_t slot);

/// The same for a step that is there already.
Edits insertStep(const Document& document, StepId step, StepId to, std::size_t slot);

/// Those that read a one-input step then read its input. A Join keeps the alias of an input that it loses,
/// with `''` for its step, until `connect` fills that slot.
Edits removeSteps(const Document& document, std::span<const StepId> steps);

/// References and the layout follow; a Join's aliases stay.
Edits renameStep(const Document& document, StepId step, std::string_view name);

/// This and any edit with a position also write down where the other steps are, so that none of them jumps.
Edits moveSteps(const Document& document, std::span<const std::pair<StepId, Position>> moves);

/// Moves every step to its automatic position.
Edits layOutSteps(const Document& document);

/// Makes `to` read `from`. With `slot` it replaces that input and keeps its alias. Without, a Join gains an
/// input under an alias that is safe in Beam's SQL, a Flatten gains one more, and any other step has its one
/// replaced. Refuses a cycle. A chain becomes an explicit graph if it must.
Edits connect(const Document& document, StepId from, StepId to,
              std::optional<std::size_t> slot = std::nullopt);

/// A Join also loses what its config says of that input.
Edits disconnect(const Document& document, StepId step, std::size_t slot);

/// Gives an input another place among the step's inputs, and with that in a Join's order.
Edits moveInput(const Document& document, StepId step, std::size_t slot, std::size_t newSlot);

/// Sets the value at `path` below the step's `config`, making the maps on the way; nothing removes it. Only
/// the parts that differ from the old value are rewritten.
Edits setConfig(const Document& document, StepId step, const yaml::Path& path,
                const std::optional<yaml::Node>& value);

/// Writes the parts of `config` that differ from what the step has. Ranges are ignored.
Edits setJoinConfig(const Document& document, StepId step, const JoinConfig& config);

/// `type`, `equalities` and `fields` follow. Refuses an alias that Beam's SQL would not accept.
Edits renameJoinAlias(const Document& document, StepId step, std::size_t slot, std::string_view alias);

/// Those of the Python files that a step's config takes functions from.
std::vector<yaml::Node*> functionPaths(yaml::Node& config);

/// For Save As and `--save`: rewrites the relative data paths so that they name the same files from
/// `newFolder`.
Edits rebasePaths(const Document& document, const std::string& oldFolder, const std::string& newFolder);

/// A pipeline of just these steps, with their positions and the wires among them.
Result<std::string> copySteps(const Document& document, std::span<const StepId> steps);

/// Takes a pipeline, a list of steps or one step, and makes their names unique. An input that names none of
/// them reads the step of that name here. `corner` is their top left; without it they go below the others.
Edits pasteSteps(const Document& document, std::string_view text,
                 std::optional<Position> corner = std::nullopt);

/// The copies read what the originals read, or one another, and stand below them.
Edits duplicateSteps(const Document& document, std::span<const StepId> steps);

/// The steps that read this one, each with the slot in which it does. They go by name, which outlasts an
/// edit.
std::vector<std::pair<std::string, std::size_t>> readersOf(const Document& document, StepId step);

/// Several edits as one, for one undo step. Make each from `document()`, and find steps in it by name.
class EditSequence {
 public:
  explicit EditSequence(const SharedDocument& start) : start_(start), current_(start) {}

  const Document& document() const { return *current_; }
  /// False for a refusal, which then stands for the whole sequence.
  bool apply(const Edits& edits);
  /// Of the first document's text.
  const Edits& edits() const { return edits_; }

 private:
  SharedDocument start_;
  SharedDocument current_;
  Edits edits_;
};

}  // namespace tenon
