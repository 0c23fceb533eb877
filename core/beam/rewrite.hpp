// What takes one step's place in an export, and the text edits that put it there.
#pragma once

#include <map>
#include <set>

#include "core/pipeline/edits.hpp"

namespace tenon::beam {

/// One of the step's inputs, as it is after the steps that have been put on its wire so far.
struct Feed {
  std::size_t slot = 0;
  std::string alias = {};
};

struct AddedStep {
  std::string type;
  std::string name;
  std::string comment;
  yaml::Node config;
  /// For a step that comes first. Its rows take the place of the first of these, and the others are used up.
  std::vector<Feed> feeds = {};
};

struct Rewrite {
  StepId step = 0;
  std::vector<AddedStep> before = {};
  yaml::Node config = {};
  std::vector<Feed> feeds = {};  ///< Empty for all that are left, under their own aliases.
  std::optional<AddedStep> after = std::nullopt;
  /// If set, the step is called this, and `after` takes its name: only that gives the rows which the name
  /// stood for.
  std::string newName = {};
  std::set<std::string> providers = {};  ///< The types that need Tenon's own.
  bool dropsWindowing = false;
  std::optional<std::size_t> chainToOpen = std::nullopt;  ///< The scope that becomes a composite.
  std::map<std::string, std::string> testFields =
      {};  ///< New names for the fields of the rows under `tests`.
};

struct Rewritten {
  std::vector<TextEdit> edits;
  /// For each step of the new document, the step of the old that it stands for.
  std::vector<StepId> origins;
};

/// No comment is lost: one that stood on a value which is gone moves above its step.
Result<Rewritten> applyRewrites(const Document& document, std::span<const Rewrite> rewrites);

}  // namespace tenon::beam
