// Runs the tests of Beam's `tests` block. Calls behave as the Engine's do, and write no file.
#pragma once

#include <string>
#include <vector>

#include "core/beam/export.hpp"
#include "core/engine/engine.hpp"
#include "core/pipeline/test_pipeline.hpp"
#include "core/pipeline/test_specs.hpp"

namespace tenon {

/// An expectation that does not hold.
struct RowMismatch {
  std::string step;  ///< As the test names it.
  bool isInput = false;
  SourceRange range;                 ///< Of the expected rows.
  std::vector<std::string> missing;  ///< Each row as one line of YAML.
  std::vector<std::string> extra;
  /// So many rows came that the rest were not read. `missing` is then empty, and `extra` has only some.
  bool isCutShort = false;
};

struct TestResult {
  std::optional<Diagnostic> error;  ///< Why it could not run to its end. It may be kCancelled.
  std::vector<RowMismatch> mismatches;

  bool passed() const { return !error && mismatches.empty(); }
};

/// `test` is one of `listTests(*request.document)`.
TestResult runTest(Engine& engine, const Request& request, const TestSpec& test);

/// The first rows that each expectation of a test would be compared with. Throws Failure.
std::vector<Preview> rowsOfTest(Engine& engine, const Request& request, const TestPipeline& test,
                                const std::function<std::size_t(const TestPipeline::Check&)>& limitOf);

/// A warning for each test that passes here, and that may fail in the export, on Beam.
Diagnostics testsLostInExport(Engine& engine, const Request& request, const Exported& exported,
                              const std::filesystem::path& exportFolder);

}  // namespace tenon
