// Gestures name the rows that a wire carries as Beam does: `Name`, or `Name.tag` for one of several outputs.
#pragma once

#include "core/pipeline/edits.hpp"

namespace tenon::ui {

struct OutputPort {
  /// A step's own name wins over a tag. An unknown name is taken as a step's.
  static OutputPort named(const Document& document, const std::string& name);
  /// What an input reads. It must be wired.
  static OutputPort of(const Document& document, const Input& input);

  std::string name() const { return tag.empty() ? step : step + '.' + tag; }

  std::string step;
  std::string tag = {};  ///< Empty for the main output.
};

/// `connect`, from any output.
Edits connectOutput(const Document& document, StepId from, const std::string& tag, StepId to,
                    std::optional<std::size_t> slot);

}  // namespace tenon::ui
