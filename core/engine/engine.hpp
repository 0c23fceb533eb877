// The one door to core/ for the editor and the command line. Every call blocks, may come from any thread and
// stops soon after its token does, with the error `kCancelled`. A StepId may be that of a tagged output: see
// transforms/outputs.hpp.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "core/insight/column_profile.hpp"
#include "core/insight/row_counts.hpp"
#include "core/insight/row_view.hpp"
#include "core/plan/join_matches.hpp"
#include "core/run/request.hpp"
#include "core/table/batch.hpp"
#include "core/transforms/spec.hpp"
#include "core/transforms/step_report.hpp"

namespace tenon {

struct Analysis {
  std::vector<StepReport> steps;  ///< By StepId.
  Diagnostics diagnostics;        ///< The document's too, in the order of the text.
  bool provisional = false;
};

struct Preview {
  Schema schema;
  std::vector<JoinMatches> matches;  ///< If asked for; they cover all rows only if the preview does.
  Batch rows;                        ///< Show a cell with `rows.columns[c].display(row)`.
  bool truncated = false;
  bool provisional = false;
  Diagnostics diagnostics;  ///< The first error of each expression that left cells CellState::Failed.
};

struct RunSummary {
  struct Output {
    StepId step = 0;
    std::filesystem::path path;
    std::uint64_t rowCount = 0;
  };
  std::vector<Output> outputs;
  RunFigures figures;
  std::vector<JoinMatches> matches;
  Diagnostics warnings;
};

/// Takes whole lines, in order, one call at a time.
using TextConsumer = std::function<void(std::string_view)>;

enum class TextFormat : std::uint8_t { Csv, Tsv, JsonLines };

/// The reader or writer of a table with columns, by the file's name. That is CSV's for a name that no other
/// such format claims, `.txt` too.
const TransformSpec& tableSpecForFile(const std::filesystem::path& path, Category category);

/// A preview's rows as a writer of that format would write them.
Result<std::string> formatRows(const Schema& schema, const Batch& rows, TextFormat format);

struct Caches;

/// Remembers what it has learnt of each data file, and work that previews can reuse, until that file changes.
class Engine {
 public:
  Engine();
  ~Engine();

  /// Every problem that shows without running. Unless provisional, it reads each source through once.
  Result<Analysis> check(const Request& request);

  /// `limit` rows that a step gives (that a writer gets) after the first `offset`, or all for 0. It writes no
  /// file. If the step cannot run, the error is that of the step at fault.
  Result<Preview> preview(const Request& request, StepId step, std::size_t limit, std::uint64_t offset = 0,
                          const RowView& view = {});

  /// The first `limit` rows of a step, which fails as a run would: at a row's error, or past a `threshold`.
  Result<Preview> collect(const Request& request, StepId step, std::size_t limit);

  /// The number of rows in a preview's view.
  Result<std::uint64_t> countRows(const Request& request, StepId step, const RowView& view);

  /// Writes all rows of a view, in the format that the file's name says, and returns their number.
  Result<std::uint64_t> saveRows(const Request& request, StepId step, const RowView& view,
                                 const std::filesystem::path& path);

  /// The first lines of a reader's first file, decoded, with U+FFFD for bytes that are not text. The step may
  /// be broken. A very long line is cut short.
  Result<std::vector<std::string>> rawLines(const Request& request, StepId step, std::size_t count);

  Result<std::vector<ColumnProfile>> profile(const Request& request, StepId step);

  /// The exact number of rows that each step gives.
  Result<RowCounts> countRows(const Request& request);

  /// Replaces the outputs only if everything succeeds. `log` gets the rows of LogForTesting steps.
  std::expected<RunSummary, Diagnostics> run(const Request& request, const TextConsumer& log);

  /// Streams all rows of one step to `out`. It writes no file.
  std::expected<RunSummary, Diagnostics> print(const Request& request, StepId step, TextFormat format,
                                               const TextConsumer& out);

 private:
  friend class JoinAdvisor;
  friend class BeamAdvisor;
  std::unique_ptr<Caches> caches_;
};

}  // namespace tenon
