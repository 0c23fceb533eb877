// What the canvas and the palette do to the graph. Each call is one undo step.
#pragma once

#include <QCoreApplication>
#include <QStringList>

#include "core/transforms/spec.hpp"
#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

/// One of a step's inputs. Without a slot, it is the one that the step would gain.
struct InputPort {
  std::string step;
  std::optional<std::size_t> slot = std::nullopt;
  bool operator==(const InputPort&) const = default;
};

/// How many steps this one reads. For a transform that Tenon does not know, how many it reads now.
Arity arityOf(const Step& step);

/// Whether wires may leave this step.
bool hasOutput(const Step& step);

bool isPipelineFile(const QString& path);

class GraphGestures {
  Q_DECLARE_TR_FUNCTIONS(GraphGestures)

 public:
  explicit GraphGestures(PipelineDocument& document) : document_(document) {}

  /// Adds and selects a step that reads as many of `inputs` as it can. A writer stands for the step it reads.
  Outcome add(const TransformSpec& spec, const StepNames& inputs,
              std::optional<Position> place = std::nullopt);
  /// Adds a source for each file, named after it.
  Outcome addDataFiles(const QStringList& files, std::optional<Position> place = std::nullopt);
  Outcome remove(const StepNames& steps, std::vector<InputPort> wires = {});
  Outcome rename(const std::string& step, const std::string& name);
  Outcome move(const std::vector<std::pair<std::string, Position>>& moves);
  Outcome wire(const std::string& from, const InputPort& to);
  /// Moves the end of the wire at `old` to another step's input.
  Outcome rewire(const std::string& from, const InputPort& old, const InputPort& to);

 private:
  PipelineDocument& document_;
};

}  // namespace tenon::ui
