#include <algorithm>

#include "app/cli/commands.hpp"
#include "app/cli/console.hpp"
#include "core/base/wording.hpp"
#include "core/engine/pipeline_tests.hpp"

namespace tenon::cli {
namespace {

constexpr std::size_t kMostRowsListed = 20;

std::string listRows(const char* kind, const std::vector<std::string>& rows) {
  std::string lines;
  for (std::size_t i = 0; i < std::min(rows.size(), kMostRowsListed); ++i)
    lines += std::string("    ") + kind + ": " + printable(rows[i]) + '\n';
  if (rows.size() > kMostRowsListed)
    lines += "    and " + groupDigits(rows.size() - kMostRowsListed) + " more\n";
  return lines;
}

std::string describeMismatch(const Console& console, const RowMismatch& mismatch) {
  const std::string counts = mismatch.isCutShort ? "at least " + countOf(mismatch.extra.size(), "extra row")
                                                 : groupDigits(mismatch.missing.size()) + " missing and " +
                                                       groupDigits(mismatch.extra.size()) + " extra rows";
  return "  " + printable(describe(console.place({.range = mismatch.range}))) + ": The " +
         (mismatch.isInput ? "input" : "output") + " of " + quote(mismatch.step) + " has " + counts + ".\n" +
         listRows("missing", mismatch.missing) + listRows("extra", mismatch.extra);
}

Result<std::vector<TestSpec>> chooseTests(const Document& document, const std::vector<std::string>& names) {
  auto tests = listTests(document);
  if (!tests) return tests;
  if (tests->empty() && hasErrors(document.diagnostics)) return std::unexpected(document.diagnostics.front());
  if (tests->empty())
    return std::unexpected(
        Diagnostic{.code = "no-tests",
                   .message = "The pipeline has no tests.",
                   .remedy = "Add one under 'tests:', or save a preview as one in the editor."});
  std::vector<std::string> known;
  for (const TestSpec& each : *tests) known.push_back(each.name);
  for (const std::string& name : names)
    if (!std::ranges::contains(known, name))
      return std::unexpected(Diagnostic{.code = "unknown-test",
                                        .message = "There is no test " + quote(name) + ".",
                                        .remedy = suggestName(name, known)});
  std::erase_if(*tests, [&](const TestSpec& each) {
    return !names.empty() && !std::ranges::contains(names, each.name);
  });
  return tests;
}

}  // namespace

int test(const PipelineArguments& pipeline, const std::vector<std::string>& names) {
  Console console(pipeline.threads, pipeline.memory);
  if (!console.open(pipeline)) return kBadInput;
  const auto tests = chooseTests(*console.request().document, names);
  if (!tests) return console.fail(tests.error());

  Engine engine;
  std::size_t failedCount = 0;
  for (const TestSpec& each : *tests) {
    const TestResult result = runTest(engine, console.request(), each);
    if (result.error && result.error->code == kCancelled) return console.fail(*result.error);
    if (!result.passed()) ++failedCount;
    console.print((result.passed() ? "ok      " : "FAILED  ") + printable(each.name) + '\n');
    if (result.error) console.report({&*result.error, 1});
    for (const RowMismatch& mismatch : result.mismatches) console.print(describeMismatch(console, mismatch));
  }
  console.print(countOf(tests->size() - failedCount, "test") + " passed, " + groupDigits(failedCount) +
                " failed.\n");
  return failedCount > 0 ? kBadInput : console.finish();
}

}  // namespace tenon::cli
