// What every command shares: data to stdout, everything else to stderr, Ctrl+C, and the exit code.
#pragma once

#include <span>

#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "core/engine/engine.hpp"
#include "core/pipeline/variables.hpp"

namespace tenon::cli {

class Console {
 public:
  explicit Console(int threads, MemoryLimit memory = {});
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  /// Reads the pipeline, or says why not and returns false.
  bool open(const PipelineArguments& pipeline);
  /// Problems in a pipeline that was never in a file have no line.
  void adopt(SharedDocument document) { request_.document = std::move(document); }

  Request& request() { return request_; }

  void print(std::string_view data);
  TextConsumer printer();
  void say(const std::string& line);
  /// For the lines of other programs, from any thread.
  LineConsumer logger();
  /// Asks on the terminal, unless the person `agrees` already.
  Result<void> askToInstall(std::span<const Component> missing, bool agrees);

  /// Where a problem is: in the data if it lies there, else in the pipeline.
  Location place(const Diagnostic& diagnostic) const;
  void report(std::span<const Diagnostic> diagnostics);
  void reportOutputs(const RunSummary& summary);

  /// These two give the exit code.
  int fail(std::span<const Diagnostic> errors);
  int fail(const Diagnostic& error) { return fail({&error, 1}); }
  int finish();

 private:
  void warnOfUnusedVariables(const VariableValues& given);

  std::string file_;
  Request request_;
  ProgressBar progress_;
  std::error_code outputError_;

  bool hasDeclined_ = false;  // Each step that needs Python would ask again.
};

}  // namespace tenon::cli
