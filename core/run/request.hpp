#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>

#include "core/base/memory_limit.hpp"
#include "core/pipeline/document.hpp"
#include "core/plan/step_figures.hpp"
#include "core/python/code_piece.hpp"
#include "core/python/interpreter.hpp"

namespace tenon {

struct Request {
  SharedDocument document;
  std::filesystem::path folder;     ///< The pipeline's own; relative paths start here or at `x-tenon.base`.
  std::filesystem::path base = {};  ///< Overrides both.
  std::stop_token stop = {};
  /// Called on worker threads, one at a time, with the share of the current pass that is done, from 0 to 1.
  std::function<void(double)> onProgress = {};
  /// Called likewise, at most 20 times a second, with each step's rows so far.
  std::function<void(const RunFigures&)> onFigures = {};
  /// Trust the types seen at the start of each large file rather than read it all. Results say if they did.
  bool provisional = false;
  bool countsMatches = false;  ///< Count the unmatched rows of both sides, for RunSummary::matches.
  int threads = 0;             ///< 0 for every core.
  std::size_t chunkBytes = 0;  ///< 0 for the tuned size. Tests shrink it, to get many borders from few rows.
  MemoryLimit memory = {};

  /// Whether the pipeline's own Python may run. Without this, a step that has some waits, with kUntrusted.
  bool trusted = false;
  /// What the person was shown, if trust rests on that. A .py file that is no longer as it is here does not
  /// run.
  std::optional<std::vector<CodePiece>> trustedCode = std::nullopt;
  PythonSettings python = {};
};

/// Where relative data paths start.
std::filesystem::path baseFolder(const Request& request);

}  // namespace tenon
