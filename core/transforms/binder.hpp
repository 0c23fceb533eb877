// Binds a whole document: schemas flow from the sources down, and every problem on the way is collected.
#pragma once

#include "core/io/table_cache.hpp"
#include "core/transforms/bound_step.hpp"

namespace tenon {

class PythonHost;

struct BindContext {
  std::filesystem::path base;  ///< Where relative paths start.
  /// May throw Failure.
  std::function<std::shared_ptr<const Table>(const TableRequest&)> openTable;
  PythonHost* python = nullptr;  ///< Runs the code that Tenon has no native form of.
};

enum class StandIns : std::uint8_t { Taken, Refused };

struct BoundPipeline {
  std::vector<BoundStep> steps;  ///< By StepId: the document's steps, then their tagged outputs.
  std::vector<StepId> order;     ///< Each after its inputs.
  Diagnostics diagnostics;       ///< The document's too, in the order of the text.

  /// Of the document's steps.
  std::vector<StepReport> reports() const;
  /// The step or tagged output that an input names. Nothing if the step has no such output.
  std::optional<StepId> sourceOf(const Input& input) const;
  /// Marks these steps and all that they read from.
  std::vector<bool> upstreamOf(std::span<const StepId> targets) const;
  /// Why these steps cannot run, as errors; empty if they can.
  Diagnostics obstacles(std::span<const StepId> targets, StandIns standIns = StandIns::Taken) const;
};

/// Throws only if cancelled.
BoundPipeline bindPipeline(const Document& document, const BindContext& context);

}  // namespace tenon
