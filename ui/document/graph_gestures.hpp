// What the canvas and the palette do to the graph. Each call is one undo step.
#pragma once

#include <QCoreApplication>
#include <QStringList>

#include "core/transforms/spec.hpp"
#include "ui/document/output_ports.hpp"
#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

/// One of a step's inputs. Without a slot, it is the one that the step would gain.
struct InputPort {
  std::string step;
  std::optional<std::size_t> slot = std::nullopt;
  bool operator==(const InputPort&) const = default;
};

using Moves = std::vector<std::pair<std::string, Position>>;

/// Where a new step goes. With both `inputs` and a `reader`, it goes on the wire between them.
struct Site {
  /// Whether such a step can be wired in here.
  bool takes(const TransformSpec& spec) const;

  StepNames inputs = {};
  std::optional<InputPort> reader = std::nullopt;
  std::optional<Position> place = std::nullopt;
  bool loose = false;  ///< No wire leads here, so a source may pass over `inputs`.
};

/// How many steps this one reads. For a transform that Tenon does not know, how many it reads now.
Arity arityOf(const Step& step);

/// The outputs that wires may leave, of all steps, by `OutputPort::name`.
std::vector<OutputPort> outputPorts(const Document& document);
/// Whether wires may leave this step's main output.
bool hasOutput(const Step& step);

/// Whether the step takes an input, has none yet, and gives an output.
bool fitsOnWire(const Step& step);

bool isPipelineFile(const QString& path);

class GraphGestures {
  Q_DECLARE_TR_FUNCTIONS(GraphGestures)

 public:
  explicit GraphGestures(PipelineDocument& document) : document_(document) {}

  /// Adds and selects a step that reads as many of `inputs` as it can. A writer stands for the step it reads.
  Outcome add(const TransformSpec& spec, const StepNames& inputs);
  Outcome add(const TransformSpec& spec, const Site& site);
  /// Puts a step that is there already on the wire into `reader`.
  Outcome insert(const std::string& step, const InputPort& reader, Position place);
  /// This and `duplicate` select the new steps, and keep them clear of the others.
  Outcome paste(const std::string& text, Position corner);
  Outcome duplicate(const StepNames& steps);
  Outcome layOut();
  /// Adds a source for each file, named after it.
  Outcome addDataFiles(const QStringList& files, std::optional<Position> place = std::nullopt);
  Outcome remove(const StepNames& steps, std::vector<InputPort> wires = {});
  Outcome rename(const std::string& step, const std::string& name);
  Outcome move(const Moves& moves, const QString& mergeKey = {});
  Outcome wire(const std::string& from, const InputPort& to);
  /// Moves the end of the wire at `old` to another step's input.
  Outcome rewire(const std::string& from, const InputPort& old, const InputPort& to);

 private:
  PipelineDocument& document_;
};

}  // namespace tenon::ui
