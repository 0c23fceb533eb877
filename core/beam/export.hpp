// The pipeline rewritten so that Beam gives the rows that Tenon does, for any data with the same columns and
// types.
#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "core/pipeline/edits.hpp"

namespace tenon {

/// The code of a run's warning that Beam would give other rows for the pipeline as it is written.
inline constexpr std::string_view kOtherRowsOnBeam = "beam-other-rows";

/// One way in which Beam would not give Tenon's rows.
struct Difference {
  /// A warning if it can be fixed or does not change rows; an error if Export refuses the pipeline for it.
  Diagnostic diagnostic;
  bool showsInData = false;  ///< The files at hand bring it about, and not only other data might.
  std::string fixTitle = {};
  /// Edits of the document that was reviewed. Working them out takes a parse of it. Null if there is no fix.
  std::function<Edits()> fix = nullptr;
};

struct ExportOptions {
  bool withoutJava = false;
  /// Where Beam will be started, and so where relative paths start. Empty for the pipeline's own folder.
  std::filesystem::path folder = {};
  /// Such as `gs://bucket/sales`: it takes the place of the folder that holds all the local files.
  std::string bucket = {};
  /// Leave each `{{ name }}` that no rewrite depends on, for Beam to fill in. Otherwise all are filled in.
  bool keepsVariables = false;
};

struct Exported {
  std::string text;
  std::vector<Difference> differences;  ///< Of the document, before the rewrite.
  /// For the name of each step in `text`, that of the document's step which it stands for.
  std::map<std::string, std::string> origins;
  bool needsJava = false;
  std::vector<std::string> packages;  ///< From PyPI: what workers need besides Beam.
  /// Those that `text` still has, with their values so far. Beam takes them as `--jinja_variables`.
  std::map<std::string, std::string> variables;
};

struct Caches;
struct Request;

namespace beam {

/// These throw Failure or Obstructed.
std::vector<Difference> findDifferences(const Request& request, Caches& caches, bool withoutJava);
Exported exportPipeline(const Request& request, Caches& caches, ExportOptions options);

}  // namespace beam
}  // namespace tenon
