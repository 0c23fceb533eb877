#pragma once

#include <QString>

#include "core/pipeline/document.hpp"

namespace tenon::ui {

/// A diagnostic with its place worked out, since its byte range means nothing once the text has moved on.
struct Problem {
  Diagnostic diagnostic;
  std::size_t line = 0;              ///< In the pipeline.
  std::string option;                ///< The key in the step's config that it is about, if any.
  std::optional<std::size_t> entry;  ///< Which entry, if that option is a map.
  SharedDocument source;             ///< The text that its range and its fix refer to.

  bool isError() const { return diagnostic.severity == Severity::Error; }
  /// Whether its offsets, and those of its fix, mean the same in `text` as in `source`.
  bool isInPlaceIn(std::string_view text) const;
};

using Problems = std::vector<Problem>;

Problem placeProblem(const Diagnostic& diagnostic, const SharedDocument& source);

/// Adds those of `diagnostics` that `problems` does not have yet.
void addProblems(Problems& problems, const Diagnostics& diagnostics, const SharedDocument& source);

/// Why `step` gives no rows: its own error, or that of the step it waits for.
QString obstacleText(Diagnostic obstacle, std::string_view step);

}  // namespace tenon::ui
