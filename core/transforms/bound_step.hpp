// A step with every name resolved and every expression typed: what the planner works from. No YAML is left in
// it.
#pragma once

#include <algorithm>
#include <variant>

#include "core/io/table.hpp"
#include "core/io/text/row_writer.hpp"
#include "core/ops/accumulators.hpp"
#include "core/ops/join_keys.hpp"
#include "core/ops/project.hpp"
#include "core/pipeline/expectations.hpp"
#include "core/transforms/step_report.hpp"

namespace tenon {

struct PassStep {};

struct ReadStep {
  std::shared_ptr<const Table> table;
  std::vector<Projection> columns =
      {};  ///< Of the table's fields, if the step does not give them as they are.
};

struct CreateStep {
  std::shared_ptr<const Batch> rows;
};

struct FilterStep {
  Computation condition;
};

struct ProjectStep {
  std::vector<Projection> projections;
};

struct CombineStep {
  Schema keys;
  std::vector<Aggregate> aggregates;
  std::vector<Projection> inputs;  ///< The keys, then each aggregate's value.
};

/// Columns are positions in `wide`, which is all inputs' fields side by side.
struct JoinStep {
  struct Stage {
    std::size_t input = 0;
    JoinKind kind = JoinKind::Inner;
    std::vector<KeyColumn> joinedKeys;  ///< Of the rows so far.
    std::vector<KeyColumn> addedKeys;
  };
  Schema wide;
  std::vector<std::size_t> firstColumn;  ///< For each input, and last the width.
  std::vector<Stage> stages;
  std::vector<std::size_t> outputs;

  std::size_t inputOf(std::size_t column) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(firstColumn, column) - firstColumn.begin()) - 1;
  }
};

struct WriteStep {
  SinkFactory makeSink;
  Schema written;  ///< The input's fields, under their names in the file.
  std::filesystem::path path;
};

/// Passes its rows on as well.
struct LogStep {
  std::shared_ptr<const RowWriter> writer;
};

using Work = std::variant<PassStep, ReadStep, CreateStep, FilterStep, ProjectStep, CombineStep, JoinStep,
                          WriteStep, LogStep>;

struct BoundStep {
  StepReport report;
  /// A Join reads them side by side. Any other step reads them one after the other, matched by name to
  /// `input`.
  std::vector<StepId> inputs;
  Schema input;
  Work work;
  std::vector<Expectation> expectations;
  std::string fingerprint;
  Diagnostic blame;  ///< The step's name, and where to point when reading or writing its file fails.

  /// For a step that is Ready.
  const Schema& schema() const { return report.schema.value(); }
};

}  // namespace tenon
