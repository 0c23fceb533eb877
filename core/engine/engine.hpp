// The one door to core/ for the editor and the command line. Every call blocks, may come from any thread and
// stops soon after its token does, with the error `kCancelled`.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>

#include "core/pipeline/document.hpp"
#include "core/pipeline/join_config.hpp"
#include "core/table/batch.hpp"

namespace tenon {

struct Request {
  SharedDocument document;
  std::filesystem::path folder;     ///< The pipeline's own; relative paths start here or at `x-tenon.base`.
  std::filesystem::path base = {};  ///< Overrides both.
  std::stop_token stop = {};
  /// Called on worker threads, one at a time, with the share of the current pass that is done, from 0 to 1.
  std::function<void(double)> onProgress = {};
  /// Trust the types seen at the start of each large file rather than read it all. Results say if they did.
  bool provisional = false;
  int threads = 0;             ///< 0 for every core.
  std::size_t chunkBytes = 0;  ///< 0 for the tuned size. Tests shrink it, to get many borders from few rows.
};

/// Where relative data paths start.
std::filesystem::path baseFolder(const Request& request);

enum class StepState : std::uint8_t {
  Ready,
  Broken,    ///< It has an error of its own.
  Waiting,   ///< A step before it is Broken or BeamOnly.
  BeamOnly,  ///< Tenon keeps it but cannot run it.
};

struct JoinOutline {
  struct Stage {
    std::size_t input = 0;  ///< The position in Step::inputs that this stage adds.
    JoinKind kind = JoinKind::Inner;
  };
  struct Output {
    std::size_t input = 0;
    std::string field;
    std::string name;  ///< After renames, and suffixes on clashes.
  };
  std::vector<Stage> stages;  ///< In the order they run, after the first input.
  std::vector<Output> outputs;
};

struct StepReport {
  StepState state = StepState::Ready;
  std::optional<Schema> schema;  ///< Known when Ready. A writer has its input's.
  std::string waitingFor;        ///< When Waiting: the name of the step at the root of it.
  std::string summary;           ///< A few words for the node: a file's name, a condition, a join's kind.
  std::optional<JoinOutline> join;
};

struct Analysis {
  std::vector<StepReport> steps;  ///< By StepId.
  Diagnostics diagnostics;        ///< The document's too, in the order of the text.
  bool provisional = false;
};

struct Preview {
  Schema schema;
  Batch rows;  ///< Show a cell with `rows.columns[c].display(row)`.
  bool truncated = false;
  bool provisional = false;
  Diagnostics diagnostics;  ///< The first error of each expression that left cells CellState::Failed.
};

struct RowCounts {
  std::vector<std::optional<std::uint64_t>> rows;  ///< By StepId; nothing for a step that cannot run.
  Diagnostics diagnostics;                         ///< Errors that only the data shows.
};

struct RunSummary {
  struct Output {
    StepId step = 0;
    std::filesystem::path path;
    std::uint64_t rowCount = 0;
  };
  std::vector<Output> outputs;
  Diagnostics warnings;
};

/// Takes whole lines, in order, one call at a time.
using TextConsumer = std::function<void(std::string_view)>;

/// Remembers what it has learnt of each data file until that file changes.
class Engine {
 public:
  Engine();
  ~Engine();

  /// Every problem that shows without running. Unless provisional, it reads each source through once.
  Result<Analysis> check(const Request& request);

  /// The first `limit` rows that a step gives (that a writer gets), or all for 0. It writes no file. If the step
  /// cannot run, the error is that of the step at fault.
  Result<Preview> preview(const Request& request, StepId step, std::size_t limit);

  /// The exact number of rows that each step gives.
  Result<RowCounts> countRows(const Request& request);

  /// Replaces the outputs only if everything succeeds. `log` gets the rows of LogForTesting steps.
  std::expected<RunSummary, Diagnostics> run(const Request& request, const TextConsumer& log);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tenon
