// A step with every name resolved and every expression typed: what the planner works from. No YAML is left in
// it.
#pragma once

#include <algorithm>
#include <variant>

#include "core/io/table.hpp"
#include "core/io/text/row_writer.hpp"
#include "core/ops/accumulators.hpp"
#include "core/ops/explode.hpp"
#include "core/ops/join_keys.hpp"
#include "core/ops/keys.hpp"
#include "core/ops/project.hpp"
#include "core/ops/windows.hpp"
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

struct ExplodeStep {
  std::vector<ExplodedList> lists;
  bool isCrossProduct = true;
  Computation hasLists;  ///< Raises an error for a row in which one is null.
};

/// Its own rows are those of all its outputs but the errors.
struct PartitionStep {
  Computation written;
  Computation position;  ///< In StepReport::outputs.
};

struct TimestampStep {
  Computation written;
  Computation microseconds;
};

/// Gives the parts of the rows in one field.
struct UnpackStep {
  std::size_t field = 0;
};

/// Adds fields after the input's.
struct WindowInfoStep {
  enum class Fact : std::uint8_t { Timestamp, Start, End, Spelling, Kind, Window, Pane };
  std::vector<Fact> facts;
};

/// In a run, the sink gets all rows and throws if they are wrong.
struct AssertStep {
  std::function<std::shared_ptr<Sink>()> makeSink;
};

/// One of the outputs of its one input, which does the work.
struct TaggedStep {
  std::size_t position = 0;  ///< In StepReport::outputs.
};

/// Only in a lowered pipeline. The input's columns keep their places, and any others follow.
struct OperatorStep {
  std::shared_ptr<const Operator> op;
  std::vector<std::size_t> reads;
};

/// Only in a lowered pipeline. It gives the rows of its first input, in the sessions that all inputs form.
struct SessionStep {
  std::vector<std::vector<KeyColumn>> keys;  ///< For each input.
  NullKeys nulls = NullKeys::FormGroups;
};

using Work = std::variant<PassStep, ReadStep, CreateStep, FilterStep, ProjectStep, CombineStep, JoinStep,
                          WriteStep, LogStep, ExplodeStep, PartitionStep, TimestampStep, UnpackStep,
                          WindowInfoStep, AssertStep, TaggedStep, OperatorStep, SessionStep>;

struct ErrorHandling {
  double threshold = 1;  ///< The share of a window's rows that may fail.
  Diagnostic blame;
};

struct StepWindows {
  /// For each input, those that its rows are put into on their way in, in turn. Empty if none has any.
  std::vector<std::vector<Windowing>> entering;
  Windowing current;  ///< Those of its rows. A step with no input puts them there once they are read.
};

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
  StepId owner = 0;  ///< The document's step that this is, or is a part of.
  std::optional<ErrorHandling> errorHandling;
  std::vector<Computation> checks;  ///< Conditions on the rows that `work` gives, which raise errors.
  StepWindows windows;
  bool keepsBeamObjects = false;  ///< Otherwise those of its inputs become plain text on their way in.
  bool standsIn = false;          ///< It runs on Beam only, and `work` reads its stand-in.
  std::vector<StepId> bypassed;   ///< The inputs of such a step, which it does not read here.

  /// For a step that is Ready.
  const Schema& schema() const { return report.schema.value(); }
};

}  // namespace tenon
