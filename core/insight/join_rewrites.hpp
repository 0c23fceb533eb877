// Edits that answer what the figures show, each made of ordinary Beam steps. They read no data, so the editor
// may call them on its own thread. `steps` are the reports of a check of this document, in which the Join is
// Ready.
#pragma once

#include "core/insight/join_insight.hpp"
#include "core/insight/join_part.hpp"
#include "core/pipeline/edits.hpp"
#include "core/transforms/step_report.hpp"

namespace tenon {

struct CheckedJoin {
  const Document& document;
  std::span<const StepReport> steps;  ///< By StepId.
  StepId join;
};

/// Puts a MapToFields before each input that needs one. The Join then compares the cleaned keys and leaves
/// them out, so its fields stay as they were.
Edits repairKeys(const CheckedJoin& join, const KeyRepair& repair);

/// Likewise, so that `key` reads as null in this stage: for StageInsight::placeholder.
Edits readKeyAsNull(const CheckedJoin& join, std::size_t stage, const std::string& key);

struct AddedSteps {
  std::vector<TextEdit> edits;
  std::string last;  ///< The name of the step that gives the rows.
};

/// "Use these rows": a branch that gives just that part, which is a semi or an anti join.
Result<AddedSteps> addPartSteps(const CheckedJoin& join, const JoinPart& part);

/// "Merge keys": a MapToFields after the Join, which the Join's readers then read. Of each pair of linked
/// keys in the output it keeps one column, with whichever value is not null.
Result<AddedSteps> mergeKeys(const CheckedJoin& join);

/// For a many-to-many stage: a Combine before the added input, which gives one row for each key with a count.
Result<AddedSteps> combineBeforeJoin(const CheckedJoin& join, std::size_t stage);

}  // namespace tenon
